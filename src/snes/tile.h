/* 8x8 tiles and palettes, to and from the bytes that the console reads. */
#ifndef SNES_TILE_H
#define SNES_TILE_H

#include "snes/color.h"

#include <string.h>

enum { TILE_SIDE = 8, TILE_PIXELS = 64 };

/* A palette index for each pixel, row by row. This is also the packed form of Mode 7. */
typedef union {
    uint8_t pixels[TILE_PIXELS];
    uint64_t rows[TILE_SIDE];
} Tile;

/* Of a planar tile; a packed one is as large as one of 8 bpp. */
static inline size_t tile_size(unsigned bpp)
{
    return (size_t)bpp * TILE_SIDE;
}

/* The tile whose top left pixel is `corner`, in a picture `stride` pixels wide. */
static inline Tile tile_cut(const uint8_t *corner, size_t stride)
{
    Tile tile;
    for (size_t y = 0; y < TILE_SIDE; y++)
        memcpy(&tile.rows[y], corner + y * stride, TILE_SIDE);
    return tile;
}

/* Writes tile_size(bpp) bytes. Index bits from `bpp` up are dropped. */
void tile_encode(const Tile *tile, unsigned bpp, uint8_t *planes);
Tile tile_decode(const uint8_t *planes, unsigned bpp);

/* Every tile of a picture of indices, in reading order. Both sides are multiples of 8. */
Bytes tiles_encode(Arena *arena, const uint8_t *indices, size_t width, size_t height, unsigned bpp,
                   bool packed);

/* Tile `number` of such bytes; all zeros if they end before it. */
Tile tiles_decode(Bytes tiles, size_t number, unsigned bpp, bool packed);

Bytes palette_encode(Arena *arena, const Color *entries, size_t count);

/* Entry `number` of a .pal, without its unused top bit; black if the bytes end before it. */
Color palette_decode(Bytes palette, size_t number);

#endif
