#include "build/discover.h"

#include "base/out.h"
#include "build/graph.h"
#include "build/orphans.h"

#include <stdalign.h>

/* Below this many assets, starting a thread costs more than it saves. */
enum { ASSETS_PER_THREAD = 32, RECORDS_PER_STEP = 16 };

typedef struct {
    Node node;
    bool ours;
    const Message *problem;
} Candidate;

typedef struct {
    Task *task;
    Project *project;
    Environment environment;
    Task listing;
    Verdict *verdicts; /* one per record */
    ARRAY(Candidate *) unknown;
    struct {
        alignas(64) Arena arena; /* a cache line each */
    } workers[CPU_MOST_THREADS];
} Survey;

static unsigned threads_for(const Task *task, size_t assets)
{
    return (unsigned)MIN(task->cpu.threads, 1 + assets / ASSETS_PER_THREAD);
}

static void judge(void *context, size_t step, unsigned worker)
{
    Survey *survey = context;
    Project *project = survey->project;
    size_t end = MIN((step + 1) * RECORDS_PER_STEP, project->log.entries.count);
    for (size_t i = step * RECORDS_PER_STEP; i < end; i++) {
        project->records[i] =
            log_unpack(&survey->workers[worker].arena, project->log.entries.items[i]);
        survey->verdicts[i] = staleness_of(&project->records[i], &survey->environment);
    }
}

/* The folders are listed on one thread while the others look at the files that the log names. */
static void look(void *context, size_t step, unsigned worker)
{
    (void)worker;
    Survey *survey = context;
    Project *project = survey->project;
    Task *task = survey->task;
    if (step == 1) {
        listing_read(&survey->listing, project->options, &project->listing);
        return;
    }
    project->log = log_read(&task->arena);
    size_t records = project->log.entries.count;
    project->records = ARENA_RAW(&task->arena, Record, records);
    survey->verdicts = ARENA_RAW(&task->arena, Verdict, records);
    survey->environment = staleness_environment(task, &project->log);
    cpu_for_each(threads_for(task, records), 1 + records / RECORDS_PER_STEP, judge, survey);
}

static void load(void *context, size_t index, unsigned worker)
{
    Survey *survey = context;
    Candidate *candidate = survey->unknown.items[index];
    Arena *kept = &survey->workers[worker].arena;
    Task task = {0};
    candidate->ours =
        node_load(&task, kept, &candidate->node,
                  listing_is_in_folders(survey->project->options, candidate->node.path));
    if (task.status != STATUS_DONE)
        candidate->problem = message_keep(kept, &task.error);
    task_free(&task);
}

/* A member's settings file may have appeared under other capitals than its scene looked for. */
static void notice_new_settings(Arena *arena, Survey *survey)
{
    const Project *project = survey->project;
    Table unlogged = {.any_case = true};
    FOR_EACH (path, project->listing.candidates)
        if (!log_find(&project->log, *path))
            *table_slot(arena, &unlogged, *path) = survey; /* only the key counts */
    for (size_t i = 0; unlogged.count && i < project->log.entries.count; i++)
        FOR_EACH (input, project->records[i].inputs)
            if (input->stamp == STAMP_MISSING && text_ends_with(input->path, SETTINGS_SUFFIX) &&
                table_get(&unlogged, input->path) &&
                logged_file_find(&project->records[i].inputs, input->path) == input)
                survey->verdicts[i] = (Verdict){INPUT_CHANGED, input->path, true};
}

static Candidate *read_candidates(Task *task, Survey *survey)
{
    notice_new_settings(&task->arena, survey);
    const Project *project = survey->project;
    const Texts *paths = &project->listing.candidates;
    Candidate *candidates = ARENA_NEW(&task->arena, Candidate, paths->count);
    for (size_t i = 0; i < paths->count; i++) {
        Node *node = &candidates[i].node;
        const LogEntry *entry = log_find(&project->log, paths->items[i]);
        node->path = paths->items[i];
        node->record = entry ? &project->records[entry->index] : NULL;
        node->verdict = entry ? survey->verdicts[entry->index] : staleness_of(NULL, NULL);
        candidates[i].ours = staleness_keeps_plan(node->verdict.staleness);
        if (candidates[i].ours)
            node_recall(&task->arena, node);
        else
            ARRAY_PUSH(&task->arena, &survey->unknown, &candidates[i]);
    }
    cpu_for_each(threads_for(task, survey->unknown.count), survey->unknown.count, load, survey);
    return candidates;
}

/* A picture that another asset reads or writes, or the settings of a scene's member. */
static Table parts_of_others(Arena *arena, Candidate *candidates, size_t count)
{
    Table parts = {.any_case = true};
    for (Candidate *candidate = candidates; candidate < candidates + count; candidate++) {
        const Node *node = &candidate->node;
        for (size_t i = 0; candidate->ours && i < node->inputs.count; i++)
            if (!text_equal(node->inputs.items[i], node->path))
                *table_slot(arena, &parts, node->inputs.items[i]) = candidate;
        if (candidate->ours && text_ends_with(node->outputs.items[0], ".png"))
            *table_slot(arena, &parts, node->outputs.items[0]) = candidate;
    }
    return parts;
}

static void choose_nodes(Arena *arena, Project *project, Candidate *candidates)
{
    size_t count = project->listing.candidates.count;
    Table parts = parts_of_others(arena, candidates, count);
    for (Candidate *candidate = candidates; candidate < candidates + count; candidate++) {
        Node *node = &candidate->node;
        if (!node->standalone && table_get(&parts, node->path))
            continue;
        if (candidate->problem)
            project_complain(arena, project, *candidate->problem);
        else if (candidate->ours)
            ARRAY_PUSH(arena, &project->nodes, node);
    }
}

/* A picture that a removed asset wrote is about to go, and so is no asset. */
static bool drop_orphans(Arena *arena, Project *project)
{
    Table orphans = {0};
    FOR_EACH (orphan, project->orphans)
        *table_slot(arena, &orphans, *orphan) = project; /* only the key counts */
    Nodes *nodes = &project->nodes;
    size_t count = nodes->count;
    nodes->count = 0;
    for (size_t i = 0; i < count; i++)
        if (!table_get(&orphans, nodes->items[i]->path))
            nodes->items[nodes->count++] = nodes->items[i];
    return nodes->count < count;
}

void project_discover(Task *task, const ProjectOptions *options, Project *project)
{
    Arena *arena = &task->arena;
    *project = (Project){options, out_folder()};
    Survey survey = {task, project};
    cpu_for_each(task->cpu.threads, 2, look, &survey);
    if (survey.listing.status != STATUS_DONE)
        project_complain(arena, project, survey.listing.error);
    choose_nodes(arena, project, read_candidates(task, &survey));
    arena_adopt(arena, &survey.listing.arena);
    for (size_t i = 0; i < CPU_MOST_THREADS; i++)
        arena_adopt(arena, &survey.workers[i].arena);

    do {
        graph_find_writers(arena, project);
        if (!project->problems.count)
            orphans_find(arena, project);
    } while (drop_orphans(arena, project));
    graph_link(arena, project);
}
