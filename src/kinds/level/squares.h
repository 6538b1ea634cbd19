/* Squares of 2x2 values, laid out for a reader that has a pointer to each corner and one index.
 *
 * Where one square's right half is another's left half, they overlap: the tops are one array, the
 * bottoms another, and the right corners' pointers are one value further on. The halves are the
 * nodes of a graph and the squares its edges, so the fewer trails cover it, the shorter the arrays.
 */
#ifndef KINDS_LEVEL_SQUARES_H
#define KINDS_LEVEL_SQUARES_H

#include "kinds/level/map_tree.h"

typedef struct {
    size_t arrays, length; /* two, or one for each corner if those would be over TREE_MOST_PARTS */
    uint32_t *values;      /* each array in turn */
    uint16_t *indices;     /* of each square */
} Squares;

/* `corners` has TREE_CORNERS values for each square. */
Squares squares_lay_out(Arena *arena, const uint32_t *corners, size_t count);

static inline size_t squares_array(const Squares *squares, size_t corner)
{
    return squares->arrays == TREE_CORNERS ? corner : corner / 2;
}

/* How many values into its array a corner's pointer lies. */
static inline size_t squares_lead(const Squares *squares, size_t corner)
{
    return squares->arrays == TREE_CORNERS ? 0 : corner % 2;
}

#endif
