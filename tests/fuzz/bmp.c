/* Any BMP is decoded or refused. The sanitizers judge the rest. */
#include "formats/picture.h"

#include <stdlib.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    /* The input follows a file header whose pixel offset is its first byte. */
    uint8_t header[14] = {'B', 'M', [10] = size ? data[0] : 0};
    Task task = {0};
    Buffer file = {.arena = &task.arena};
    buffer_add(&file, header, sizeof header);
    if (size)
        buffer_add(&file, data + 1, size - 1);
    Picture picture;
    if (picture_decode(&task, "a.bmp", buffer_bytes(&file), &picture)
            ? !picture.indices == !picture.pixels || picture.palette_size > 256
            : task.status != STATUS_REFUSED)
        abort();
    task_free(&task);
    return 0;
}
