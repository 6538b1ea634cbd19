#include "build/job.h"

#include "base/names.h"
#include "build/outputs.h"
#include "kinds/list.h"

#include <time.h>
#include <unistd.h>

/* FAT's clock, the slowest, ticks every 2 seconds. A later date is from another machine's. */
static const int64_t LONGEST_TICK = 2 * (int64_t)FILE_SECOND;
enum { PAUSE_NANOSECONDS = 250000, MOST_ATTEMPTS = 3 };

bool job_open(Task *task, Job *job)
{
    job->lock = state_lock(task, false);
    if (job->lock < 0)
        return false;
    job->opened = state_clock(job->lock);
    job->log = log_read(&task->arena);
    job->present = staleness_present(task, &job->log);
    return true;
}

void job_close(const Job *job)
{
    close(job->lock);
}

/* Gives the last time that any of the inputs changed. */
static int64_t sign_inputs(Arena *arena, const Asset *asset, const Texts *inputs, int64_t now,
                           LoggedFiles *files)
{
    int64_t newest = 0;
    *files = (LoggedFiles){0};
    for (size_t i = 0; i < inputs->count; i++) {
        struct stat status;
        bool there = stat(inputs->items[i], &status) == 0;
        ARRAY_PUSH(
            arena, files,
            (LoggedFile){inputs->items[i], there ? file_stamp_of(&status) : STAMP_MISSING, 0});
        if (there && file_ctime(&status) <= now + LONGEST_TICK)
            newest = MAX(newest, file_ctime(&status));
    }
    FOR_EACH (absent, asset->plan.absent)
        ARRAY_PUSH(arena, files, (LoggedFile){.path = *absent});
    return newest;
}

static int64_t clock_after(int lock, int64_t time)
{
    int64_t now = state_clock(lock);
    for (int64_t waited = 0; now <= time && waited <= LONGEST_TICK; waited += PAUSE_NANOSECONDS) {
        nanosleep(&(struct timespec){.tv_nsec = PAUSE_NANOSECONDS}, NULL);
        now = state_clock(lock);
    }
    return now;
}

/* An edit in the clock tick of the edit before it may leave the stamp as it was. So the stamps
 * count only if that tick was over before anything was read. */
static bool load_and_sign(Task *task, const Job *job, const char *path, Asset *asset, Texts *inputs,
                          LoggedFiles *files)
{
    int64_t before = job->opened;
    for (unsigned attempt = 1;; attempt++) {
        if (!asset_load(task, KINDS, path, asset))
            return false;
        *inputs = asset_inputs(&task->arena, asset);
        int64_t now = MAX(before, (int64_t)time(NULL) * FILE_SECOND);
        int64_t newest = sign_inputs(&task->arena, asset, inputs, now, files);
        if (newest < before)
            return true;
        if (attempt == MOST_ATTEMPTS) {
            /* Still being edited, so the next build must convert it again. */
            for (size_t i = 0; i < files->count; i++)
                files->items[i].stamp = STAMP_OF_NO_FILE;
            return true;
        }
        task->warnings.count = 0;
        before = clock_after(job->lock, newest);
    }
}

static bool commit_and_log(Task *task, int lock, const Commit *commit, Record *record)
{
    const char *header = commit->outputs->items[0].path;
    state_hold_asset(lock, header, true);
    bool done = commit_outputs(task, commit, &record->outputs) && log_append(task, record);
    state_hold_asset(lock, header, false);
    return done;
}

bool job_build(Task *task, const Job *job, const char *path, JobResult *result)
{
    *result = (JobResult){0};
    const LogEntry *entry = log_find(&job->log, path);
    Record last = entry ? log_unpack(&task->arena, entry) : (Record){0};
    if (!job->force && staleness_of(entry ? &last : NULL, &job->present).staleness == FRESH)
        return true;

    task->cache.folder = STATE_CACHE;
    task->cache.version = job->present.tool;
    Asset asset;
    Texts inputs;
    Product product;
    Outputs outputs;
    Record record = {.path = path, .tool = job->present.tool};
    if (!load_and_sign(task, job, path, &asset, &inputs, &record.inputs) ||
        !outputs_make(task, &asset, &inputs, NULL, &product, &outputs, &record.unit)) {
        outputs_mark_failure(task);
        return false;
    }
    record.symbol = asset_symbol(&asset);
    record.standalone = asset.plan.standalone;
    record.module = asset.plan.module ? asset.plan.module : "";
    record.sdk = asset.kind->delegated ? job->present.sdk : 0;
    *result = (JobResult){asset.path, product.summary};
    return commit_and_log(task, job->lock, &(Commit){&outputs, &inputs, last.outputs, job->rewrite},
                          &record);
}

bool job_commit_command(Task *task, const Log *log, const Asset *asset, Commit commit)
{
    Arena *arena = &task->arena;
    const char *source = name_in_project(arena, asset->path);
    const LogEntry *entry = log_find(log, asset_settings_path(arena, source));
    entry = entry ? entry : log_find(log, source);
    Record record = entry ? log_unpack(arena, entry) : (Record){0};
    if (!logged_file_find(&record.outputs, commit.outputs->items[0].path))
        return commit_outputs(task, &commit, &record.outputs);
    int lock = state_lock(task, false);
    if (lock < 0)
        return false;
    commit.last = record.outputs;
    record.tool = STAMP_MISSING;
    bool done = commit_and_log(task, lock, &commit, &record);
    close(lock);
    return done;
}
