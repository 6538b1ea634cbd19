/* Any palette file gives 1 to 256 colours, or is refused in one line. */
#include "formats/palette_file.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    char path[] = "/tmp/opensnes-palette-XXXXXX";
    int descriptor = mkstemp(path);
    if (descriptor < 0 || write(descriptor, data, size) != (ssize_t)size || close(descriptor))
        abort();
    Task task = {0};
    Color entries[CGRAM_COLORS];
    unsigned count;
    bool read = palette_file_read(&task, path, entries, &count);
    unlink(path);
    if (read ? count == 0 || count > CGRAM_COLORS
             : task.status != STATUS_REFUSED || strchr(task.error.text, '\n'))
        abort();
    task_free(&task);
    return 0;
}
