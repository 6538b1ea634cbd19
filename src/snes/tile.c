#include "snes/tile.h"

/* Transposes 8x8 bits (Hacker's Delight, 7-3): eight pixels become eight planes, or back. */
static uint64_t transpose(uint64_t bits)
{
    uint64_t moved = (bits ^ bits >> 7) & 0x00AA00AA00AA00AAU;
    bits ^= moved ^ moved << 7;
    moved = (bits ^ bits >> 14) & 0x0000CCCC0000CCCCU;
    bits ^= moved ^ moved << 14;
    moved = (bits ^ bits >> 28) & 0x00000000F0F0F0F0U;
    return bits ^ moved ^ moved << 28;
}

/* Planes come in pairs, whose rows alternate. */
enum { PLANE_PAIR_SIZE = 2 * TILE_SIDE };

void tile_encode(const Tile *tile, unsigned bpp, uint8_t *planes)
{
    for (size_t y = 0; y < TILE_SIDE; y++) {
        uint64_t bits = transpose(bytes_big_endian(tile->rows[y]));
        for (size_t pair = 0; pair < bpp / 2; pair++, bits >>= 16) {
            planes[pair * PLANE_PAIR_SIZE + 2 * y] = (uint8_t)bits;
            planes[pair * PLANE_PAIR_SIZE + 2 * y + 1] = (uint8_t)(bits >> 8);
        }
    }
}

Tile tile_decode(const uint8_t *planes, unsigned bpp)
{
    Tile tile;
    for (size_t y = 0; y < TILE_SIDE; y++) {
        uint64_t bits = 0;
        for (size_t pair = 0; pair < bpp / 2; pair++) {
            const uint8_t *row = planes + pair * PLANE_PAIR_SIZE + 2 * y;
            bits |= (uint64_t)(row[0] | row[1] << 8) << 16 * pair;
        }
        tile.rows[y] = bytes_big_endian(transpose(bits));
    }
    return tile;
}

Bytes tiles_encode(Arena *arena, const uint8_t *indices, size_t width, size_t height, unsigned bpp,
                   bool packed)
{
    size_t size = packed ? TILE_PIXELS : tile_size(bpp),
           total = width * height / TILE_PIXELS * size;
    uint8_t *bytes = ARENA_RAW(arena, uint8_t, total), *next = bytes;
    for (size_t y = 0; y < height; y += TILE_SIDE)
        for (size_t x = 0; x < width; x += TILE_SIDE, next += size) {
            Tile tile = tile_cut(indices + y * width + x, width);
            if (packed)
                memcpy(next, tile.pixels, TILE_PIXELS);
            else
                tile_encode(&tile, bpp, next);
        }
    return (Bytes){bytes, total};
}

Tile tiles_decode(Bytes tiles, size_t number, unsigned bpp, bool packed)
{
    size_t size = packed ? TILE_PIXELS : tile_size(bpp);
    if (number >= tiles.size / size)
        return (Tile){{0}};
    const uint8_t *bytes = tiles.data + number * size;
    return packed ? tile_cut(bytes, TILE_SIDE) : tile_decode(bytes, bpp);
}

Bytes palette_encode(Arena *arena, const Color *entries, size_t count)
{
    uint8_t *bytes = ARENA_RAW(arena, uint8_t, 2 * count);
    for (size_t i = 0; i < count; i++) {
        bytes[2 * i] = (uint8_t)entries[i];
        bytes[2 * i + 1] = (uint8_t)(entries[i] >> 8);
    }
    return (Bytes){bytes, 2 * count};
}

Color palette_decode(Bytes palette, size_t number)
{
    if (number >= palette.size / 2)
        return 0;
    return (Color)((palette.data[2 * number] | palette.data[2 * number + 1] << 8) % COLOR_COUNT);
}
