/* The two halves of converting a sprite sheet, for pictures that share a palette in between. */
#ifndef KINDS_SHEET_H
#define KINDS_SHEET_H

#include "kinds/art_product.h"

ArtRules sheet_art_rules(const Asset *asset);
ArtFinish sheet_finish;

#endif
