#include "build/listing.h"

#include "base/file.h"
#include "base/names.h"
#include "base/out.h"
#include "base/path.h"
#include "base/walk.h"
#include "build/game_rules.h"
#include "product/asset.h"
#include "state/state.h"

#include <fnmatch.h>
#include <string.h>

typedef struct {
    Arena *arena;
    const ProjectOptions *options;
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

static void pass_over(const Lister *lister, const char *path, const char *why)
{
    if (lister->options->explain && !lister->top)
        ARRAY_PUSH(lister->arena, &lister->listing->others,
                   (Message){text_join(lister->arena, path, ""), 0, why});
}

static bool visit(void *context, const char *path, const char *name, bool is_folder)
{
    Lister *lister = context;
    Listing *listing = lister->listing;
    if (name[0] == '.') {
        if (text_starts_with(name, FILE_DRAFT_PREFIX) && draft_is_abandoned(path))
            add(lister, &listing->drafts, path);
        return false;
    }
    /* Most files are outputs, which do not end as .png, .txt and .toml do. */
    size_t length = strlen(name);
    if (!is_folder && !lister->options->explain && !strchr("gGtT", name[length - 1]) &&
        (length < 2 || !strchr("mM", name[length - 2])))
        return false;
    const char *source = path;
    bool settings = text_ends_with(name, SETTINGS_SUFFIX);
    bool picture = text_ends_with(name, ".png") && !lister->top;
    if (settings) {
        source = text_without_end(lister->arena, path, SETTINGS_SUFFIX);
        *table_slot(lister->arena, &lister->described, source) = lister; /* only the key counts */
    }
    if (is_ignored(lister, path) || (settings && is_ignored(lister, source)))
        pass_over(lister, path, "ASSET_IGNORE lists it");
    else if (is_folder) /* but not into the ASSET_OUT of this configuration or another */
        return !lister->top &&
               !(out_folder() && file_exists(path_join(lister->arena, path, STATE_FOLDER)));
    else if (settings || text_ends_with(name, MISNAMED_SETTINGS_SUFFIX))
        add(lister, &listing->candidates, path);
    else if (picture && text_ends_with(name, PREVIEW_SUFFIX))
        pass_over(lister, path, "it is a preview");
    else if (picture)
        add(lister, &lister->pictures, path);
    else
        pass_over(lister, path,
                  "nothing uses it; any file but a PNG needs a settings file, or a scene that "
                  "names it");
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

static void add_pictures(Lister *lister)
{
    Texts plain = {0};
    FOR_EACH (path, lister->pictures)
        if (!table_get(&lister->described, *path))
            ARRAY_PUSH(lister->arena, &plain, *path);
    Table own =
        game_converts(lister->arena, &plain, &lister->options->sources, lister->options->make);
    FOR_EACH (path, plain) {
        if (table_get(&own, *path))
            pass_over(lister, *path, "a rule of the game's converts it");
        else
            ARRAY_PUSH(lister->arena, &lister->listing->candidates, *path);
    }
}

/* The game's folder may be among the folders, and a generated picture may be there already. */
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
    Lister lister = {&task->arena,
                     options,
                     listing,
                     shell_patterns(&task->arena, &options->ignored),
                     .described.any_case = true,
                     .top = true};
    bool done = walk_folder(task, ".", visit, &lister);
    lister.top = false;
    FOR_EACH (folder, options->folders)
        done = check_folder(task, options, *folder) && done;
    done = walk_folders(task, &options->folders, visit, &lister) && done;
    for (size_t i = 0; i < options->generated.count; i++) {
        const char *path = options->generated.items[i];
        if (text_ends_with(path, SETTINGS_SUFFIX))
            done = task_refuse(task, path,
                               "settings are read before any rule runs, so they cannot be in "
                               "ASSET_GENERATED; write this file before you call make");
        else if (listing_is_in_folders(options, path))
            visit(&lister, path, path_name(path), false);
    }
    add_pictures(&lister);
    sort_once_each(&listing->candidates);
    return done;
}
