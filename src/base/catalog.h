/* Distinct items of one size, numbered in the order in which they came. */
#ifndef BASE_CATALOG_H
#define BASE_CATALOG_H

#include "base/buffer.h"

typedef struct {
    Arena *arena;
    uint8_t *items; /* end to end; they never move */
    size_t item_size;
    uint32_t count;
    uint32_t *slots; /* an item's number plus one, or 0 */
    uint32_t slot_count;
} Catalog;

#define CATALOG_MISSING UINT32_MAX

/* Sets address space aside for `most` items. Only the part that is used costs memory. */
Catalog catalog_new(Arena *arena, size_t item_size, size_t most);

/* The item's number, or CATALOG_MISSING. */
uint32_t catalog_find(const Catalog *catalog, const void *item);

/* The item's number, which is the next one if the item is new. */
uint32_t catalog_add(Catalog *catalog, const void *item);

/* Adds the item even if it is there already; a search may miss it. Returns its number. */
uint32_t catalog_append(Catalog *catalog, const void *item);

#endif
