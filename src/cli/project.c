/* The commands that work on a game's assets as a whole. */
#include "base/self.h"
#include "build/gather.h"
#include "build/makefile.h"
#include "build/orphans.h"
#include "cli/command.h"
#include "cli/messages.h"

#include <unistd.h>

static bool discover(Task *task, const Texts *words, Project *project)
{
    ProjectOptions *options = ARENA_NEW(&task->arena, ProjectOptions, 1);
    Texts rest;
    if (!command_project_options(task, words, options, &rest))
        return false;
    if (rest.count)
        return task_misuse(task, "there is no option %s; --help lists them", rest.items[0]);
    project_discover(task, options, project);
    return true;
}

static bool prepare(Task *task, const Texts *words)
{
    int lock = state_lock(task, true);
    if (lock < 0)
        return false;
    Project project;
    bool done = discover(task, words, &project) && command_check_project(task, &project) &&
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
    return discover(task, words, &project) && orphans_clean(task, &project);
}

static bool rules(Task *task, const Texts *words)
{
    Project project;
    const char *self = self_path(task);
    if (!self || !discover(task, words, &project) || !command_check_project(task, &project))
        return false;
    Buffer out = {.arena = &task->arena};
    fragment_write(&out, &project, self, words);
    return messages_print(task, &out);
}

static bool why(Task *task, const Texts *words)
{
    Arena *arena = &task->arena;
    Project project;
    if (!discover(task, words, &project))
        return false;
    Buffer out = {.arena = arena};
    for (size_t i = 0; i < project.nodes.count; i++) {
        const Node *node = project.nodes.items[i];
        if (node->verdict.staleness != FRESH)
            buffer_printf(&out, "%s: %s\n", node_name(node),
                          staleness_explain(arena, node->verdict));
    }
    for (size_t i = 0; !project.problems.count && i < project.orphans.count; i++) {
        const char *path = project.orphans.items[i].file.path;
        if (!table_get(&project.writers, path))
            buffer_printf(&out, "%s: will be removed, since no asset writes it any more\n", path);
    }
    if (!out.size && !project.problems.count)
        buffer_add_text(&out, project.nodes.count ? "Every asset is up to date.\n"
                                                  : "There are no assets: put a PNG in res/.\n");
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
