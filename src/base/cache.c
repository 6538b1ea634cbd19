#include "base/cache.h"

#include "base/text.h"

#include <fcntl.h>
#include <inttypes.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

/* Comes before the result, so one that was cut short is a miss. */
typedef struct {
    uint64_t key, size, hash;
} Seal;

Bytes cache_open(Task *task, uint64_t place, uint64_t key, CacheEntry *entry)
{
    *entry = (CacheEntry){-1, key ^ task->cache.version};
    if (!task->cache.folder)
        return (Bytes){0};
    mkdir(task->cache.folder, 0777);
    int file = entry->descriptor =
        open(text_printf(&task->arena, "%s/%016" PRIx64, task->cache.folder, place),
             O_RDWR | O_CREAT | O_CLOEXEC, 0666);
    Seal seal;
    struct stat status;
    if (file < 0 || flock(file, LOCK_EX) != 0 || fstat(file, &status) != 0 ||
        read(file, &seal, sizeof seal) != sizeof seal || seal.key != entry->key ||
        seal.size > (uint64_t)status.st_size)
        return (Bytes){0};
    uint8_t *result = ARENA_RAW(&task->arena, uint8_t, seal.size);
    bool whole = read(file, result, seal.size) == (ssize_t)seal.size &&
                 bytes_hash(result, seal.size) == seal.hash;
    return whole ? (Bytes){result, seal.size} : (Bytes){0};
}

void cache_close(const CacheEntry *entry, Bytes result)
{
    int file = entry->descriptor;
    if (file < 0)
        return;
    Seal seal = {entry->key, result.size, result.data ? bytes_hash(result.data, result.size) : 0};
    if (result.data && pwrite(file, result.data, result.size, sizeof seal) == (ssize_t)result.size)
        (void)!pwrite(file, &seal, sizeof seal, 0);
    close(file);
}
