/* `report`: converts every asset again, in memory, and writes what came of it as one web page. */
#include "report/report.h"
#include "base/out.h"
#include "build/discover.h"
#include "build/orphans.h"
#include "cli/command.h"
#include "cli/messages.h"
#include "formats/picture.h"
#include "kinds/list.h"
#include "state/commit.h"

typedef struct {
    const Project *project;
    Cpu cpu; /* of one asset */
    ReportCard *cards;
    Arena arenas[CPU_MOST_THREADS];
} Job;

static void make_card(void *context, size_t index, unsigned worker)
{
    Job *job = context;
    const Node *node = job->project->nodes.items[index];
    Task task = {.cpu = job->cpu};
    ReportAsset shown = {.path = node_name(node)};
    FOR_EACH (input, node->inputs)
        if (picture_has_extension(*input))
            ARRAY_PUSH(&task.arena, &shown.pictures, *input);
    shown.refused = !asset_load(&task, KINDS, node->path, &shown.asset) ||
                    !asset_convert(&task, &shown.asset, &shown.product);
    job->cards[index] = report_card(&job->arenas[worker], &task, &shown);
    task_free(&task);
}

static bool read_rom_option(Task *task, const Texts *words, Report *report)
{
    for (size_t i = 0; i < words->count; i++)
        if (!(report->rom = command_option(words->items[i], "--rom")))
            return task_misuse(task, "report takes --rom=FILE, not `%s`", words->items[i]);
    struct stat status;
    if (stat(report->rom, &status) == 0)
        report->rom_size = (size_t)status.st_size;
    return true;
}

/* The page has the errors in full. */
static bool conclude(Task *task, const char *path, const Report *report)
{
    size_t errors = report->problem_count;
    const char *first = errors ? report->problems[0].file : NULL;
    for (size_t i = 0; i < report->card_count; i++)
        if (report->cards[i].refused && errors++ == 0)
            first = report->cards[i].path;
    if (errors)
        return task_refuse(task, path, "written, and shows %zu error%s %s", errors,
                           errors == 1 ? ", in" : "s, the first in", first ? first : "the project");
    messages_show_summary(path, text_printf(&task->arena, "%zu asset%s", report->card_count,
                                            report->card_count == 1 ? "" : "s"));
    return true;
}

static bool run_report(Task *task, const Texts *words)
{
    Arena *arena = &task->arena;
    ProjectOptions options;
    Texts rest;
    Report report = {.rom = "game.sfc"};
    if (!command_project_options(task, words, &options, &rest) ||
        !read_rom_option(task, &rest, &report))
        return false;
    Project project;
    project_discover(task, &options, &project);

    size_t count = project.nodes.count;
    Job job = {&project, .cpu = {.threads = 1, .vector = task->cpu.vector},
               .cards = ARENA_NEW(arena, ReportCard, count)};
    cpu_for_each(task->cpu.threads, count, make_card, &job);
    for (size_t i = 0; i < COUNT_OF(job.arenas); i++)
        arena_adopt(arena, &job.arenas[i]);

    report.cards = job.cards;
    report.card_count = count;
    report.problems = project.problems.items;
    report.problem_count = project.problems.count;
    Buffer page = {.arena = arena};
    report_write(&page, &report);
    const char *path = out_path(arena, REPORT_FILE);
    return commit_generated(task, path, &(Bytes){page.data, page.size}) &&
           conclude(task, path, &report);
}

const Command COMMAND_REPORT = {.name = "report",
                                .arguments = "[--rom=FILE]",
                                .summary = "Show every asset and the ROM's use in " REPORT_FILE,
                                .run = run_report};
