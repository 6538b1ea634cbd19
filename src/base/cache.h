/* The results of slow steps, kept between builds in the task's cache. Without one, or if it cannot
 * be written, every look-up misses. */
#ifndef BASE_CACHE_H
#define BASE_CACHE_H

#include "base/task.h"

typedef struct {
    int descriptor;
    uint64_t key;
} CacheEntry;

/* `place` is a hash of what the result is for, and holds one result; `key` is a hash of all that
 * decides it. Gives the result, or NULL data. Until cache_close, any other thread or process that
 * opens the same place waits, so the step runs once. */
Bytes cache_open(Task *task, uint64_t place, uint64_t key, CacheEntry *entry);

/* Stores `result` unless its data is NULL. */
void cache_close(const CacheEntry *entry, Bytes result);

#endif
