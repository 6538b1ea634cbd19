#include "snes/grid.h"

typedef uint64_t Word;
enum { WORD_SIZE = sizeof(Word), CELL_MOST_WORDS = CELL_MOST_PIXELS * sizeof(Rgba) / WORD_SIZE };

/* Column by column, which for the usual cell is eight moves and no loop over a row. */
static void copy_rows(uint8_t *to, size_t to_stride, const uint8_t *from, size_t from_stride,
                      size_t row_size, size_t rows)
{
    for (size_t y = 0; y < rows; y += TILE_SIDE)
        for (size_t x = 0; x < row_size; x += WORD_SIZE) {
#pragma GCC unroll 8
            for (size_t i = 0; i < TILE_SIDE; i++)
                memcpy(to + (y + i) * to_stride + x, from + (y + i) * from_stride + x, WORD_SIZE);
        }
}

Grid grid_cut(Arena *arena, const void *pixels, size_t depth, uint32_t width, uint32_t height,
              CellShape shape, uint8_t padding)
{
    Grid grid = {.shape = shape,
                 .columns = (width + shape.width - 1) / shape.width,
                 .rows = (height + shape.height - 1) / shape.height,
                 .cell_size = cell_pixels(shape) * depth};
    grid.numbers = ARENA_RAW(arena, uint32_t, grid_places(&grid));
    Catalog distinct = catalog_new(arena, grid.cell_size, grid_places(&grid));
    uint32_t *number = grid.numbers;
    Word cell[CELL_MOST_WORDS];
    for (size_t y = 0; y < height; y += shape.height)
        for (size_t x = 0; x < width; x += shape.width) {
            size_t across = MIN(shape.width, width - x), down = MIN(shape.height, height - y);
            if (across < shape.width || down < shape.height)
                memset(cell, padding, grid.cell_size);
            copy_rows((uint8_t *)cell, shape.width * depth,
                      (const uint8_t *)pixels + (y * width + x) * depth, width * depth,
                      across * depth, down);
            *number++ = catalog_add(&distinct, cell);
        }
    grid.cells = distinct.items;
    grid.count = distinct.count;
    return grid;
}

void *grid_join(Arena *arena, const Grid *grid)
{
    size_t row_size = grid->cell_size / grid->shape.height, stride = row_size * grid->columns;
    uint8_t *pixels = arena_alloc_raw(arena, grid_places(grid), grid->cell_size);
    const uint32_t *number = grid->numbers;
    for (size_t y = 0; y < grid->rows; y++)
        for (size_t x = 0; x < grid->columns; x++)
            copy_rows(pixels + y * grid->shape.height * stride + x * row_size, stride,
                      grid_cell(grid, *number++), row_size, row_size, grid->shape.height);
    return pixels;
}

Grid grid_of_indices(Arena *arena, const Grid *grid)
{
    Grid indices = *grid;
    indices.cell_size = cell_pixels(grid->shape);
    indices.cells = arena_alloc_raw(arena, grid->count, indices.cell_size);
    return indices;
}

/* The sides are powers of two, so mirroring flips some bits of each word's position. */
static void mirror(const uint8_t *cell, CellShape shape, unsigned flips, Word *mirrored)
{
    size_t across = shape.width / WORD_SIZE, words = across * shape.height;
    size_t changed =
        (flips & MAP_FLIP_X ? across - 1 : 0) | (flips & MAP_FLIP_Y ? words - across : 0);
    for (size_t i = 0; i < words; i++) {
        Word word;
        memcpy(&word, cell + i * WORD_SIZE, WORD_SIZE);
        mirrored[i ^ changed] = flips & MAP_FLIP_X ? __builtin_bswap64(word) : word;
    }
}

CellMatch cell_store(Catalog *stored, const uint8_t *cell, CellShape shape, bool flips)
{
    Word mirrored[CELL_MOST_PIXELS / WORD_SIZE];
    if (flips) {
        uint32_t number = catalog_find(stored, cell);
        if (number != CATALOG_MISSING)
            return (CellMatch){number, 0};
        for (unsigned way = MAP_FLIP_X; way <= (MAP_FLIP_X | MAP_FLIP_Y); way += MAP_FLIP_X) {
            mirror(cell, shape, way, mirrored);
            number = catalog_find(stored, mirrored);
            if (number != CATALOG_MISSING)
                return (CellMatch){number, (uint16_t)way};
        }
    }
    return (CellMatch){catalog_add(stored, cell), 0};
}

unsigned cell_bank(const uint8_t *cell, CellShape shape, unsigned bpp)
{
    if (bpp == 8)
        return (cell[0] >> 4U) % PALETTE_BANKS;
    for (size_t i = 0; i < cell_pixels(shape); i++)
        if (cell[i])
            return cell[i] >> bpp;
    return 0;
}

size_t cell_first_tile(CellShape shape, size_t number)
{
    size_t along = number * (shape.width / TILE_SIDE);
    return along / TILE_ROW * TILE_ROW * (shape.height / TILE_SIDE) + along % TILE_ROW;
}

size_t cells_tile_count(CellShape shape, size_t count)
{
    return cell_first_tile(shape, count - 1) + (shape.height / TILE_SIDE - 1) * TILE_ROW +
           shape.width / TILE_SIDE;
}

void cell_encode(const uint8_t *cell, CellShape shape, size_t number, unsigned bpp, bool packed,
                 uint8_t *tiles)
{
    size_t first = cell_first_tile(shape, number);
    for (size_t y = 0; y < shape.height / TILE_SIDE; y++)
        for (size_t x = 0; x < shape.width / TILE_SIDE; x++) {
            Tile tile = tile_cut(cell + (y * shape.width + x) * TILE_SIDE, shape.width);
            size_t at = first + y * TILE_ROW + x;
            if (packed)
                memcpy(tiles + at * TILE_PIXELS, tile.pixels, TILE_PIXELS);
            else
                tile_encode(&tile, bpp, tiles + at * tile_size(bpp));
        }
}
