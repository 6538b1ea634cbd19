/* `build`: the recipe of a job. Converts those of its assets that are stale, several at a time. */
#include "base/names.h"
#include "base/table.h"
#include "base/text.h"
#include "build/job.h"
#include "cli/command.h"
#include "cli/messages.h"

#include <pthread.h>
#include <stdlib.h>

typedef struct {
    Job job;
    Texts paths;
    Cpu cpu; /* for each asset */
    bool quiet;
    Status statuses[CPU_MOST_THREADS];
    pthread_mutex_t lock; /* of the next two */
    Arena *arena;
    Table errors; /* those shown so far */
} Build;

/* A fault in a base scene's member stops every scene on that base, in the same words. */
static bool is_new_error(Build *build, const Message *error)
{
    pthread_mutex_lock(&build->lock);
    void **shown = table_slot(build->arena, &build->errors,
                              text_printf(build->arena, "%s:%u:%s", error->file ? error->file : "",
                                          error->line, error->text));
    bool is_new = !*shown;
    *shown = build;
    pthread_mutex_unlock(&build->lock);
    return is_new;
}

static void build_one(void *context, size_t index, unsigned worker)
{
    Build *build = context;
    Task task = {.cpu = build->cpu};
    JobResult result;
    if (job_build(&task, &build->job, build->paths.items[index], &result) && result.name &&
        !build->quiet)
        messages_show_summary(result.name, result.summary);
    if (task.status != STATUS_DONE && task.error.text && !is_new_error(build, &task.error))
        task.error.text = NULL;
    messages_show(&task, PROGRAM_NAME);
    build->statuses[worker] = MAX(build->statuses[worker], task.status);
    task_free(&task);
}

static bool run(Task *task, const Texts *words)
{
    Build build = {.cpu = task->cpu, .lock = PTHREAD_MUTEX_INITIALIZER, .arena = &task->arena};
    for (size_t i = 0; i < words->count; i++) {
        const char *word = words->items[i], *jobs = command_option(word, "--among");
        long among = jobs ? strtol(jobs, NULL, 10) : 0; /* so many jobs may share the processor */
        if (among > 0)
            build.cpu.threads = (unsigned)MAX(1, task->cpu.threads / among);
        else if (text_equal(word, "--force"))
            build.job.force = true;
        else if (text_equal(word, "--touch"))
            build.job.rewrite = true;
        else if (text_equal(word, "--quiet"))
            build.quiet = true;
        else
            ARRAY_PUSH(&task->arena, &build.paths, name_decode(&task->arena, word));
    }
    if (!job_open(task, &build.job))
        return false;
    /* With few assets, one slow one would leave the other processors idle. */
    unsigned threads = build.cpu.threads;
    if (build.paths.count > 4 * (size_t)threads)
        build.cpu.threads = 1;
    cpu_for_each(threads, build.paths.count, build_one, &build);
    job_close(&build.job);
    for (size_t i = 0; i < CPU_MOST_THREADS; i++)
        task->status = MAX(task->status, build.statuses[i]);
    return task->status == STATUS_DONE;
}

const Command COMMAND_BUILD = {"build", "[OPTION]... ASSET...", "Convert and log stale assets",
                               true, run};
