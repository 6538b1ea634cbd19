#include "base/table.h"

#include <string.h>
#include <strings.h>

struct TableSlot {
    const char *key;
    void *value;
    uint64_t hash;
};

static uint64_t hash_of(const Table *table, const char *key)
{
    size_t length = strlen(key);
    if (!table->any_case)
        return bytes_hash(key, length);
    uint64_t words[32]; /* of the key's end, which is where paths differ */
    size_t size = MIN(length, sizeof words - 1);
    words[size / 8] = 0;
    memcpy(words, key + length - size, size);
    for (size_t i = 0; i <= size / 8; i++)
        words[i] |= 0x2020202020202020;
    return bytes_hash(words, size);
}

static struct TableSlot *find(const Table *table, const char *key, uint64_t hash)
{
    for (size_t at = (size_t)hash;; at++) {
        struct TableSlot *slot = &table->slots[at & (table->capacity - 1)];
        if (!slot->key ||
            (slot->hash == hash && (table->any_case ? strcasecmp : strcmp)(slot->key, key) == 0))
            return slot;
    }
}

void *table_get(const Table *table, const char *key)
{
    return table->count ? find(table, key, hash_of(table, key))->value : NULL;
}

void table_reserve(Arena *arena, Table *table, size_t count)
{
    Table larger = {NULL, table->count, MAX(table->capacity, 16), table->any_case};
    while (4 * count > 3 * larger.capacity)
        larger.capacity *= 2;
    if (larger.capacity == table->capacity)
        return;
    /* Written now: a fresh page that is read first and written later faults twice. */
    larger.slots = ARENA_RAW(arena, struct TableSlot, larger.capacity);
    memset(larger.slots, 0, larger.capacity * sizeof *larger.slots);
    for (size_t i = 0; i < table->capacity; i++)
        if (table->slots[i].key)
            *find(&larger, table->slots[i].key, table->slots[i].hash) = table->slots[i];
    *table = larger;
}

void **table_slot(Arena *arena, Table *table, const char *key)
{
    table_reserve(arena, table, table->count + 1);
    uint64_t hash = hash_of(table, key);
    struct TableSlot *slot = find(table, key, hash);
    if (!slot->key) {
        *slot = (struct TableSlot){key, NULL, hash};
        table->count++;
    }
    return &slot->value;
}
