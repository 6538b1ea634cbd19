/* The ways in which gfx_color can give a picture its indices. Each fills in Gfx.indices, and the
 * palette's `entries`, `used` and `has_backdrop`. */
#ifndef GRAPHICS_STEPS_H
#define GRAPHICS_STEPS_H

#include "graphics/gfx.h"

enum { LARGEST_BANK = 16 };

/* Takes an indexed file's own indices and palette, with 0 for what is transparent. False if the
 * file is not indexed or has opaque pixels on index 0. */
bool gfx_take_indices(Task *task, Gfx *gfx, GfxPalette *palette);

/* Whether those indices work on the console. Warns if they do only with the game's help. */
bool gfx_keep_indices(Task *task, const Gfx *gfx, GfxPalette *palette);

/* For pictures that share a palette: lets this one keep its indices if they work and agree with the
 * entries that are `taken`, and takes the rest of its own. */
bool gfx_keep_shared_indices(Task *task, Gfx *gfx, GfxPalette *palette, bool *taken);

/* Sorts those indices into banks exactly as the SDK's `rearrange`; false where that gives up. */
bool gfx_rearrange(Arena *arena, Gfx *gfx, GfxPalette *palette);

/* Finds the picture's colours in the file that its `palette` key names. */
bool gfx_map_to_palette(Task *task, Gfx *gfx, GfxPalette *palette);

/* Makes a palette for the pictures, losing colours only of those that have `quantize`. */
bool gfx_regroup(Task *task, Gfx *pictures, size_t count, GfxPalette *palette);

/* Whether the game, by `colors` or `no-palette`, has taken charge of the palette. */
static inline bool gfx_game_has_palette(const GfxRules *rules)
{
    return (rules->colors_given || rules->no_palette) && !rules->quantize;
}

/* How many entries the colours must keep to. A `colors` too small for any colour means that the
 * game has the palette. */
static inline unsigned gfx_most_entries(const GfxRules *rules)
{
    if (rules->colors_given && rules->colors > 1)
        return (unsigned)rules->colors;
    return rules->room ? rules->room : CGRAM_COLORS;
}

/* Writes one cell's indices, given the index of each of its colours and of COLOR_CLEAR. */
static inline void gfx_fill_cell(Gfx *gfx, size_t cell, const uint8_t *index_of)
{
    size_t pixels = gfx->indices.cell_size;
    const Color *colors = gfx->colors + cell * pixels;
    uint8_t *indices = grid_cell(&gfx->indices, cell);
    for (size_t i = 0; i < pixels; i++)
        indices[i] = index_of[colors[i]];
}

#endif
