/* A few cell vectors that stand for many, for quantize/merge/merge.c. */
#ifndef QUANTIZE_MERGE_CODEBOOK_H
#define QUANTIZE_MERGE_CODEBOOK_H

#include "quantize/merge/merge_kernel.h"
#include "snes/color.h"

typedef struct {
    unsigned width, height; /* of a cell */
    unsigned channels;      /* 4 if transparency counts, else 3 */
    bool flips;
    VectorLevel vector;
} VectorShape;

VectorPool pool_new(Arena *arena, const VectorShape *shape, uint32_t count);

/* `vector->values` must have room. Pixels are row by row. */
void vector_from_pixels(const VectorShape *shape, const Rgba *pixels, CellVector *vector);
void pool_set(const VectorShape *shape, VectorPool *pool, uint32_t item, const Rgba *pixels);

/* The search is quicker for a good `guess`. `bounds` is scratch space, one per item. */
Match pool_nearest(const VectorShape *shape, const VectorPool *pool, const CellVector *vector,
                   uint32_t guess, int32_t *bounds);

/* Sorts weighted samples into at most `most_groups` groups of alike ones, and returns how many.
 * Each sample gets its group as `item`, with the flip that turns it the group's way. */
uint32_t pool_group(Arena *arena, const VectorShape *shape, const VectorPool *samples,
                    const uint32_t *weights, uint32_t most_groups, Match *groups);

#endif
