/* Tile maps: the fields of a word, and where a cell's word is kept. */
#ifndef SNES_MAP_H
#define SNES_MAP_H

#include "base/buffer.h"

enum {
    MAP_TILE_MASK = 0x03FF,
    MAP_BANK_SHIFT = 10,
    MAP_BANK_MASK = 0x1C00,
    MAP_PRIORITY = 0x2000,
    MAP_FLIP_X = 0x4000,
    MAP_FLIP_Y = 0x8000
};

enum {
    MAP_MOST_TILES = 1024,
    MODE7_MOST_TILES = 256,
    MODE7_SIDE = 128, /* cells */
    SCREEN_SIDE = 32, /* cells */
    SCREEN_CELLS = SCREEN_SIDE * SCREEN_SIDE,
    /* In a 16x16 cell or a large sprite, the tile below tile n is n + 16. */
    TILE_ROW = 16
};

typedef enum {
    MAP_ROWS,      /* words, row by row */
    MAP_SCREENS,   /* words, in 32x32 screens, left to right and then down; the last are padded */
    MAP_COLUMNS,   /* words, column by column */
    MAP_BYTES,     /* Mode 7: bytes, in rows of at least 128 */
    MAP_METATILES, /* four map words per metatile */
    MAP_METAMAP    /* metatile numbers, row by row */
} MapLayout;

static inline unsigned map_word_bank(uint16_t word)
{
    return ((unsigned)word & MAP_BANK_MASK) >> MAP_BANK_SHIFT;
}

/* How many screens cover so many cells, across or down. */
static inline size_t map_screens(size_t cells)
{
    return (cells + SCREEN_SIDE - 1) / SCREEN_SIDE;
}

/* Whether a layer can have that size: one or two screens each way. */
static inline bool map_is_whole_layer(size_t width, size_t height)
{
    return (width == SCREEN_SIDE || width == 2 * SCREEN_SIDE) &&
           (height == SCREEN_SIDE || height == 2 * SCREEN_SIDE);
}

/* Whether the largest layer holds it. */
static inline bool map_fits_a_layer(size_t width, size_t height)
{
    return map_screens(width) <= 2 && map_screens(height) <= 2;
}

/* The low bits of BGnSC for the smallest layer that holds it. */
static inline unsigned map_size_bits(size_t width, size_t height)
{
    return (unsigned)(height > SCREEN_SIDE) << 1 | (width > SCREEN_SIDE);
}

/* Counted in entries, for a map of `width` x `height` cells. */
static inline size_t map_position(MapLayout layout, size_t width, size_t height, size_t x, size_t y)
{
    if (layout == MAP_SCREENS)
        return (y / SCREEN_SIDE * map_screens(width) + x / SCREEN_SIDE) * SCREEN_CELLS +
               y % SCREEN_SIDE * SCREEN_SIDE + x % SCREEN_SIDE;
    if (layout == MAP_BYTES)
        return y * MAX(width, MODE7_SIDE) + x;
    return layout == MAP_COLUMNS ? x * height + y : y * width + x;
}

/* The word at a position, or the byte of a Mode 7 map; 0 if the map ends before it. */
static inline uint16_t map_entry(Bytes map, MapLayout layout, size_t position)
{
    if (layout == MAP_BYTES)
        return position < map.size ? map.data[position] : 0;
    if (position >= map.size / 2)
        return 0;
    return (uint16_t)(map.data[2 * position] | map.data[2 * position + 1] << 8);
}

#endif
