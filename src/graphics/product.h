/* What the products of backgrounds and sprite sheets have in common. */
#ifndef GRAPHICS_PRODUCT_H
#define GRAPHICS_PRODUCT_H

#include "graphics/gfx.h"

/* The blob of `count` tiles, of which the first `skipped` are blank and the next hold the cells. */
bool gfx_encode_tiles(Task *task, const Gfx *gfx, const Catalog *cells, size_t skipped,
                      size_t count, Blob *tiles);

/* Adds the .pal blob, unless the settings say not to. */
void gfx_add_palette(Product *product, const Gfx *gfx, const GfxPalette *palette);

/* Reads the pictures of an asset and its partners, and gives them one palette. If it is shared, it
 * starts at bank 0 and holds the banks in use, whatever their `colors` and `palette-entry`, with
 * the pictures of fewer bits per pixel first. */
bool gfx_color_partners(Task *task, const Asset *asset, GfxRules (*rules_of)(const Asset *),
                        Gfx **pictures, GfxPalette *palette);

/* How many palette banks the pixels reach into. */
unsigned gfx_bank_count(const Gfx *gfx, const GfxPalette *palette);

/* Adds the common stats, with the picture's size under `key`. The summary is `start`, followed by
 * what became of the colours. */
void gfx_describe(Product *product, const Gfx *gfx, const GfxPalette *palette, const char *key,
                  const char *start);

/* Makes a kind's product of a picture that has its colours. */
typedef bool GfxFinish(Task *task, const Asset *asset, Gfx *gfx, const GfxPalette *palette,
                       Product *product);

/* A kind's `inspect`: what the picture holds, and what converting it would give or run into. */
bool gfx_inspect(Task *task, const Asset *asset, const GfxRules *rules, GfxFinish *finish,
                 Stats *stats);

#endif
