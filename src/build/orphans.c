#include "build/orphans.h"

#include "base/names.h"
#include "base/path.h"
#include "base/walk.h"
#include "formats/picture.h"
#include "glue/banner.h"
#include "product/asset.h"
#include "state/commit.h"

#include <string.h>

typedef struct {
    Arena *arena;
    const Project *project;
    Table settled; /* files that are kept, or listed already */
    Orphans files;
} Finder;

/* An input named as its reader's own outputs are is the artist's, whoever first wrote it. In a
 * scene, the reader is the member whose settings file came last among the inputs. */
static void keep_own_inputs(Finder *finder, const Node *node)
{
    Arena *arena = finder->arena;
    const char *reader = node_name(node);
    for (size_t i = 1; i < node->inputs.count; i++) {
        const char *path = node->inputs.items[i];
        if (text_equal(path, node->path))
            continue;
        if (text_ends_with(path, SETTINGS_SUFFIX))
            reader = text_without_end(arena, path, SETTINGS_SUFFIX);
        else if (text_equal(path_without_extension(arena, path),
                            path_without_extension(arena, reader)))
            *table_slot(arena, &finder->settled, path) = arena; /* only the key counts */
    }
}

static Finder finder_new(Arena *arena, const Project *project)
{
    Finder finder = {.arena = arena, .project = project};
    for (size_t i = 0; i < project->nodes.count; i++)
        keep_own_inputs(&finder, project->nodes.items[i]);
    return finder;
}

static void add(Finder *finder, const LoggedFile *file, bool stray)
{
    void **slot = table_slot(finder->arena, &finder->settled, file->path);
    if (!*slot && file_exists(file->path))
        ARRAY_PUSH(finder->arena, &finder->files, (Orphan){*file, stray});
    *slot = finder;
}

/* The header leaves last: until then it tells which files are ours. */
static void add_unwritten(Finder *finder, const Record *record, const Node *node)
{
    for (size_t i = record->outputs.count; i-- > 0;) {
        const LoggedFile *file = &record->outputs.items[i];
        const Node *writer = table_get(&finder->project->writers, file->path);
        /* An asset that takes a file over cannot know that someone had changed it. */
        bool changed_heirloom = writer && writer != node && writer->verdict.staleness != FRESH &&
                                file_stamp(file->path) != file->stamp;
        if (!writer || changed_heirloom)
            add(finder, file, false);
    }
}

static void add_claims(Finder *finder, const char *header, bool even_with_source)
{
    Banner banner;
    if (table_get(&finder->settled, header) || !banner_read(finder->arena, header, &banner) ||
        !banner.source)
        return;
    bool stray = !file_exists(banner.source);
    LoggedFiles claims =
        stray || even_with_source ? commit_claims(finder->arena, header) : (LoggedFiles){0};
    for (size_t i = 0; i < claims.count; i++)
        if (even_with_source || !table_get(&finder->project->writers, claims.items[i].path))
            add(finder, &claims.items[i], stray);
}

static const Node **nodes_by_record(Arena *arena, const Project *project)
{
    const Node **nodes = ARENA_NEW(arena, const Node *, project->log.entries.count);
    for (size_t i = 0; i < project->nodes.count; i++) {
        const Node *node = project->nodes.items[i];
        if (node->record)
            nodes[node->record - project->records] = node;
    }
    return nodes;
}

void orphans_find(Arena *arena, Project *project)
{
    Finder finder = finder_new(arena, project);
    const Node **nodes = nodes_by_record(arena, project);
    for (size_t i = 0; i < project->log.entries.count; i++) {
        project->has_dead_records |= !nodes[i];
        if (!nodes[i] || !staleness_keeps_plan(nodes[i]->verdict.staleness))
            add_unwritten(&finder, &project->records[i], nodes[i]);
    }
    const Texts *headers = &project->listing.headers;
    for (size_t i = 0; i < headers->count; i++)
        if (!table_get(&project->writers, headers->items[i]))
            add_claims(&finder, headers->items[i], false);
    project->orphans = finder.files;
    for (size_t i = 0; i < finder.files.count; i++)
        *table_slot(arena, &project->leaving, finder.files.items[i].file.path) = project;
}

bool orphans_exist(const Project *project)
{
    return project->orphans.count || project->has_dead_records || project->listing.drafts.count;
}

static bool take_away(Task *task, const Orphan *orphan)
{
    if (!orphan->stray)
        return commit_retire(task, &orphan->file);
    return commit_put_away(task, orphan->file.path,
                           "the source of this output is gone, and ASSET_IGNORE does not list its "
                           "header");
}

static bool remove_all(Task *task, const Orphans *files, const Texts *drafts)
{
    for (size_t i = 0; i < files->count; i++)
        if (!take_away(task, &files->items[i]))
            return false;
    for (size_t i = 0; i < drafts->count; i++)
        if (!file_remove(task, drafts->items[i]))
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
    return remove_all(task, &project->orphans, &project->listing.drafts) &&
           (!project->has_dead_records || log_rewrite(task, &live));
}

static bool remove_unless_precious(void *context, const char *path, const char *name,
                                   bool is_folder)
{
    (void)is_folder;
    if (!text_equal(path, STATE_REPLACED) && !text_equal(name, ".gitignore"))
        file_remove(context, path);
    return false;
}

static bool remove_state(Task *task)
{
    if (!file_exists(STATE_REPLACED))
        return file_remove(task, STATE_FOLDER);
    return walk_folder(task, STATE_FOLDER, remove_unless_precious, task) &&
           task->status == STATUS_DONE;
}

static void add_if_marked(Finder *finder, const char *path)
{
    if (banner_marks(path))
        add(finder, &(LoggedFile){.path = path}, false);
}

bool orphans_clean(Task *task, const Project *project)
{
    Finder finder = finder_new(&task->arena, project);
    const Listing *listing = &project->listing;
    for (size_t i = 0; i < project->log.entries.count; i++)
        for (size_t output = project->records[i].outputs.count; output-- > 0;)
            add(&finder, &project->records[i].outputs.items[output], false);
    for (size_t i = 0; i < listing->headers.count; i++)
        add_claims(&finder, listing->headers.items[i], true);
    for (size_t i = 0; i < listing->previews.count; i++)
        add_if_marked(&finder, listing->previews.items[i]);
    for (size_t i = 0; i < project->nodes.count; i++)
        if (picture_has_extension(project->nodes.items[i]->outputs.items[0]))
            add_if_marked(&finder, project->nodes.items[i]->outputs.items[0]);
    add_if_marked(&finder, REPORT_FILE);
    return remove_all(task, &finder.files, &listing->drafts) && remove_state(task);
}
