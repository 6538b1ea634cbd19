#include "build/incbins.h"

#include "base/file.h"
#include "base/names.h"
#include "base/path.h"
#include "build/outputs.h"

#include <string.h>
#include <strings.h>

enum { LARGEST_SOURCE = 64 << 20 };

static bool has_directive(const char *line, size_t length, const char *directive)
{
    for (size_t at = 0; at < length; at++)
        if (line[at] == '.' && strncasecmp(line + at, directive, strlen(directive)) == 0)
            return true;
    return false;
}

static void read_line(Arena *arena, const char *line, Table *incbins)
{
    size_t before = strcspn(line, ";\"\n");
    if (line[before] != '"')
        return;
    const char *quoted = line + before + 1, *start = NULL;
    const char *path = name_in_project(arena, text_copy(arena, quoted, strcspn(quoted, "\"\n")));
    if (has_directive(line, before, ".incbin"))
        start = path_without_extension(arena, path);
    else if (has_directive(line, before, ".include") && text_ends_with(path, FRAGMENT_SUFFIX))
        start = text_without_end(arena, path, FRAGMENT_SUFFIX);
    if (start)
        *table_slot(arena, incbins, start) = arena; /* any pointer: only the key counts */
}

Table incbins_read(Arena *arena, const Texts *sources)
{
    Table incbins = {0};
    for (size_t i = 0; i < sources->count; i++) {
        Task reading = {0};
        Bytes content;
        if (file_read(&reading, sources->items[i], LARGEST_SOURCE, &content))
            for (const char *line = (const char *)content.data; *line; line += *line == '\n') {
                read_line(arena, line, &incbins);
                line += strcspn(line, "\n");
            }
        task_free(&reading);
    }
    return incbins;
}

bool incbins_claim(Arena *arena, const Table *incbins, const char *picture)
{
    return incbins->count && table_get(incbins, path_without_extension(arena, picture));
}
