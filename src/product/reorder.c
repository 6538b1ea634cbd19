#include "product/reorder.h"

#include "compress/indices.h"
#include "snes/video.h"

/* One product's tiles, which others may share. */
typedef struct {
    const uint8_t *planes;
    size_t count;
    Tile *tiles;
    uint8_t *banks; /* of each tile: a bit for each bank that it is shown in */
} TileSet;

typedef struct {
    Arena *arena;
    unsigned bpp;
    ARRAY(TileSet) sets;
    Bytes palette;
    uint8_t *new_palette;
    unsigned used;
} Reordering;

static bool can_reorder(const Product *products, size_t count)
{
    const Blob *first = product_find(products, ROLE_TILES);
    for (const Product *product = products; product < products + count; product++) {
        const Blob *tiles = product_find(product, ROLE_TILES);
        const Blob *palette = product_find(product, ROLE_PALETTE);
        if (!tiles || !palette || !palette->palette.own_order || tiles->tiles.packed ||
            tiles->codec == CODEC_LZ77 || tiles->tiles.bpp < 4 ||
            tiles->tiles.bpp != first->tiles.bpp || palette->palette.used > palette->bytes.size / 2)
            return false;
    }
    return true;
}

static TileSet *set_of(Reordering *work, const Blob *tiles)
{
    FOR_EACH (set, work->sets)
        if (set->planes == tiles->bytes.data)
            return set;
    size_t count = tiles->bytes.size / tile_size(work->bpp);
    TileSet set = {tiles->bytes.data, count, ARENA_RAW(work->arena, Tile, count),
                   ARENA_NEW(work->arena, uint8_t, count)};
    for (size_t i = 0; i < count; i++)
        set.tiles[i] = tiles_decode(tiles->bytes, i, work->bpp, false);
    ARRAY_PUSH(work->arena, &work->sets, set);
    return &work->sets.items[work->sets.count - 1];
}

/* A blank tile is the same in any order, so it belongs to no bank. */
static void note_bank(const Reordering *work, TileSet *set, size_t tile, unsigned bank)
{
    static const Tile BLANK;
    if (tile < set->count && memcmp(set->tiles[tile].pixels, BLANK.pixels, TILE_PIXELS) != 0)
        set->banks[tile] |= (uint8_t)(work->bpp == 8 ? 1 : 1U << bank % PALETTE_BANKS);
}

static void note_map(const Reordering *work, TileSet *set, const Blob *blob)
{
    MapGeometry map = blob->map;
    for (size_t y = 0; y < map.height; y++)
        for (size_t x = 0; x < map.width; x++) {
            uint16_t word = map_entry(blob->bytes, map.layout,
                                      map_position(map.layout, map.width, map.height, x, y));
            size_t first = (size_t)(word - map.tile_offset) & MAP_TILE_MASK;
            for (size_t down = 0; down < map.cell_height / TILE_SIDE; down++)
                for (size_t across = 0; across < map.cell_width / TILE_SIDE; across++)
                    note_bank(work, set, first + down * TILE_ROW + across,
                              map_word_bank(word) - map.bank_offset);
        }
}

/* Where there are metatiles, their words come before the map of them. */
static void note_product(Reordering *work, const Product *product)
{
    const Blob *tiles = product_find(product, ROLE_TILES), *map = product_find(product, ROLE_MAP);
    TileSet *set = set_of(work, tiles);
    if (map)
        note_map(work, set, map);
    for (size_t i = 0; !map && i < set->count; i++)
        note_bank(work, set, i, tiles->tiles.banks ? tiles->tiles.banks[i] : 0);
}

/* Banks that show one tile must be reordered alike. Gives those that are so tied to `banks`. */
static unsigned tied_banks(const Reordering *work, unsigned banks)
{
    for (unsigned before = 0; before != banks;) {
        before = banks;
        FOR_EACH (set, work->sets)
            for (size_t i = 0; i < set->count; i++)
                if (set->banks[i] & banks)
                    banks |= set->banks[i];
    }
    return banks;
}

static void move_colors(Reordering *work, size_t first, const uint8_t *new_index)
{
    for (size_t index = 0; index < 1U << work->bpp; index++) {
        size_t from = first + index, to = first + new_index[index];
        if (from == to)
            continue;
        memcpy(work->new_palette + 2 * to, work->palette.data + 2 * from, 2);
        work->used = MAX(work->used, (unsigned)to + 1);
    }
}

/* A bank may be filled to its end; a picture of 8 bpp keeps to the colours that it has. */
static void reorder_banks(Reordering *work, unsigned banks)
{
    ARRAY(Tile) tiles = {0};
    FOR_EACH (set, work->sets)
        for (size_t i = 0; i < set->count; i++)
            if (set->banks[i] & banks)
                ARRAY_PUSH(work->arena, &tiles, set->tiles[i]);
    size_t last_first = (size_t)(31 - __builtin_clz(banks)) << work->bpp;
    size_t end = work->bpp == 8 ? work->used : work->palette.size / 2;
    bool movable[MOST_INDICES];
    for (size_t index = 0; index < MOST_INDICES; index++)
        movable[index] = index > 0 && last_first + index < end;
    uint8_t new_index[MOST_INDICES];
    indices_choose(tiles.items, tiles.count, work->bpp, movable, new_index);

    FOR_EACH (set, work->sets)
        for (size_t i = 0; i < set->count; i++)
            for (size_t pixel = 0; set->banks[i] & banks && pixel < TILE_PIXELS; pixel++)
                set->tiles[i].pixels[pixel] = new_index[set->tiles[i].pixels[pixel]];
    for (size_t bank = 0; bank < PALETTE_BANKS; bank++)
        if (banks >> bank & 1)
            move_colors(work, bank << work->bpp, new_index);
}

static void store(Reordering *work, Product *product)
{
    FOR_EACH (blob, product->blobs) {
        if (blob->role == ROLE_PALETTE) {
            blob->bytes.data = work->new_palette;
            blob->palette.used = (uint16_t)work->used;
        } else if (blob->role == ROLE_TILES) {
            const TileSet *set = set_of(work, blob);
            uint8_t *planes = ARENA_RAW(product->arena, uint8_t, blob->bytes.size);
            for (size_t i = 0; i < set->count; i++)
                tile_encode(&set->tiles[i], work->bpp, planes + i * tile_size(work->bpp));
            blob->bytes.data = planes;
        }
    }
}

void products_reorder(Arena *arena, Product *products, size_t count)
{
    if (!can_reorder(products, count))
        return;
    const Blob *palette = product_find(products, ROLE_PALETTE);
    Reordering work = {arena, product_find(products, ROLE_TILES)->tiles.bpp,
                       .palette = palette->bytes, .used = palette->palette.used};
    work.new_palette =
        memcpy(ARENA_RAW(arena, uint8_t, work.palette.size), work.palette.data, work.palette.size);
    for (size_t i = 0; i < count; i++)
        note_product(&work, &products[i]);
    for (unsigned bank = 0, done = 0; bank < (work.bpp == 8 ? 1U : PALETTE_BANKS); bank++) {
        if (done >> bank & 1)
            continue;
        unsigned banks = tied_banks(&work, 1U << bank);
        reorder_banks(&work, banks);
        done |= banks;
    }
    for (size_t i = 0; i < count; i++)
        store(&work, &products[i]);
}
