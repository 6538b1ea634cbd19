/* The commands that work on a game's assets as a whole. */
#include "base/self.h"
#include "build/discover.h"
#include "build/gather.h"
#include "build/makefile.h"
#include "build/orphans.h"
#include "cli/command.h"
#include "cli/messages.h"

#include <unistd.h>

static bool discover(Task *task, const Texts *words, bool explain, Project *project)
{
    ProjectOptions *options = ARENA_NEW(&task->arena, ProjectOptions, 1);
    Texts rest;
    if (!command_project_options(task, words, options, &rest))
        return false;
    if (rest.count)
        return task_misuse(task, "there is no option %s; --help lists them", rest.items[0]);
    options->explain = explain;
    project_discover(task, options, project);
    return true;
}

static bool prepare(Task *task, const Texts *words)
{
    int lock = state_lock(task, true);
    if (lock < 0)
        return false;
    Project project;
    bool done = discover(task, words, false, &project) && command_check_project(task, &project) &&
                orphans_prune(task, &project);
    close(lock);
    return done;
}

static bool gather(Task *task, const Texts *words)
{
    return words->count ? task_misuse(task, "gather takes no options") : gather_write(task);
}

static bool clean(Task *task, const Texts *words)
{
    Project project;
    return discover(task, words, false, &project) && orphans_clean(task, &project);
}

static bool rules(Task *task, const Texts *words)
{
    Project project;
    const char *self = self_path(task);
    if (!self || !discover(task, words, false, &project) || !command_check_project(task, &project))
        return false;
    Buffer out = {.arena = &task->arena};
    makefile_write(&out, &project, self, words);
    return messages_print(task, &out);
}

static void explain_others(Buffer *out, Project *project)
{
    Arena *arena = out->arena;
    Table readers = {.any_case = true}, assets = {.any_case = true};
    FOR_EACH (node, project->nodes) {
        *table_slot(arena, &assets, (*node)->path) = *node;
        *table_slot(arena, &assets, node_name(*node)) = *node;
        FOR_EACH (input, (*node)->inputs)
            *table_slot(arena, &readers, *input) = *node;
    }
    FOR_EACH (orphan, project->orphans)
        *table_slot(arena, &assets, *orphan) = out; /* only the key counts */
    FOR_EACH (path, project->listing.candidates)
        if (listing_is_in_folders(project->options, *path) && !table_get(&readers, *path))
            ARRAY_PUSH(arena, &project->listing.others,
                       (Message){*path, 0, "it names no tool or table of ours"});
    Texts lines = {0};
    FOR_EACH (file, project->listing.others)
        if (!table_get(&readers, file->file) && !table_get(&assets, file->file) &&
            !table_get(&project->writers, file->file))
            ARRAY_PUSH(arena, &lines,
                       text_printf(arena, "%s: no asset, since %s\n", file->file, file->text));
    FOR_EACH (path, project->listing.candidates) {
        const Node *reader = table_get(&readers, *path);
        if (reader && !table_get(&assets, *path))
            ARRAY_PUSH(arena, &lines,
                       text_printf(arena, "%s: no asset by itself, since it is part of %s\n",
                                   text_without_end(arena, *path, SETTINGS_SUFFIX),
                                   node_name(reader)));
    }
    texts_sort(&lines);
    FOR_EACH (line, lines)
        buffer_add_text(out, *line);
}

static bool why(Task *task, const Texts *words)
{
    Arena *arena = &task->arena;
    Project project;
    if (!discover(task, words, true, &project))
        return false;
    Buffer out = {.arena = arena};
    for (size_t i = 0; i < project.nodes.count; i++) {
        const Node *node = project.nodes.items[i];
        if (node->verdict.staleness != FRESH)
            buffer_printf(&out, "%s: %s\n", node_name(node),
                          staleness_explain(arena, node->verdict));
    }
    FOR_EACH (path, project.orphans)
        if (!table_get(&project.writers, *path))
            buffer_printf(&out, "%s: will be removed, since no asset writes it any more\n", *path);
    if (!out.size && !project.problems.count)
        buffer_add_text(&out, project.nodes.count ? "Every asset is up to date.\n"
                                                  : "There are no assets: put a PNG in res/.\n");
    if (!project.problems.count)
        explain_others(&out, &project);
    return messages_print(task, &out) && command_check_project(task, &project);
}

#define WHERE "[--dirs=FOLDERS] [--ignore=PATTERNS]"

const Command COMMAND_RULES = {"rules", WHERE, "Print the Make rules of every asset", false, rules};
const Command COMMAND_WHY = {"why", WHERE, "Say why each stale asset is stale", false, why};
const Command COMMAND_CLEAN = {"clean", WHERE, "Remove every generated file", false, clean};
const Command COMMAND_PREPARE = {"prepare", WHERE,
                                 "Check the settings, and remove the outputs of removed assets",
                                 true, prepare};
const Command COMMAND_GATHER = {"gather", "", "List every asset's data in one file", true, gather};
