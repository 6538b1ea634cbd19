#include "quantize/merge/merge_kernel.h"

#include <stdlib.h>

void KERNEL_NAME(merge_bounds)(const VectorPool *pool, const CellVector *vector,
                               int32_t *restrict bounds)
{
    const int16_t *sketches[SKETCH_SIZE];
    int16_t own[SKETCH_SIZE];
    for (unsigned k = 0; k < SKETCH_SIZE; k++) {
        sketches[k] = pool->sketches[k];
        own[k] = vector->sketch[k];
    }
    for (size_t item = 0, count = pool->count; item < count; item++) {
        int32_t sum = 0;
        for (unsigned k = 0; k < SKETCH_SIZE; k++) {
            int16_t gap = (int16_t)(sketches[k][item] - own[k]);
            sum += gap * gap;
        }
        bounds[item] = sum * (SKETCH_UNIT * SKETCH_UNIT);
    }
}

static inline Match match_sized(const VectorPool *pool, const CellVector *vector, uint32_t item,
                                size_t size)
{
    const int16_t *a = vector->values, *b = pool->items[item].values;
    int32_t even = 0, odd_x = 0, odd_y = 0, odd_both = 0;
    for (size_t i = 0; i < size; i++) {
        even += a[i] * b[i];
        odd_x += a[size + i] * b[size + i];
        odd_y += a[2 * size + i] * b[2 * size + i];
        odd_both += a[3 * size + i] * b[3 * size + i];
    }
    int32_t overlap = odd_x + odd_y + odd_both;
    unsigned flip = 0;
    if (pool->flips) {
        int32_t upright = odd_x + odd_both, inverted = odd_x - odd_both;
        bool flip_y = abs(inverted) - odd_y > abs(upright) + odd_y;
        overlap = flip_y ? abs(inverted) - odd_y : abs(upright) + odd_y;
        flip = (flip_y ? FLIP_Y : 0U) | ((flip_y ? inverted : upright) < 0 ? FLIP_X : 0U);
    }
    return (Match){vector->energy + pool->items[item].energy - 2 * (even + overlap), item, flip};
}

Match KERNEL_NAME(merge_match)(const VectorPool *pool, const CellVector *vector, uint32_t item)
{
    /* A constant size unrolls the loop for opaque 8x8 cells. */
    enum { USUAL_SIZE = 3 * 64 / VECTOR_PARTS };
    return pool->part_size == USUAL_SIZE ? match_sized(pool, vector, item, USUAL_SIZE)
                                         : match_sized(pool, vector, item, pool->part_size);
}
