#include "build/schedule.h"

#include "base/names.h"
#include "base/out.h"
#include "base/path.h"
#include "build/gather.h"
#include "build/orphans.h"

#include <string.h>

/* Half of what Linux lets one argument hold, as the whole line is if Make calls a shell. */
enum { LONGEST_COMMAND = 60000 };

typedef struct {
    Nodes nodes;
    size_t number, length;
    size_t last_reader; /* the number of the last job that listed this one as a prerequisite */
    bool named;         /* on the command line, or needed by an asset that is */
} Batch;

typedef struct {
    bool named, depended_on;
    Batch *batch; /* NULL if it is not converted in this run */
} Slot;

typedef struct {
    Arena *arena;
    Buffer *out;
    const Project *project;
    const MakeRun *run;
    const char *goals; /* between spaces; NULL if none can be a file */
    Slot *slots;       /* one per node */
    ARRAY(Batch *) batches;
} Scheduler;

static void write_names(Buffer *out, const char *const *names, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        buffer_add_byte(out, ' ');
        name_write_for_rule(out, names[i]);
    }
}

/* A goal may hold spaces, so the list cannot be split. */
static bool is_goal(const Scheduler *scheduler, const char *path)
{
    for (const char *at = scheduler->goals; at && (at = strstr(at, path)); at++)
        if (at[-1] == ' ' && at[strlen(path)] == ' ')
            return true;
    return false;
}

static void mark_named(const Scheduler *scheduler, const Node *node)
{
    if (scheduler->slots[node->index].named)
        return;
    scheduler->slots[node->index].named = true;
    for (size_t i = 0; i < node->producers.count; i++)
        mark_named(scheduler, node->producers.items[i]);
}

static bool is_due(const Scheduler *scheduler, const Node *node)
{
    return !node->blocked && (scheduler->run->everything || node->verdict.staleness != FRESH ||
                              (node->unforeseeable && !scheduler->run->dry_run));
}

static void mark(const Scheduler *scheduler, const Node *node)
{
    for (size_t i = 0; i < node->producers.count; i++)
        scheduler->slots[node->producers.items[i]->index].depended_on = true;
    for (size_t i = 0; scheduler->goals && i < node->outputs.count; i++) {
        /* A goal may name an output as settings and includes do, without ASSET_OUT. */
        const char *output = node->outputs.items[i];
        const char *named = path_join(scheduler->arena, path_folder(scheduler->arena, node->path),
                                      path_name(output));
        bool by_name = !text_equal(named, output) && is_goal(scheduler, named);
        if (by_name) {
            write_names(scheduler->out, &named, 1);
            buffer_add_byte(scheduler->out, ':');
            write_names(scheduler->out, &output, 1);
            buffer_add_text(scheduler->out, " ;|");
        } else if (!is_goal(scheduler, output)) {
            continue;
        }
        mark_named(scheduler, node);
        if (is_due(scheduler, node))
            continue;
        write_names(scheduler->out, &node->outputs.items[i], 1);
        buffer_add_text(scheduler->out, node->blocked ? ": _osa_prepare ;|" : ": ;|");
    }
}

/* Assets of one depth share a job, which spreads them over threads. One that must not wait for the
 * others, or fail with them, has its own. */
static void assign(Scheduler *scheduler, Node *node, Batch **open)
{
    Slot *slot = &scheduler->slots[node->index];
    bool alone = slot->named || node->unforeseeable ||
                 (scheduler->run->keep_going && (slot->depended_on || node->depth));
    size_t length = 1 + name_encoded_length(node->path);
    slot->batch = alone ? NULL : open[node->depth];
    if (!slot->batch || slot->batch->length + length > LONGEST_COMMAND) {
        slot->batch = ARENA_NEW(scheduler->arena, Batch, 1);
        *slot->batch = (Batch){.number = scheduler->batches.count + 1, .named = slot->named};
        ARRAY_PUSH(scheduler->arena, &scheduler->batches, slot->batch);
    }
    if (!alone)
        open[node->depth] = slot->batch;
    slot->batch->length += length;
    ARRAY_PUSH(scheduler->arena, &slot->batch->nodes, node);
}

static void write_prerequisites(const Scheduler *scheduler, const Batch *batch, const Node *node)
{
    for (size_t i = 0; i < node->producers.count; i++) {
        Batch *earlier = scheduler->slots[node->producers.items[i]->index].batch;
        if (earlier && earlier->last_reader != batch->number) {
            buffer_printf(scheduler->out, " _osa_job%zu", earlier->number);
            earlier->last_reader = batch->number;
        }
    }
    for (size_t i = 0; node->unforeseeable && i < node->inputs.count; i++)
        if (texts_contain(&scheduler->project->options->generated, node->inputs.items[i]))
            write_names(scheduler->out, &node->inputs.items[i], 1);
}

