#include "product/reorder.h"

#include "compress/banks.h"
#include "snes/video.h"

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

static void note_map(const ShownTiles *set, const Blob *blob)
{
    MapGeometry map = blob->map;
    for (size_t y = 0; y < map.height; y++)
        for (size_t x = 0; x < map.width; x++) {
            uint16_t word = map_entry(blob->bytes, map.layout,
                                      map_position(map.layout, map.width, map.height, x, y));
            size_t first = (size_t)(word - map.tile_offset) & MAP_TILE_MASK;
            unsigned bank = (map_word_bank(word) - map.bank_offset) % PALETTE_BANKS;
            for (size_t down = 0; down < map.cell_height / TILE_SIDE; down++)
                for (size_t across = 0; across < map.cell_width / TILE_SIDE; across++)
                    if (first + down * TILE_ROW + across < set->count)
                        set->banks[first + down * TILE_ROW + across] |= (uint8_t)(1U << bank);
        }
}

/* Where there are metatiles, their words come before the map of them. Tiles whose bank nothing
 * tells may be shown in any. */
static void note_banks(const Reordering *work, size_t which, const Product *product)
{
    const ShownTiles *set = &work->sets.items[which];
    const uint8_t *banks = product_find(product, ROLE_TILES)->tiles.banks;
    const Blob *map = product_find(product, ROLE_MAP);
    unsigned every = (2U << ((work->used - 1) >> work->bpp)) - 1;
    if (map)
        note_map(set, map);
    for (size_t i = 0; !map && i < set->count; i++)
        set->banks[i] |= (uint8_t)(banks ? 1U << banks[i] : every);
}

/* Products that share their tiles have the very same bytes. */
static size_t first_with_its_tiles(const Product *products, size_t which)
{
    size_t first = 0;
    while (product_find(&products[first], ROLE_TILES)->bytes.data !=
           product_find(&products[which], ROLE_TILES)->bytes.data)
        first++;
    return first;
}

void products_reorder(Task *task, Product *products, size_t count)
{
    if (!can_reorder(products, count))
        return;
    Arena *arena = &task->arena;
    const Blob *palette = product_find(products, ROLE_PALETTE);
    Reordering work = {arena, product_find(products, ROLE_TILES)->tiles.bpp, palette->bytes,
                       .used = palette->palette.used};
    size_t *sets = ARENA_NEW(arena, size_t, count);
    for (size_t i = 0; i < count; i++) {
        size_t first = first_with_its_tiles(products, i);
        sets[i] = first < i ? sets[first] : work.sets.count;
        if (sets[i] == work.sets.count)
            reordering_add(&work, product_find(&products[i], ROLE_TILES)->bytes);
        note_banks(&work, sets[i], &products[i]);
    }
    reordering_run(&work, task->cpu.threads);
    for (size_t i = 0; i < count; i++)
        FOR_EACH (blob, products[i].blobs) {
            if (blob->role == ROLE_TILES)
                blob->bytes = reordering_planes(&work, sets[i]);
            if (blob->role == ROLE_PALETTE) {
                blob->bytes = work.palette;
                blob->palette.used = (uint16_t)work.used;
            }
        }
}
