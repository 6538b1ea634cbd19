/* The distinct colour sets of a picture's cells, indexed both ways, for quantize/pack/packing.c. */
#ifndef QUANTIZE_PACK_COLOR_SETS_H
#define QUANTIZE_PACK_COLOR_SETS_H

#include "quantize/pack/packing.h"

enum { NO_COLOR = COLOR_COUNT };

/* Colours go by numbers from 0, in order of appearance. */
typedef struct {
    unsigned capacity;
    uint32_t color_count, set_count;
    size_t member_count; /* the sizes of all sets, summed */
    Color *colors;       /* by number */
    ColorSet *sets;      /* of numbers; set 0 is the empty one */
    uint32_t *cell_sets; /* one per cell */
    /* Colour c is in the sets holders[i], for holder_starts[c] <= i < holder_starts[c + 1]. */
    uint32_t *holder_starts, *holders;
} ColorSets;

/* Leaves out the colour `backdrop`, which may be NO_COLOR. */
ColorSets color_sets_collect(Arena *arena, const PackingInput *input, unsigned backdrop);

/* A number of banks that no packing can go below. No set may exceed the capacity. */
unsigned color_sets_least_banks(Arena *arena, const ColorSets *sets);

#endif
