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

CacheEntry cache_open(Task *task, Bytes place, uint64_t key)
{
    CacheEntry entry = {-1, key ^ task->cache.version, {{&task->arena}}};
    if (!task->cache.folder)
        return entry;
    mkdir(task->cache.folder, 0777);
    const char *path = text_printf(&task->arena, "%s/%016" PRIx64, task->cache.folder,
                                   bytes_hash(place.data, place.size));
    int file = entry.descriptor = open(path, O_RDWR | O_CREAT | O_CLOEXEC, 0666);
    Seal seal;
    struct stat status;
    if (file < 0 || flock(file, LOCK_EX) != 0 || fstat(file, &status) != 0 ||
        read(file, &seal, sizeof seal) != sizeof seal || seal.key != entry.key ||
        seal.size > (uint64_t)status.st_size)
        return entry;
    uint8_t *result = ARENA_RAW(&task->arena, uint8_t, seal.size);
    if (read(file, result, seal.size) == (ssize_t)seal.size &&
        bytes_hash(result, seal.size) == seal.hash)
        entry.archive.in = result;
    return entry;
}

void cache_close(const CacheEntry *entry)
{
    int file = entry->descriptor;
    Bytes result = buffer_bytes(&entry->archive.out);
    if (file < 0)
        return;
    Seal seal = {entry->key, result.size, result.data ? bytes_hash(result.data, result.size) : 0};
    if (result.data && pwrite(file, result.data, result.size, sizeof seal) == (ssize_t)result.size)
        (void)!pwrite(file, &seal, sizeof seal, 0);
    close(file);
}
