#include "state/includes.h"

#include "base/file.h"
#include "base/path.h"
#include "base/process.h"
#include "base/table.h"

#include <string.h>

/* WLA-DX gives one name as it is. The others give several, and escape a few characters. */
static void add_names(Arena *arena, const char *text, Texts *names)
{
    if (file_exists(text)) {
        ARRAY_PUSH(arena, names, text);
        return;
    }
    while (*(text += strspn(text, " \t"))) {
        Buffer name = {.arena = arena};
        for (; *text && *text != ' '; text++) {
            text += text_starts_with(text, "\\ ") || text_starts_with(text, "\\#") ||
                    text_starts_with(text, "$$");
            buffer_add_byte(&name, (uint8_t)*text);
        }
        ARRAY_PUSH(arena, names, buffer_text(&name));
    }
}

bool includes_list(Arena *arena, const char *command, Texts *read)
{
    Buffer rules = {.arena = arena};
    if (!process_run((const char *[]){"sh", "-c", command, NULL}, &rules))
        return false;
    char *text = text_join(arena, buffer_text(&rules), "");
    for (char *at = text; (at = strstr(at, "\\\n"));)
        at[0] = at[1] = ' ';
    Texts lines = text_split(arena, text, "\r\n");
    for (size_t i = 0; i < lines.count; i++) {
        const char *colon = strchr(lines.items[i], ':');
        if (colon && colon[1])
            add_names(arena, colon + 2, read);
    }
    return true;
}

/* Folders are kept as prefixes: "inc/", or "" for the working folder. */
static void add_folder(Arena *arena, Texts *folders, const char *folder)
{
    const char *path = path_join(arena, ".", folder);
    const char *prefix = text_equal(path, ".") ? "" : text_join(arena, path, "/");
    if (!texts_contain(folders, prefix))
        ARRAY_PUSH(arena, folders, prefix);
}

static Texts folders_in_flags(Arena *arena, Texts flags)
{
    Texts folders = {0};
    add_folder(arena, &folders, ".");
    for (size_t i = 0; i < flags.count; i++) {
        const char *flag = flags.items[i];
        if (text_starts_with(flag, "-I") && flag[2])
            add_folder(arena, &folders, flag + 2);
        else if ((text_equal(flag, "-I") || text_ends_with(flag, "-include-dir")) &&
                 i + 1 < flags.count)
            add_folder(arena, &folders, flags.items[++i]);
    }
    return folders;
}

typedef struct {
    Arena *arena;
    Table there, settled;
    Texts places;
} Finder;

static void add_place(Finder *finder, const char *folder, const char *name)
{
    Arena *arena = finder->arena;
    for (size_t length = 0;; length++) {
        length += strcspn(name + length, "/");
        const char *path = text_printf(arena, "%s%.*s", folder, (int)length, name);
        if (table_get(&finder->settled, path))
            return;
        if (!name[length] || !(table_get(&finder->there, path) || file_exists(path))) {
            *table_slot(arena, &finder->settled, path) = finder;
            ARRAY_PUSH(arena, &finder->places, path);
            return;
        }
        *table_slot(arena, &finder->there, path) = finder;
    }
}

Texts includes_other_places(Arena *arena, const char *command, Texts read)
{
    /* A file's own folder is searched too, but first, so what was found there is safe. */
    Texts folders = folders_in_flags(arena, text_split(arena, command, " |\t'\""));
    size_t given = folders.count;
    for (size_t i = 0; i < read.count; i++)
        add_folder(arena, &folders, path_folder(arena, read.items[i]));

    Finder finder = {.arena = arena};
    for (size_t i = 1; i < read.count; i++) {
        const char *path = path_join(arena, ".", read.items[i]);
        for (size_t home = 0; home < given; home++) {
            size_t length = strlen(folders.items[home]);
            if (!text_starts_with(path, folders.items[home]) || path[length] == '/')
                continue;
            for (size_t other = 0; other < folders.count; other++)
                if (other != home)
                    add_place(&finder, folders.items[other], path + length);
        }
    }
    return finder.places;
}
