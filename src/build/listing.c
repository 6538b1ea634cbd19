#include "build/listing.h"

#include "base/file.h"
#include "base/names.h"
#include "base/path.h"
#include "base/table.h"
#include "base/walk.h"
#include "build/incbins.h"
#include "product/asset.h"

#include <fnmatch.h>
#include <string.h>

typedef struct {
    Arena *arena;
    Listing *listing;
    Texts patterns, pictures;
    Table described; /* the source that each settings file is named for */
    bool top;        /* in the game's own folder, where only settings files are assets */
} Lister;

static bool is_ignored(const Lister *lister, const char *path)
{
    for (size_t i = 0; i < lister->patterns.count; i++)
        if (fnmatch(lister->patterns.items[i], path, 0) == 0 ||
            fnmatch(lister->patterns.items[i], path_name(path), 0) == 0)
            return true;
    return false;
}

static void add(const Lister *lister, Texts *list, const char *path)
{
    ARRAY_PUSH(lister->arena, list, text_copy(lister->arena, path, strlen(path)));
}

static void add_settings(Lister *lister, const char *path)
{
    char *source = text_without_end(lister->arena, path, SETTINGS_SUFFIX);
    *table_slot(lister->arena, &lister->described, source) = source;
    if (!is_ignored(lister, path) && !is_ignored(lister, source))
        add(lister, &lister->listing->candidates, path);
}

static bool visit(void *context, const char *path, const char *name, bool is_folder)
{
    Lister *lister = context;
    Listing *listing = lister->listing;
    const char *extension = strrchr(name, '.');
    if (name[0] == '.') {
        if (text_starts_with(name, FILE_DRAFT_PREFIX) && draft_is_abandoned(path))
            add(lister, &listing->drafts, path);
        return false;
    }
    if (is_folder)
        return !lister->top && !is_ignored(lister, path);
    if (!extension)
        return false;
    if ((text_equal(extension, ".inc") || text_equal(extension, ".h")) && !is_ignored(lister, path))
        add(lister, &listing->headers, path);
    else if (text_ends_with(extension, SETTINGS_SUFFIX))
        add_settings(lister, path);
    else if (text_ends_with(extension, ".png") && text_ends_with(name, PREVIEW_SUFFIX))
        add(lister, &listing->previews, path);
    else if (text_ends_with(extension, ".png") && !lister->top && !is_ignored(lister, path))
        add(lister, &lister->pictures, path);
    else if (text_ends_with(extension, ".txt") && text_ends_with(name, MISNAMED_SETTINGS_SUFFIX) &&
             !is_ignored(lister, path))
        add(lister, &listing->candidates, path);
    return false;
}

static bool is_inside(const char *folder, const char *path)
{
    return text_equal(folder, ".") ||
           (text_starts_with(path, folder) && path[strlen(folder)] == '/');
}

bool listing_is_in_folders(const ProjectOptions *options, const char *path)
{
    for (size_t i = 0; i < options->folders.count; i++)
        if (is_inside(options->folders.items[i], path))
            return true;
    return false;
}

static bool check_folder(Task *task, const ProjectOptions *options, const char *folder)
{
    for (size_t i = 0; i < options->generated.count; i++)
        if (is_inside(folder, options->generated.items[i]))
            return true;
    return text_equal(folder, DEFAULT_ASSET_FOLDER) || file_exists(folder) ||
           task_refuse(task, folder, "no such folder; make it, or correct ASSET_DIRS");
}

/* Make's users write % for what the shell calls *. */
static Texts shell_patterns(Arena *arena, const Texts *patterns)
{
    Texts all = {0};
    for (size_t i = 0; i < patterns->count; i++) {
        char *pattern = text_join(arena, patterns->items[i], "");
        for (char *at = pattern; (at = strchr(at, '%'));)
            *at = '*';
        ARRAY_PUSH(arena, &all, patterns->items[i]);
        ARRAY_PUSH(arena, &all, pattern);
    }
    return all;
}

static void add_pictures(Lister *lister, const Texts *sources)
{
    Table claimed = lister->pictures.count ? incbins_read(lister->arena, sources) : (Table){0};
    for (size_t i = 0; i < lister->pictures.count; i++) {
        const char *path = lister->pictures.items[i];
        if (!table_get(&lister->described, path) && !incbins_claim(lister->arena, &claimed, path))
            ARRAY_PUSH(lister->arena, &lister->listing->candidates, path);
    }
}

/* Folders may overlap, and a generated picture may be there already. */
static void sort_once_each(Texts *paths)
{
    texts_sort(paths);
    size_t kept = 0;
    for (size_t i = 0; i < paths->count; i++)
        if (!kept || !text_equal(paths->items[kept - 1], paths->items[i]))
            paths->items[kept++] = paths->items[i];
    paths->count = kept;
}

bool listing_read(Task *task, const ProjectOptions *options, Listing *listing)
{
    *listing = (Listing){0};
    Lister lister = {&task->arena, listing, shell_patterns(&task->arena, &options->ignored),
                     .top = true};
    bool done = walk_folder(task, ".", visit, &lister);
    lister.top = false;
    for (size_t i = 0; i < options->folders.count; i++) {
        const char *folder = options->folders.items[i];
        if (!check_folder(task, options, folder) || !walk_folder(task, folder, visit, &lister))
            done = false;
    }
    for (size_t i = 0; i < options->generated.count; i++) {
        const char *path = options->generated.items[i];
        if (text_ends_with(path, SETTINGS_SUFFIX))
            done = task_refuse(task, path,
                               "settings are read before any rule runs, so they cannot be in "
                               "ASSET_GENERATED; write this file before you call make");
        else if (listing_is_in_folders(options, path))
            visit(&lister, path, path_name(path), false);
    }
    add_pictures(&lister, &options->sources);
    sort_once_each(&listing->candidates);
    return done;
}
