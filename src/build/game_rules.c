#include "build/game_rules.h"

#include "base/file.h"
#include "base/names.h"
#include "base/path.h"
#include "base/process.h"
#include "product/kind.h"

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

static void read_line(Arena *arena, const char *line, Texts *linked)
{
    size_t before = strcspn(line, ";\"\n");
    if (line[before] != '"')
        return;
    const char *quoted = line + before + 1;
    const char *path = name_in_project(arena, text_copy(arena, quoted, strcspn(quoted, "\"\n")));
    if (has_directive(line, before, ".incbin") ||
        (has_directive(line, before, ".include") && text_ends_with(path, FRAGMENT_SUFFIX)))
        ARRAY_PUSH(arena, linked, path);
}

Texts game_links(Arena *arena, const Texts *sources)
{
    Texts linked = {0};
    FOR_EACH (source, *sources) {
        Task reading = {0};
        Bytes content;
        if (file_read(&reading, *source, LARGEST_SOURCE, &content))
            for (const char *line = (const char *)content.data; *line; line += *line == '\n') {
                read_line(arena, line, &linked);
                line += strcspn(line, "\n");
            }
        task_free(&reading);
    }
    return linked;
}

/* "res/town" for res/town.png, res/town.pic and res/town_data.as. */
static const char *start_of(Arena *arena, const char *path)
{
    return text_ends_with(path, FRAGMENT_SUFFIX) ? text_without_end(arena, path, FRAGMENT_SUFFIX)
                                                 : path_without_extension(arena, path);
}

/* In Make's data base a target's line comes first, then comments, then the lines of its recipe. The
 * SDK's rule for GFXSRC names its targets without their folder. */
static void read_data_base(Arena *arena, const char *text, const Table *suspects, Table *converted)
{
    Texts lines = text_split(arena, text, "\n");
    const char *rule = NULL;
    FOR_EACH (line, lines) {
        if (**line != '#' && **line != '\t')
            rule = strchr(*line, ':') ? *line : NULL;
        if (**line != '\t' || !rule || !(*line)[strspn(*line, "\t ")])
            continue;
        const char *target = text_copy(arena, rule, strcspn(rule, ":"));
        const char *start = start_of(arena, target), *picture = table_get(suspects, start);
        Texts needed = text_split(arena, rule + strlen(target), ": ");
        FOR_EACH (file, needed)
            if (!picture && text_equal(path_stem(arena, *file), path_name(start)))
                picture = table_get(suspects, start_of(arena, *file));
        if (picture && !text_equal(target, picture))
            *table_slot(arena, converted, picture) = arena; /* only the key counts */
        rule = NULL;
    }
}

Table game_converts(Arena *arena, const Texts *pictures, const Texts *sources, const char *make)
{
    Table starts = {.any_case = true}, suspects = {.any_case = true}, converted = {0};
    Texts linked = make && pictures->count ? game_links(arena, sources) : (Texts){0}, words = {0};
    for (size_t i = 0; linked.count && i < pictures->count; i++)
        *table_slot(arena, &starts, start_of(arena, pictures->items[i])) = &pictures->items[i];
    const char *script =
        text_printf(arena, GAME_RULES_ONLY "=1 LC_ALL=C %s -pqk -- \"$@\"", make ? make : "");
    for (const char *const *word = (const char *[]){"sh", "-c", script, "sh", NULL}; *word; word++)
        ARRAY_PUSH(arena, &words, *word);
    FOR_EACH (file, linked) {
        const char *start = start_of(arena, *file), **picture = table_get(&starts, start);
        if (!picture)
            continue;
        *table_slot(arena, &suspects, start) = text_join(arena, *picture, "");
        /* As goals, so that pattern rules are tried. One run of a converter makes several files. */
        ARRAY_PUSH(arena, &words, *file);
        ARRAY_PUSH(arena, &words, text_join(arena, start, ".pic"));
    }
    ARRAY_PUSH(arena, &words, NULL);
    Buffer answer = {.arena = arena};
    if (suspects.count)
        process_run(words.items, &answer);
    read_data_base(arena, buffer_text(&answer), &suspects, &converted);
    return converted;
}