static void write_job(const Scheduler *scheduler, const Batch *batch)
{
    Buffer *out = scheduler->out;
    const Nodes *nodes = &batch->nodes;
    /* With broken settings, a picture that they name would pass for an asset: so tell of them
     * first. */
    bool waits = scheduler->project->problems.count ? !batch->named && !scheduler->run->keep_going
                                                    : orphans_exist(scheduler->project);
    buffer_printf(out, ".PHONY: _osa_job%zu|_osa_job%zu:%s", batch->number, batch->number,
                  waits ? " _osa_prepare" : "");
    for (size_t i = 0; i < nodes->count; i++)
        write_prerequisites(scheduler, batch, nodes->items[i]);
    buffer_printf(out, " ; $(call _osa_build,%zu)", scheduler->batches.count);
    for (size_t i = 0; i < nodes->count; i++) {
        buffer_add_text(out, nodes->items[i]->verdict.by_listing ? " --force " : " ");
        name_write_encoded(out, nodes->items[i]->path);
    }
    buffer_add_byte(out, '|');
    for (size_t i = 0; i < nodes->count; i++)
        write_names(out, nodes->items[i]->outputs.items, nodes->items[i]->outputs.count);
    buffer_printf(out, ": _osa_job%zu ;|_osa_gather: _osa_job%zu|", batch->number, batch->number);
}

/* Phony, so that the code that included one is built again, and fails. */
static void write_orphans(const Scheduler *scheduler)
{
    const Project *project = scheduler->project;
    Buffer names = {.arena = scheduler->arena};
    FOR_EACH (orphan, project->orphans)
        if (!table_get(&project->writers, *orphan))
            write_names(&names, orphan, 1);
    if (names.size)
        buffer_printf(scheduler->out, ".PHONY:%s|%s: _osa_prepare|", buffer_text(&names),
                      buffer_text(&names));
}

/* The outputs of broken settings are unknown, but they start as the settings file does. */
static void write_broken_goals(const Scheduler *scheduler, const char *file)
{
    const char *name = path_name(file);
    const char *start =
        out_path(scheduler->arena,
                 text_copy(scheduler->arena, file, (size_t)(name - file) + strcspn(name, ".")));
    Texts goals = text_split(scheduler->arena, scheduler->goals, " ");
    Task checking = {0};
    for (size_t i = 0; i < goals.count; i++) {
        const char *goal = goals.items[i];
        if (!text_starts_with(goal, start) || !name_check_for_make(&checking, goal) ||
            table_get(&scheduler->project->writers, goal))
            continue;
        write_names(scheduler->out, &goal, 1);
        buffer_add_text(scheduler->out, ": _osa_prepare|");
    }
    task_free(&checking);
}

static void write_modules(Buffer *out, const Nodes *nodes)
{
    buffer_add_text(out, "_osa_asset_modules :=");
    for (size_t i = 0; i < nodes->count; i++)
        if (nodes->items[i]->module[0])
            buffer_printf(out, " %s:%s", nodes->items[i]->module, nodes->items[i]->symbol);
    buffer_add_byte(out, '|');
}

void schedule_write(Buffer *out, const Project *project, const MakeRun *run)
{
    Arena *arena = out->arena;
    const Nodes *nodes = &project->nodes;
    Scheduler scheduler = {arena, out, project, run, .slots = ARENA_NEW(arena, Slot, nodes->count)};
    if (strchr(run->goals, '.'))
        scheduler.goals = text_printf(arena, " %s ", run->goals);
    Batch **open = ARENA_NEW(arena, Batch *, nodes->count);
    for (size_t i = 0; i < nodes->count; i++)
        mark(&scheduler, nodes->items[i]);
    for (size_t i = 0; i < nodes->count; i++)
        if (is_due(&scheduler, nodes->items[i]))
            assign(&scheduler, nodes->items[i], open);

    write_modules(out, nodes);
    for (size_t i = 0; i < scheduler.batches.count; i++)
        write_job(&scheduler, scheduler.batches.items[i]);
    for (size_t i = 0; scheduler.goals && i < project->problems.count; i++)
        if (project->problems.items[i].file)
            write_broken_goals(&scheduler, project->problems.items[i].file);
    if (!project->problems.count)
        write_orphans(&scheduler);
    bool prepares = project->problems.count || orphans_exist(project);
    if (prepares)
        buffer_add_text(out, "_osa_gather: _osa_prepare|");
    if (prepares || scheduler.batches.count || run->everything || !gather_is_fresh(arena, project))
        buffer_add_text(out, "_osa_converted $(_osa_gathered) $(_osa_routines): _osa_gather|");
}
