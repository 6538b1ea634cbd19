/* The search through a run of blocks. The best few paths through each block go on into the next,
 * so a block may end a little worse for the sake of those that follow. */
#ifndef QUANTIZE_BRR_SEARCH_H
#define QUANTIZE_BRR_SEARCH_H

#include "quantize/brr/trellis_kernel.h"

typedef struct Ending Ending;

/* The end of a path. */
struct Ending {
    const Ending *earlier; /* at the block before, or NULL */
    BrrHistory history;
    float cost; /* above that of the best path to the same place */
    uint8_t block[BRR_BLOCK_BYTES];
};

typedef struct {
    const Ending *items; /* the cheapest first, and no two with one history */
    size_t count;
} Endings;

typedef struct {
    const int32_t *shaped; /* the samples, through the causal filter */
    size_t blocks;
    BrrHistory history;
    bool unfiltered_start; /* the first block must not depend on the history */
    size_t endings;        /* the most that are wanted */
} Run;

/* No path has a sample beyond BRR_PEAK. */
Endings search_run(Arena *arena, VectorLevel vector, const Run *run);

/* Writes a path's blocks so that the last ends at `end`. */
void search_write(const Ending *ending, uint8_t *end);

#endif
