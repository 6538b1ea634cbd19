/* A large map with its repeats taken out, in the form that runtime/level.s describes. */
#ifndef KINDS_LEVEL_MAP_TREE_H
#define KINDS_LEVEL_MAP_TREE_H

#include "base/archive.h"
#include "base/task.h"

enum {
    TREE_CORNERS = 4,     /* top left, top right, bottom left, bottom right */
    TREE_PAGE_BLOCKS = 8, /* a side */
    TREE_PAGE_CELLS = 32,
    TREE_PAGE_SIZE = 2 * TREE_PAGE_BLOCKS * TREE_PAGE_BLOCKS,
    TREE_OUTSIDE = UINT16_MAX, /* in a page, a block past the map's edge */
    TREE_MOST_PARTS = 16384    /* blocks, or metatiles: a bank of words */
};

typedef struct {
    uint16_t word;   /* for VRAM */
    uint16_t record; /* of what the tiles there say */
} TreeCell;

/* The numbers are in the host's byte order, and count from 0 in ones. */
typedef struct {
    uint32_t columns, rows; /* of pages */
    Bytes page_numbers;     /* a uint16_t for each place, row by row */
    Bytes pages;            /* each 8x8 uint16_t */
    Bytes blocks;           /* each four uint16_t */
    Bytes metatiles;        /* each four TreeCell */
} MapTree;

/* `cells` are row by row. Cells past the edge are zeros. */
bool map_tree_build(Task *task, const char *path, const TreeCell *cells, uint32_t columns,
                    uint32_t rows, MapTree *tree);

/* x and y are within its pages. */
TreeCell map_tree_cell(const MapTree *tree, size_t x, size_t y);

void map_tree_archive(Archive *archive, MapTree *tree);

#endif
