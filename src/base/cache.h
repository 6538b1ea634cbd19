/* The results of slow steps, kept between builds in the task's cache. Without one, or if it cannot
 * be written, every look-up misses. */
#ifndef BASE_CACHE_H
#define BASE_CACHE_H

#include "base/archive.h"
#include "base/task.h"

typedef struct {
    int descriptor;
    uint64_t key;
    Archive archive; /* reads the result if there is one, and else writes it */
} CacheEntry;

/* `place` says what the result is for, and holds one result; `key` is a hash of all that decides
 * it. Until cache_close, any other thread or process that opens the same place waits, so the step
 * runs once. */
CacheEntry cache_open(Task *task, Bytes place, uint64_t key);

/* Stores what was written to the archive, if anything was. */
void cache_close(const CacheEntry *entry);

#endif
