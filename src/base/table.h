/* A hash table from strings to pointers. */
#ifndef BASE_TABLE_H
#define BASE_TABLE_H

#include "base/buffer.h"

/* Starts zeroed. Keys are not copied. */
typedef struct {
    struct TableSlot *slots;
    size_t count, capacity;
    bool any_case; /* keys that differ only in ASCII case are one key */
} Table;

/* NULL if the key is not there. */
void *table_get(const Table *table, const char *key);

/* Where the key's value is kept, NULL at first. Good until the next call. */
void **table_slot(Arena *arena, Table *table, const char *key);

/* Makes room for `count` keys in all, so that the table need not grow in steps. */
void table_reserve(Arena *arena, Table *table, size_t count);

#endif
