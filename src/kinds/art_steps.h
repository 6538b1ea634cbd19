/* The ways in which art_color can give a picture its indices. Each fills in Art.indices, and the
 * palette's `entries`, `used` and `has_backdrop`. */
#ifndef KINDS_ART_STEPS_H
#define KINDS_ART_STEPS_H

#include "kinds/art.h"

enum { LARGEST_BANK = 16 };

/* Takes an indexed file's own indices and palette, with 0 for what is transparent. False if the
 * file is not indexed or has opaque pixels on index 0. */
bool art_take_indices(Task *task, Art *art, ArtPalette *palette);

/* Whether those indices work on the console. Warns if they do only with the game's help. */
bool art_keep_indices(Task *task, const Art *art, ArtPalette *palette);

/* Sorts those indices into banks exactly as the SDK's `rearrange`; false where that gives up. */
bool art_rearrange(Arena *arena, Art *art, ArtPalette *palette);

/* Finds the picture's colours in the file that its `palette` key names. */
bool art_map_to_palette(Task *task, Art *art, ArtPalette *palette);

/* Makes a palette for the pictures, losing colours only of those that have `quantize`. */
bool art_regroup(Task *task, Art *arts, size_t count, ArtPalette *palette);

/* Whether the game, by `colors` or `no-palette`, has taken charge of the palette. */
static inline bool art_game_has_palette(const ArtRules *rules)
{
    return (rules->colors_given || rules->no_palette) && !rules->quantize;
}

/* How many entries the colours must keep to. A `colors` too small for any colour means that the
 * game has the palette. */
static inline unsigned art_most_entries(const ArtRules *rules)
{
    if (rules->colors_given && rules->colors > 1)
        return (unsigned)rules->colors;
    return rules->room ? rules->room : CGRAM_COLORS;
}

/* Writes one cell's indices, given the index of each of its colours and of COLOR_CLEAR. */
static inline void art_fill_cell(Art *art, size_t cell, const uint8_t *index_of)
{
    size_t pixels = art->indices.cell_size;
    const Color *colors = art->colors + cell * pixels;
    uint8_t *indices = grid_cell(&art->indices, cell);
    for (size_t i = 0; i < pixels; i++)
        indices[i] = index_of[colors[i]];
}

#endif
