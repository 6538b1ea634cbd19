/* Cells as vectors, and the search for the nearest of many, for quantize/merge/merge.c.
 *
 * A vector holds a cell's four quarters, mirrored onto each other and then added and subtracted
 * into four parts: even both ways, odd in x, odd in y, odd in both. Mirroring the cell only
 * changes the signs of parts, so one pass compares all four mirror images. Squared distances are
 * four times those between the pixels. */
#ifndef QUANTIZE_MERGE_MERGE_KERNEL_H
#define QUANTIZE_MERGE_MERGE_KERNEL_H

#include "base/cpu.h"

#include <stdbool.h>
#include <stdint.h>

enum { FLIP_X = 1, FLIP_Y = 2, VECTOR_PARTS = 4 };
enum { MOST_CHANNELS = 4, MOST_CELL_PIXELS = 256, MOST_VALUES = MOST_CHANNELS * MOST_CELL_PIXELS };

/* A sketch has the mean of each channel and the length of the rest of each part, in units of
 * SKETCH_UNIT. Mirroring leaves it alone, and two vectors are no nearer than their sketches. */
enum { SKETCH_SIZE = MOST_CHANNELS + VECTOR_PARTS, SKETCH_UNIT = 4 };

typedef struct {
    int16_t *values;
    int32_t energy; /* the sum of their squares */
    int16_t sketch[SKETCH_SIZE];
} CellVector;

typedef struct {
    CellVector *items;
    uint32_t count;
    unsigned part_size; /* a multiple of 16 */
    bool flips;
    int16_t *sketches[SKETCH_SIZE]; /* the items' again, side by side */
} VectorPool;

typedef struct {
    int32_t distance;
    uint32_t item;
    unsigned flip;
} Match;

/* Writes, for each item, a distance that it is not nearer than. */
typedef void MergeBounds(const VectorPool *pool, const CellVector *vector, int32_t *bounds);
KERNEL_DECLARE(MergeBounds, merge_bounds);

/* Compares with the best mirror image of one item. */
typedef Match MergeMatch(const VectorPool *pool, const CellVector *vector, uint32_t item);
KERNEL_DECLARE(MergeMatch, merge_match);

#endif
