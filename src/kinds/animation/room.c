#include "kinds/animation/room.h"

#include "snes/grid.h"
#include "snes/video.h"

static void store(Room *room, const Bitmap *block, int first)
{
    int side = block->width / TILE_SIDE;
    for (int y = 0; y < side; y++) {
        for (int x = 0; x < side; x++) {
            Tile tile =
                tile_cut(block->pixels + (y * block->width + x) * TILE_SIDE, (size_t)block->width);
            tile_encode(&tile, SPRITE_BPP,
                        room->image + (size_t)(first + y * TILE_ROW + x) * tile_size(SPRITE_BPP));
        }
        int *length = &room->row_lengths[first / TILE_ROW + y];
        *length = MAX(*length, first % TILE_ROW + side);
    }
    room->tile_count += side * side;
}

Room room_fill(Arena *arena, const Bitmap *blocks, size_t count, SpriteSizes sizes)
{
    int cell_side = sizes.large / TILE_SIDE, band = TILE_ROW / cell_side;
    int across = sizes.large / sizes.small, large_count = 0;
    for (size_t i = 0; i < count; i++)
        large_count += blocks[i].width == sizes.large;
    Room room = {large_count + ((int)count - large_count + across * across - 1) / (across * across),
                 .tiles = ARENA_NEW(arena, int, count)};
    room.rows = (room.cells + band - 1) / band * cell_side;
    room.row_lengths = ARENA_NEW(arena, int, (size_t)room.rows);
    room.image = arena_alloc(arena, (size_t)room.rows * TILE_ROW, tile_size(SPRITE_BPP));
    int larges = 0, smalls = 0;
    for (size_t i = 0; i < count; i++) {
        bool large = blocks[i].width == sizes.large;
        int cell = large ? larges++ : large_count + smalls / (across * across);
        int part = large ? 0 : smalls++ % (across * across);
        room.tiles[i] = (cell / band * TILE_ROW + cell % band) * cell_side +
                        (part / across * TILE_ROW + part % across) * (sizes.small / TILE_SIDE);
        store(&room, &blocks[i], room.tiles[i]);
    }
    return room;
}
