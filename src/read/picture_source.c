#include "read/picture_source.h"

#include <errno.h>
#include <string.h>
#include <unistd.h>

bool source_fill(PictureSource *source)
{
    if (source->descriptor < 0)
        return false;
    ssize_t got = read(source->descriptor, source->room, SOURCE_PIECE);
    if (got < 0)
        source->error = errno;
    source->ahead = (Bytes){source->room, got < 0 ? 0 : (size_t)got};
    return got > 0;
}

bool source_take(PictureSource *source, uint8_t *into, size_t size)
{
    for (size_t done = 0; done < size;) {
        if (source->ahead.size == 0 && !source_fill(source))
            return false;
        size_t piece = MIN(size - done, source->ahead.size);
        if (into)
            memcpy(into + done, source->ahead.data, piece);
        source->ahead = (Bytes){source->ahead.data + piece, source->ahead.size - piece};
        done += piece;
    }
    return true;
}

bool source_refuse_short(const PictureSource *source, const char *format_name)
{
    errno = source->error;
    if (source->error)
        return task_fail_errno(source->task, source->path, "read");
    return task_refuse(source->task, source->path,
                       "is a %s file that is cut off before its last pixel; save or copy it again",
                       format_name);
}

bool source_start_picture(const PictureSource *source, uint32_t width, uint32_t height,
                          bool indexed, Picture *picture)
{
    uint64_t count = (uint64_t)width * height;
    if (MAX(width, height) > PICTURE_LONGEST_SIDE || count > PICTURE_MOST_PIXELS)
        return task_refuse(source->task, source->path,
                           "is %ux%u pixels; the limit is %d a side and %d megapixels in all, so "
                           "scale it down or split it",
                           width, height, PICTURE_LONGEST_SIDE, PICTURE_MOST_PIXELS >> 20);
    *picture = (Picture){.path = source->path, .width = width, .height = height};
    for (size_t i = 0; i < COUNT_OF(picture->palette); i++)
        picture->palette[i].a = UINT8_MAX;
    if (indexed)
        picture->indices = ARENA_RAW(&source->task->arena, uint8_t, (size_t)count);
    else
        picture->pixels = ARENA_RAW(&source->task->arena, Rgba, (size_t)count);
    return true;
}
