#include "toolchain/ld65_config.h"

#include "base/file.h"
#include "base/text.h"

#include <string.h>

#define SPACE " \t\r\n"

enum { LARGEST_CONFIG = 64 * 1024 };

/* "BLOCK { NAME: ATTRIBUTES; }" */
typedef struct {
    const char *block, *name, *attributes;
} Entry;

typedef ARRAY(Entry) Entries;

static const char *const BLOCKS[] = {"MEMORY", "SEGMENTS", "SYMBOLS", "FEATURES"};

static char *without_comments(Arena *arena, const char *text)
{
    char *copy = text_join(arena, text, "");
    for (char *at = copy; (at = strchr(at, '#'));)
        memset(at, ' ', strcspn(at, "\n"));
    return copy;
}

/* A name and then `sign`, or NULL. Both are passed, with the space after them. */
static const char *read_name(Arena *arena, const char **at, char sign)
{
    size_t length = strspn(*at, SYMBOL_CHARACTERS);
    const char *name = text_copy(arena, *at, length);
    const char *after = *at + length + strspn(*at + length, SPACE);
    if (!length || *after != sign)
        return NULL;
    *at = after + 1 + strspn(after + 1, SPACE);
    return name;
}

static void put_entry(Arena *arena, Entries *entries, Entry entry)
{
    FOR_EACH (other, *entries)
        if (text_equal(other->block, entry.block) && text_equal(other->name, entry.name) &&
            !text_equal(entry.block, "FEATURES")) {
            *other = entry;
            return;
        }
    ARRAY_PUSH(arena, entries, entry);
}

/* Gives NULL, or what was expected where `at` has stopped. */
static const char *read_entries(Arena *arena, const char **at, Entries *entries)
{
    while (*(*at += strspn(*at, SPACE))) {
        const char *name = read_name(arena, at, '{'), *block = NULL;
        for (size_t i = 0; name && i < COUNT_OF(BLOCKS); i++)
            if (text_equal(text_upper(arena, name), BLOCKS[i]))
                block = BLOCKS[i];
        if (!block)
            return "MEMORY, SEGMENTS, SYMBOLS or FEATURES, then {";
        while (**at != '}') {
            name = read_name(arena, at, ':');
            size_t length = strcspn(*at, ":;}");
            if (!name || (*at)[length] != ';')
                return "NAME: ATTRIBUTES; or }";
            put_entry(arena, entries, (Entry){block, name, text_copy(arena, *at, length)});
            *at += length + 1 + strspn(*at + length + 1, SPACE);
        }
        ++*at;
    }
    return NULL;
}

bool ld65_config_merge(Task *task, const char *ours, const char *path, Buffer *out)
{
    Arena *arena = &task->arena;
    Entries entries = {0};
    Bytes theirs;
    if (!file_read(task, path, LARGEST_CONFIG, &theirs))
        return false;
    const char *at = without_comments(arena, ours);
    read_entries(arena, &at, &entries);
    const char *start = at = without_comments(arena, (const char *)theirs.data);
    const char *expected = read_entries(arena, &at, &entries);
    if (expected) {
        unsigned line = 1;
        while (start < at)
            line += *start++ == '\n';
        return task_refuse_line(task, path, line, "expected %s, as in ld65's manual", expected);
    }
    for (size_t i = 0; i < COUNT_OF(BLOCKS); i++) {
        buffer_printf(out, "%s {\n", BLOCKS[i]);
        FOR_EACH (entry, entries)
            if (text_equal(entry->block, BLOCKS[i]))
                buffer_printf(out, "    %s: %s;\n", entry->name, entry->attributes);
        buffer_add_text(out, "}\n");
    }
    return true;
}
