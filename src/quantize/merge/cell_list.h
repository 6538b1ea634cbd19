/* The distinct cells of an indexed picture, for quantize/merge/merge.c. */
#ifndef QUANTIZE_MERGE_CELL_LIST_H
#define QUANTIZE_MERGE_CELL_LIST_H

#include "quantize/merge/merge.h"

typedef struct {
    const uint8_t *indices; /* row by row, as they are in its first use */
    uint32_t corner;        /* the first pixel of that */
    uint32_t uses;
} DistinctCell;

typedef struct {
    uint32_t corner, distinct;
    unsigned flip; /* from the first use to this one */
} CellUse;

typedef struct {
    DistinctCell *distinct;
    uint32_t distinct_count;
    CellUse *uses; /* one per cell of the picture */
    uint32_t use_count;
} CellList;

CellList cell_list_collect(Arena *arena, const MergeInput *input);

#endif
