/* What the products of backgrounds and sprite sheets have in common. */
#ifndef KINDS_ART_PRODUCT_H
#define KINDS_ART_PRODUCT_H

#include "kinds/art.h"

/* The blob of `count` tiles, of which the first `skipped` are blank and the next hold the cells. */
bool art_encode_tiles(Task *task, const Art *art, const Catalog *cells, size_t skipped,
                      size_t count, Blob *tiles);

/* Adds the .pal blob, unless the settings say not to. */
void art_add_palette(Product *product, const Art *art, const ArtPalette *palette);

/* How many palette banks the pixels reach into. */
unsigned art_bank_count(const Art *art, const ArtPalette *palette);

/* Adds the common facts, with the picture's size under `key`. The summary is `start`, followed by
 * what became of the colours. */
void art_describe(Product *product, const Art *art, const ArtPalette *palette, const char *key,
                  const char *start);

/* Makes a kind's product of a picture that has its colours. */
typedef bool ArtFinish(Task *task, const Asset *asset, Art *art, const ArtPalette *palette,
                       Product *product);

/* A kind's `inspect`: what the picture holds, and what converting it would give or run into. */
bool art_inspect(Task *task, const Asset *asset, const ArtRules *rules, ArtFinish *finish,
                 Facts *facts);

#endif
