#include "base/archive.h"

#include <string.h>

void archive_value(Archive *archive, void *value, size_t size)
{
    if (!archive->in) {
        buffer_add(&archive->out, value, size);
        return;
    }
    memcpy(value, archive->in, size);
    archive->in += size;
}

static size_t archive_count(Archive *archive, size_t count)
{
    uint32_t stored = (uint32_t)count;
    ARCHIVE_VALUE(archive, stored);
    return stored;
}

void archive_text(Archive *archive, const char **text)
{
    size_t size = archive_count(archive, !archive->in && *text ? strlen(*text) + 1 : 0);
    if (!archive->in) {
        buffer_add(&archive->out, size ? *text : "", size);
        return;
    }
    *text = size ? (const char *)archive->in : NULL;
    archive->in += size;
}

void archive_texts(Archive *archive, Texts *texts)
{
    ARCHIVE_EACH (archive, text, *texts)
        archive_text(archive, text);
}

void archive_bytes(Archive *archive, Bytes *bytes)
{
    size_t size = bytes->size = archive_count(archive, bytes->size);
    if (archive->in)
        bytes->data = size ? ARENA_RAW(archive->out.arena, uint8_t, size) : NULL;
    if (size)
        archive_value(archive, (void *)bytes->data, size);
}

void *archive_items(Archive *archive, void *items, size_t *count, size_t *capacity, size_t size)
{
    *count = archive_count(archive, *count);
    if (!archive->in)
        return items;
    *capacity = *count;
    return *count ? arena_alloc(archive->out.arena, *count, size) : NULL;
}
