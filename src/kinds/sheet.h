/* The two halves of converting a sprite sheet, for pictures that share a palette in between. */
#ifndef KINDS_SHEET_H
#define KINDS_SHEET_H

#include "graphics/product.h"

GfxRules sheet_gfx_rules(const Asset *asset);
GfxFinish sheet_finish;

#endif
