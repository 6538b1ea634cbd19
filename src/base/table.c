#include "base/table.h"

#include "base/buffer.h"

#include <string.h>

struct TableSlot {
    const char *key;
    void *value;
    uint64_t hash;
};

static struct TableSlot *find(const Table *table, const char *key, uint64_t hash)
{
    for (size_t at = (size_t)hash;; at++) {
        struct TableSlot *slot = &table->slots[at & (table->capacity - 1)];
        if (!slot->key || (slot->hash == hash && strcmp(slot->key, key) == 0))
            return slot;
    }
}

void *table_get(const Table *table, const char *key)
{
    return table->count ? find(table, key, bytes_hash(key, strlen(key)))->value : NULL;
}

void table_reserve(Arena *arena, Table *table, size_t count)
{
    Table larger = {.count = table->count, .capacity = MAX(table->capacity, 16)};
    while (4 * count > 3 * larger.capacity)
        larger.capacity *= 2;
    if (larger.capacity == table->capacity)
        return;
    larger.slots = ARENA_NEW(arena, struct TableSlot, larger.capacity);
    for (size_t i = 0; i < table->capacity; i++)
        if (table->slots[i].key)
            *find(&larger, table->slots[i].key, table->slots[i].hash) = table->slots[i];
    *table = larger;
}

void **table_slot(Arena *arena, Table *table, const char *key)
{
    table_reserve(arena, table, table->count + 1);
    uint64_t hash = bytes_hash(key, strlen(key));
    struct TableSlot *slot = find(table, key, hash);
    if (!slot->key) {
        *slot = (struct TableSlot){key, NULL, hash};
        table->count++;
    }
    return &slot->value;
}
