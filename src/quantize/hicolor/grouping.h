/* Guessing which tiles of a row should share a palette, without making any palette.
 *
 * A real palette fits the tiles that it has, so no tile ever looks better elsewhere, and a search
 * on real palettes hardly leaves its start. This one uses Zador's estimate instead. The row's
 * colours are split into small patches; a group with n pixels in a patch of variance v has an error
 * in proportion to the square of the sum of sqrt(n v), if its colours lie about in a plane. */
#ifndef QUANTIZE_HICOLOR_GROUPING_H
#define QUANTIZE_HICOLOR_GROUPING_H

#include "base/random.h"
#include "quantize/hicolor/row.h"

enum { ROW_PATCHES = 64 };

typedef struct {
    unsigned count;
    struct {
        uint8_t patch, pixels;
    } shares[ROW_PATCHES];
} TilePatches;

typedef struct {
    TilePatches tiles[HICOLOR_COLUMNS];
    int32_t deviations[ROW_PATCHES];
    int32_t roots[ROW_PIXELS + 1]; /* of each number of pixels */
} Grouping;

/* `row` is loaded with a row's pixels, tile by tile. */
void grouping_init(Grouping *grouping, Cluster *row);

/* A palette's number for each tile. Each call may give another. */
void grouping_guess(const Grouping *grouping, Random *random, uint8_t *choices);

#endif
