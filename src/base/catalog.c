#include "base/catalog.h"

#include <string.h>

/* At most a quarter of the slots are taken, so that a probe seldom compares a wrong item. */
enum { FIRST_SLOT_COUNT = 4096, SLOTS_PER_ITEM = 4, GROWTH = 4 };

Catalog catalog_new(Arena *arena, size_t item_size, size_t most)
{
    uint32_t slot_count = SLOTS_PER_ITEM;
    while (slot_count < MIN(most * SLOTS_PER_ITEM, FIRST_SLOT_COUNT))
        slot_count *= 2;
    return (Catalog){.arena = arena,
                     .items = arena_alloc_raw(arena, most, item_size),
                     .item_size = item_size,
                     .slots = ARENA_NEW(arena, uint32_t, slot_count),
                     .slot_count = slot_count};
}

static uint32_t *find_slot(const Catalog *catalog, const void *item)
{
    size_t size = catalog->item_size;
    for (uint64_t probe = bytes_hash(item, size);; probe++) {
        uint32_t *slot = &catalog->slots[probe & (catalog->slot_count - 1)];
        if (!*slot || memcmp(catalog->items + (*slot - 1) * size, item, size) == 0)
            return slot;
    }
}

uint32_t catalog_find(const Catalog *catalog, const void *item)
{
    return *find_slot(catalog, item) - 1;
}

static void grow(Catalog *catalog)
{
    catalog->slot_count *= GROWTH;
    catalog->slots = ARENA_NEW(catalog->arena, uint32_t, catalog->slot_count);
    for (uint32_t i = 0; i < catalog->count; i++)
        *find_slot(catalog, catalog->items + i * catalog->item_size) = i + 1;
}

uint32_t catalog_append(Catalog *catalog, const void *item)
{
    memcpy(catalog->items + catalog->count * catalog->item_size, item, catalog->item_size);
    return catalog->count++;
}

uint32_t catalog_add(Catalog *catalog, const void *item)
{
    uint32_t *slot = find_slot(catalog, item);
    if (*slot)
        return *slot - 1;
    *slot = catalog_append(catalog, item) + 1;
    if (catalog->count > catalog->slot_count / SLOTS_PER_ITEM)
        grow(catalog);
    return catalog->count - 1;
}
