#include "glue/banner.h"

#include "base/file.h"
#include "base/path.h"
#include "base/version.h"

#include <string.h>

#define OPENING "/* " GENERATED_MARK
#define FROM " from \""

void banner_write(Buffer *out, const Banner *banner)
{
    buffer_add_text(out, OPENING);
    if (banner->source)
        buffer_printf(out, FROM "%s\"", path_name(banner->source));
    buffer_add_text(out, "; do not edit.\n * Its files:");
    for (size_t i = 0; i < banner->files.count; i++)
        buffer_printf(out, " \"%s\"", path_name(banner->files.items[i]));
    buffer_add_text(out, " */\n");
}

bool banner_read(Arena *arena, const char *header, Banner *banner)
{
    /* The fullest scene has some 130 files, and a name has up to 255 bytes. */
    char start[40 * 1024];
    file_peek(header, start, sizeof start);
    char *end = strstr(start, " */");
    if (!text_starts_with(start, OPENING) || !end)
        return false;
    *end = 0;
    *banner = (Banner){0};
    const char *folder = path_folder(arena, header);
    bool source_next = text_starts_with(start, OPENING FROM);
    Texts pieces = text_split(arena, start, "\"");
    for (size_t i = 1; i < pieces.count; i += 2) {
        if (strchr(pieces.items[i], '/') || pieces.items[i][0] == '.')
            return false;
        const char *path = path_join(arena, folder, pieces.items[i]);
        if (source_next)
            banner->source = path;
        else
            ARRAY_PUSH(arena, &banner->files, path);
        source_next = false;
    }
    /* A copy under another name is the user's. */
    return banner->files.count && text_equal(path_name(banner->files.items[0]), path_name(header));
}

bool banner_marks(const char *path)
{
    char start[MARK_REACH + 1];
    size_t length = file_peek(path, start, sizeof start);
    for (size_t at = 0; at < length; at++)
        if (text_starts_with(start + at, GENERATED_MARK))
            return true;
    return false;
}
