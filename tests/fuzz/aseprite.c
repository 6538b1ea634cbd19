/* Any Aseprite file is drawn or refused. The sanitizers judge the rest. */
#include "formats/aseprite/aseprite.h"

#include <stdlib.h>
#include <string.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

static void add_size(Buffer *buffer, size_t size)
{
    buffer_add_word(buffer, (uint16_t)size);
    buffer_add_word(buffer, (uint16_t)(size >> 16));
}

/* Sizes that must agree would stop most mutations at the door, so an input that is no Aseprite
 * file is framed as one: a byte of depth and flags, then chunks that each start with a byte of
 * size. A size of 0 ends a frame. */
static Bytes frame_input(Arena *arena, const uint8_t *data, size_t size)
{
    uint8_t header[128] = {[4] = 0xE0, 0xA5, [8] = 9, [10] = 7};
    header[12] = (uint8_t)(8 << data[0] % 3), header[14] = data[0] >> 4;
    Buffer file = {.arena = arena};
    buffer_add(&file, header, sizeof header);
    for (size_t at = 1; at < size; at++) {
        Buffer chunks = {.arena = arena};
        uint16_t count = 0;
        for (; at < size && data[at]; at += 1 + (size_t)data[at], count++) {
            size_t length = MIN(data[at], size - at - 1);
            add_size(&chunks, length + 4);
            buffer_add(&chunks, data + at + 1, length);
        }
        add_size(&file, chunks.size + 16);
        buffer_add_word(&file, 0xF1FA);
        buffer_add_word(&file, count);
        memset(buffer_extend(&file, 8), 0, 8);
        buffer_add(&file, chunks.data, chunks.size);
        file.data[6]++;
    }
    return buffer_bytes(&file);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    enum { MOST_PIXELS = 1 << 16 /* to keep each run short */ };
    Task task = {0};
    Bytes content = {data, size};
    if (size && !aseprite_has_signature(content))
        content = frame_input(&task.arena, data, size);
    Aseprite file;
    Picture picture;
    if (aseprite_decode(&task, "a.ase", content, &file) &&
        (uint64_t)file.width * file.height * file.frame_count <= MOST_PIXELS) {
        for (size_t i = 0; i < file.slices.count; i++)
            aseprite_slice_at(&file.slices.items[i], 1);
        if (size % 2)
            aseprite_pick_layers(&task, &file, (const char *[]){"a/b"}, 1);
        if (aseprite_flatten(&task, &file, file.frame_count, &picture) &&
            (!picture.indices == !picture.pixels || picture.palette_size > 256))
            abort();
    }
    if (task.status != STATUS_DONE && task.status != STATUS_REFUSED)
        abort();
    task_free(&task);
    return 0;
}
