/* A background's map and tiles, taken out of their own layout and numbering and put into the
 * scene's. */
#include "kinds/scene/layout.h"

static CellShape shape_of(const Member *member)
{
    const MapGeometry *map = background_geometry(member);
    return (CellShape){map->cell_width, map->cell_height};
}

bool tiles_are_blank(const Blob *tiles, CellShape shape, size_t first)
{
    size_t size = tile_size(tiles->tiles.bpp);
    for (size_t row = 0; row < shape.height / TILE_SIDE; row++) {
        size_t start = (first + row * TILE_ROW) * size;
        size_t end = MIN(start + shape.width / TILE_SIDE * size, tiles->bytes.size);
        for (size_t at = start; at < end; at++)
            if (tiles->bytes.data[at])
                return false;
    }
    return true;
}

/* Adds one after the last if there is none. */
static bool find_blank(Scene *scene, const Member *member, uint16_t *word)
{
    Blob *tiles = &member->tiles_owner->tiles;
    CellShape shape = shape_of(member);
    size_t number = 0;
    while (!tiles_are_blank(tiles, shape, cell_first_tile(shape, number)))
        number++;
    *word = (uint16_t)cell_first_tile(shape, number);
    size_t count = cells_tile_count(shape, number + 1);
    if (count > MAP_MOST_TILES)
        return scene_refuse(scene, member->line,
                            "%s has all %d tiles, and needs a blank one to fill its map; draw it "
                            "%ux%u, or set max-tiles lower",
                            member->asset->path, MAP_MOST_TILES, member->columns * shape.width,
                            member->rows * shape.height);
    if (count > tiles->tiles.count) {
        size_t size = count * tile_size(tiles->tiles.bpp);
        uint8_t *longer = ARENA_NEW(&scene->task->arena, uint8_t, size);
        memcpy(longer, tiles->bytes.data, tiles->bytes.size);
        tiles->bytes = (Bytes){longer, size};
        tiles->tiles.count = (uint32_t)count;
    }
    return true;
}

static uint16_t shift_word(uint16_t word, int tiles, int banks)
{
    return (uint16_t)((word & ~(MAP_TILE_MASK | MAP_BANK_MASK)) | ((word + tiles) & MAP_TILE_MASK) |
                      ((word + banks * (1 << MAP_BANK_SHIFT)) & MAP_BANK_MASK));
}

bool map_unpack(Scene *scene, Member *member, uint32_t columns, uint32_t rows)
{
    const Blob *map = product_find(member->product, ROLE_MAP), *tiles = &member->tiles_owner->tiles;
    const MapGeometry *own = &map->map;
    member->columns = (unsigned)map_screens(MAX(own->width, columns)) * SCREEN_SIDE;
    member->rows = (unsigned)map_screens(MAX(own->height, rows)) * SCREEN_SIDE;
    size_t count = (size_t)member->columns * member->rows;
    uint16_t blank = 0;
    if (count > (size_t)own->width * own->height && !find_blank(scene, member, &blank))
        return false;
    member->cells = ARENA_RAW(&scene->task->arena, uint16_t, count);
    for (size_t i = 0; i < count; i++)
        member->cells[i] = blank;

    CellShape shape = shape_of(member);
    for (size_t y = 0; y < own->height; y++) {
        for (size_t x = 0; x < own->width; x++) {
            size_t position = map_position(own->layout, own->width, own->height, x, y);
            uint16_t word = shift_word(map_entry(map->bytes, own->layout, position),
                                       -own->tile_offset, -own->bank_offset);
            member->cells[map_position(MAP_SCREENS, member->columns, member->rows, x, y)] = word;
            if (tiles->tiles.bpp < 8 && !tiles_are_blank(tiles, shape, word & MAP_TILE_MASK))
                colors_note_use(member, map_word_bank(word) << tiles->tiles.bpp);
        }
    }
    return true;
}

unsigned map_first_tile(const Member *member)
{
    return member->tiles_owner->tiles_claim->start % TILE_BASE_STEP /
           (unsigned)(tile_size(member->tiles.tiles.bpp) / 2);
}

uint16_t map_place_word(const Member *member, uint16_t word)
{
    return shift_word(word, (int)map_first_tile(member),
                      member->tiles.tiles.bpp < 8 ? colors_shift(member) : 0);
}

Bytes map_pack(Arena *arena, const Member *member)
{
    Buffer words = {.arena = arena};
    for (size_t i = 0; i < (size_t)member->columns * member->rows; i++)
        buffer_add_word(&words, map_place_word(member, member->cells[i]));
    return buffer_bytes(&words);
}

/* A byte for each pixel of 8 bpp tiles, which is as many as the tiles have. */
static uint8_t *deep_pixels(Arena *arena, const Member *member, Bytes tiles)
{
    Tile *decoded = ARENA_RAW(arena, Tile, tiles.size / TILE_PIXELS);
    for (size_t i = 0; i < tiles.size / TILE_PIXELS; i++)
        decoded[i] = tiles_decode(tiles, i, 8, member->tiles.tiles.packed);
    return (uint8_t *)decoded;
}

void map_note_deep_colors(Arena *arena, Member *member)
{
    const uint8_t *pixels = deep_pixels(arena, member, member->tiles.bytes);
    bool used[CGRAM_COLORS] = {false};
    for (size_t i = 0; i < member->tiles.bytes.size; i++)
        used[pixels[i]] = true;
    for (unsigned index = 1; index < CGRAM_COLORS; index++)
        if (used[index])
            colors_note_use(member, index);
}

Bytes map_place_pixels(Arena *arena, const Member *member, Bytes tiles)
{
    if (member->tiles.tiles.bpp < 8)
        return tiles;
    uint8_t *pixels = deep_pixels(arena, member, tiles);
    int shift = colors_shift(member);
    for (size_t i = 0; i < tiles.size; i++)
        pixels[i] = (uint8_t)(pixels[i] ? pixels[i] + shift : 0);
    return tiles_encode(arena, pixels, TILE_SIDE, tiles.size / TILE_SIDE, 8,
                        member->tiles.tiles.packed);
}
