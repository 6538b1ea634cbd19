#include "formats/picture_source.h"

#include <errno.h>
#include <string.h>
#include <sys/mman.h>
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

/* Taking a large picture's memory in pages of 4 KB costs a seventh as much as decoding it. */
static void *allocate_pixels(Arena *arena, size_t size)
{
#if defined MADV_HUGEPAGE && !defined SANITIZED
    enum { HUGE_PAGE = 2 * 1024 * 1024 };
    if (size >= HUGE_PAGE / 4) {
        size += -size % HUGE_PAGE;
        char *start = ARENA_RAW(arena, char, size + HUGE_PAGE);
        start += -(uintptr_t)start % HUGE_PAGE;
        madvise(start, size, MADV_HUGEPAGE);
        return start;
    }
#endif
    return arena_alloc_raw(arena, size, 1);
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
        picture->indices = allocate_pixels(&source->task->arena, (size_t)count);
    else
        picture->pixels = allocate_pixels(&source->task->arena, (size_t)count * sizeof(Rgba));
    return true;
}

void source_unpack_indices(uint8_t *row, uint32_t width, uint32_t bits)
{
    enum { GROUP = 8 /* pixels, which take `bits` bytes */ };
    const uint64_t mask = (1U << bits) - 1;
    size_t x = width;
    for (; x % GROUP; x--) {
        size_t bit = (x - 1) * bits;
        row[x - 1] = (uint8_t)((uint64_t)row[bit / 8] >> (8 - bits - bit % 8) & mask);
    }
    for (; x > 0; x -= GROUP) {
        uint64_t group;
        memcpy(&group, row + (x / GROUP - 1) * bits, sizeof group);
        group = bytes_big_endian(group) >> (64 - GROUP * bits);
        /* Halves, then quarters, then single pixels move apart. */
        group = (group | group << (32 - 4 * bits)) & ((1U << 4 * bits) - 1) * 0x0000000100000001U;
        group = (group | group << (16 - 2 * bits)) & ((1U << 2 * bits) - 1) * 0x0001000100010001U;
        group = bytes_big_endian((group | group << (8 - bits)) & mask * 0x0101010101010101U);
        memcpy(row + x - GROUP, &group, sizeof group);
    }
}
