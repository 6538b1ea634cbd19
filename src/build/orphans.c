#include "build/orphans.h"

#include "base/names.h"
#include "base/out.h"
#include "base/path.h"
#include "base/walk.h"
#include "build/game_rules.h"
#include "state/commit.h"
#include "state/seal.h"

#include <unistd.h>

/* In these tables only the keys count. */
typedef struct {
    Arena *arena;
    Project *project;
    bool cleaning;
    Table listed;
    bool knows_readers;
    Table read, linked; /* by assets, and by the game's own assembly */
} Finder;

static void add_source(const Finder *finder, Table *table, const char *name)
{
    const char *path = out_folder() && !file_exists(name) ? out_path(finder->arena, name) : name;
    *table_slot(finder->arena, table, name) = table;
    *table_slot(finder->arena, table, path) = table;
}

/* A picture that an asset wrote is no source by merely lying there. */
static void find_readers(Finder *finder)
{
    const Project *project = finder->project;
    finder->knows_readers = finder->read.any_case = finder->linked.any_case = true;
    FOR_EACH (node, project->nodes)
        FOR_EACH (input, (*node)->inputs)
            if (!text_equal(*input, (*node)->path))
                add_source(finder, &finder->read, *input);
    FOR_EACH (path, project->listing.candidates)
        if (text_ends_with(*path, SETTINGS_SUFFIX))
            add_source(finder, &finder->read,
                       text_without_end(finder->arena, *path, SETTINGS_SUFFIX));
    Texts linked = game_links(finder->arena, &project->options->sources);
    FOR_EACH (path, linked)
        add_source(finder, &finder->linked, *path);
}

/* `owner` is the path of the asset that wrote the file, and `node` that asset if it still loads. */
static bool is_source(Finder *finder, const char *path, const char *owner, const Node *node)
{
    if (!finder->knows_readers)
        find_readers(finder);
    /* Settings that are broken now may well ask for it again. */
    if (table_get(&finder->read, path))
        return node || !finder->project->problems.count || !file_exists(owner);
    /* While its source is there, a rule of the game's may be about to make it. */
    return table_get(&finder->linked, path) && !file_exists(owner) &&
           !file_exists(text_without_end(finder->arena, owner, SETTINGS_SUFFIX));
}

/* The asset that writes the file now can tell that it is ours only by its own record or seal. */
static bool is_handed_on(const Finder *finder, const char *path, const Node *from, const Node *to)
{
    if (finder->cleaning || !texts_contain(&to->outputs, path))
        return false;
    if (from == to || to->verdict.staleness == FRESH)
        return true;
    LoggedFiles sealed = seal_read(finder->arena, to->outputs.items[0]);
    return commit_is_ours(&sealed, path);
}

static void add(Finder *finder, LoggedFiles files, const char *owner, const Node *node)
{
    Project *project = finder->project;
    FOR_EACH (file, files) {
        const Node *writer = table_get(&project->writers, file->path);
        if ((writer && is_handed_on(finder, file->path, node, writer)) ||
            table_get(&finder->listed, file->path) || !logged_file_is_intact(file))
            continue;
        *table_slot(finder->arena, &finder->listed, file->path) = finder;
        bool stays = !writer && is_source(finder, file->path, owner, node);
        ARRAY_PUSH(finder->arena, stays ? &project->adopted : &project->orphans, file->path);
    }
}

/* The seal comes first, since it lists its bearer last, and that must be the last to leave. */
static void add_record(Finder *finder, const Record *record, const Node *node)
{
    add(finder, seal_read(finder->arena, record->outputs.items[0].path), record->path, node);
    add(finder, record->outputs, record->path, node);
}

static const Node **nodes_by_record(Arena *arena, const Project *project)
{
    const Node **nodes = ARENA_NEW(arena, const Node *, project->log.entries.count);
    FOR_EACH (node, project->nodes)
        if ((*node)->record)
            nodes[(*node)->record - project->records] = *node;
    return nodes;
}

