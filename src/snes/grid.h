/* A picture as cells: the tiles of a background or the blocks of a sprite sheet. Equal cells are
 * kept once, so all later work grows with the distinct cells and not with the picture. */
#ifndef SNES_GRID_H
#define SNES_GRID_H

#include "base/catalog.h"
#include "snes/map.h"
#include "snes/tile.h"

enum { CELL_LONGEST_SIDE = 64, CELL_MOST_PIXELS = CELL_LONGEST_SIDE * CELL_LONGEST_SIDE };

/* In pixels; multiples of 8. */
typedef struct {
    uint32_t width, height;
} CellShape;

typedef struct {
    CellShape shape;
    uint32_t columns, rows;
    uint32_t *numbers; /* for each place, row by row: which of `cells` is there */
    uint8_t *cells;    /* by first appearance, each row by row */
    uint32_t count;
    size_t cell_size; /* bytes */
} Grid;

static inline size_t cell_pixels(CellShape shape)
{
    return (size_t)shape.width * shape.height;
}

static inline size_t grid_places(const Grid *grid)
{
    return (size_t)grid->columns * grid->rows;
}

static inline uint8_t *grid_cell(const Grid *grid, size_t number)
{
    return grid->cells + number * grid->cell_size;
}

static inline Region grid_region(const Grid *grid, size_t place)
{
    CellShape shape = grid->shape;
    return (Region){(uint32_t)(place % grid->columns) * shape.width,
                    (uint32_t)(place / grid->columns) * shape.height, shape.width, shape.height};
}

/* Pixels are `depth` bytes each. Partial cells are filled up with the byte `padding`. */
Grid grid_cut(Arena *arena, const void *pixels, size_t depth, uint32_t width, uint32_t height,
              CellShape shape, uint8_t padding);

/* The picture again, with its padding. */
void *grid_join(Arena *arena, const Grid *grid);

/* The same places, with cells of a byte a pixel for the caller to fill. They may come out equal. */
Grid grid_of_indices(Arena *arena, const Grid *grid);

/* The rest is for cells of indices. */

/* A cell as one of those that are stored, and MAP_FLIP_X and MAP_FLIP_Y. */
typedef struct {
    uint32_t number;
    uint16_t flips;
} CellMatch;

/* Stores the cell unless it is there as it is or, with `flips`, mirrored in x, y or both. */
CellMatch cell_store(Catalog *stored, const uint8_t *cell, CellShape shape, bool flips);

/* Of the first pixel that is not 0. At 8 bpp, where the console ignores it, what the SDK writes. */
unsigned cell_bank(const uint8_t *cell, CellShape shape, unsigned bpp);

/* The number of a stored cell's top left tile, with TILE_ROW tiles to a row. */
size_t cell_first_tile(CellShape shape, size_t number);

/* How many tiles there are up to the last of `count` such cells. */
size_t cells_tile_count(CellShape shape, size_t count);

/* Writes the cell's tiles to their places in `tiles`. */
void cell_encode(const uint8_t *cell, CellShape shape, size_t number, unsigned bpp, bool packed,
                 uint8_t *tiles);

#endif