static void find(Finder *finder)
{
    Project *project = finder->project;
    const Node **nodes = nodes_by_record(finder->arena, project);
    project->orphans = project->adopted = (Texts){0};
    for (size_t i = 0; i < project->log.entries.count; i++) {
        project->has_dead_records |= !nodes[i];
        if (finder->cleaning || !nodes[i] || !staleness_keeps_plan(nodes[i]->verdict.staleness))
            add_record(finder, &project->records[i], nodes[i]);
    }
    FOR_EACH (node, project->nodes)
        if (finder->cleaning || !(*node)->record)
            add(finder, seal_read(finder->arena, (*node)->outputs.items[0]), (*node)->path, *node);
}

void orphans_find(Arena *arena, Project *project)
{
    find(&(Finder){arena, project});
}

bool orphans_exist(const Project *project)
{
    return project->orphans.count || project->adopted.count || project->has_dead_records ||
           project->listing.drafts.count;
}

static bool remove_orphans(Task *task, const Project *project)
{
    FOR_EACH (path, project->adopted)
        task_warn(task, *path,
                  "no asset writes this file any more, but it is still read; it is now a source, "
                  "so keep it with the others");
    FOR_EACH (path, project->orphans)
        if (!file_remove(task, *path))
            return false;
    FOR_EACH (path, project->listing.drafts)
        if (!file_remove(task, *path))
            return false;
    return true;
}

bool orphans_prune(Task *task, const Project *project)
{
    Log live = {0};
    const Node **nodes = nodes_by_record(&task->arena, project);
    for (size_t i = 0; i < project->log.entries.count; i++)
        if (nodes[i])
            ARRAY_PUSH(&task->arena, &live.entries, project->log.entries.items[i]);
    return remove_orphans(task, project) &&
           (!project->has_dead_records || log_rewrite(task, &live));
}

/* Release 0.1.0 kept edited outputs in replaced/. */
static bool empty_state(void *context, const char *path, const char *name, bool is_folder)
{
    (void)is_folder;
    if (!text_equal(name, "replaced") && !text_equal(name, ".gitignore"))
        file_remove(context, path);
    return false;
}

/* Leaves nothing of ASSET_OUT but the files that are not ours, and their folders. */
static bool tidy_out(void *context, const char *path, const char *name, bool is_folder)
{
    struct stat status;
    if (text_starts_with(name, FILE_DRAFT_PREFIX) && draft_is_abandoned(path))
        unlink(path);
    else if (is_folder && name[0] != '.' && lstat(path, &status) == 0 && S_ISDIR(status.st_mode) &&
             walk_folder(context, path, tidy_out, context))
        rmdir(path);
    return false;
}

bool orphans_clean(Task *task, Project *project)
{
    Arena *arena = &task->arena;
    Finder finder = {arena, project, .cleaning = true};
    find(&finder);
    /* What commands wrote, and the outputs of settings that cannot be read. */
    FOR_EACH (path, project->listing.candidates) {
        const char *source = text_without_end(arena, *path, SETTINGS_SUFFIX);
        const char *start = out_path(arena, path_without_extension(arena, source));
        add(&finder, seal_read(arena, text_join(arena, start, ".inc")), *path, NULL);
        add(&finder, seal_read(arena, text_join(arena, start, PREVIEW_SUFFIX)), *path, NULL);
    }
    add(&finder, seal_read(arena, out_path(arena, REPORT_FILE)), ".", NULL);
    const char *state = state_path(arena, "");
    if (!remove_orphans(task, project) ||
        !(file_exists(state_path(arena, "replaced")) ? walk_folder(task, state, empty_state, task)
                                                     : file_remove(task, state)))
        return false;
    /* A folder that holds the game is not ours to tidy. */
    const char *out = out_folder();
    if (out && !text_ends_with(path_relative(arena, ".", out), ".."))
        tidy_out(task, out, "", true);
    return task->status == STATUS_DONE;
}
