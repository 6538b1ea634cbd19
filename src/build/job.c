#include "build/job.h"

#include "base/names.h"
#include "base/out.h"
#include "base/path.h"
#include "build/outputs.h"
#include "kinds/list.h"
#include "state/seal.h"

#include <glob.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>
#include <unistd.h>

enum { PAUSE_NANOSECONDS = 250000, MOST_ATTEMPTS = 3 };

bool job_open(Task *task, Job *job)
{
    job->lock = state_lock(task, false);
    if (job->lock < 0)
        return false;
    job->opened = state_clock(job->lock);
    job->log = log_read(&task->arena);
    job->environment = staleness_environment(task, &job->log);
    return true;
}

void job_close(const Job *job)
{
    close(job->lock);
}

/* Gives the last time that any of the inputs changed, of those whose stamps go by the time. A date
 * in the future is from another machine's clock. */
static int64_t sign_inputs(Arena *arena, const Asset *asset, const Texts *inputs, int64_t now,
                           LoggedFiles *files)
{
    int64_t newest = 0;
    *files = (LoggedFiles){0};
    FOR_EACH (name, *inputs) {
        struct stat status;
        const char *found = stat(*name, &status) == 0 ? *name : file_find(arena, *name);
        if (found && found != *name && stat(found, &status) != 0)
            found = NULL;
        if (found && file_clock_is_coarse(&status))
            file_drop_cache(found);
        if (found)
            ARRAY_PUSH(arena, files, (LoggedFile){found, file_stamp_of(found, &status)});
        if (found != *name)
            ARRAY_PUSH(arena, files, (LoggedFile){*name});
        if (found && !file_clock_is_coarse(&status) &&
            file_ctime(&status) <= now + FILE_LONGEST_TICK)
            newest = MAX(newest, file_ctime(&status));
    }
    FOR_EACH (absent, asset->plan.absent)
        ARRAY_PUSH(
            arena, files,
            (LoggedFile){*absent, file_is_pattern(*absent) ? file_stamp(*absent) : STAMP_MISSING});
    return newest;
}

static int64_t clock_after(int lock, int64_t time)
{
    int64_t now = state_clock(lock);
    for (int64_t waited = 0; now <= time && waited <= FILE_LONGEST_TICK;
         waited += PAUSE_NANOSECONDS) {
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

/* With ASSET_OUT, a command or an earlier build may have left outputs beside the source, where
 * compilers look first. Once they are out of date they go, if they are ours. */
static bool clear_beside_source(Task *task, const char *folder, const Commit *commit)
{
    Arena *arena = &task->arena;
    LoggedFiles ours =
        seal_read(arena, path_join(arena, folder, path_name(commit->outputs->items[0].path)));
    FOR_EACH (output, *commit->outputs) {
        const char *copy = path_join(arena, folder, path_name(output->path));
        bool header = text_ends_with(copy, ".inc") || text_ends_with(copy, ".i65") ||
                      text_ends_with(copy, ".h");
        if ((!header && !ours.count) || text_ends_with(copy, FRAGMENT_SUFFIX) ||
            !file_exists(copy) || file_holds(copy, output->content, &(Stamp){0}))
            continue;
        if (commit_is_ours(&ours, copy)) {
            if (!commit_retire(task, &ours, commit->inputs, &(LoggedFiles){0}))
                return false;
        } else if (header) {
            return task_refuse(task, copy,
                               "would be included in the place of %s; remove it, or run `make "
                               "clean ASSET_OUT=` if it is from a build without ASSET_OUT",
                               output->path);
        }
    }
    return true;
}

static bool prepare_out(Task *task, const Asset *asset, const Commit *commit, Record *record)
{
    Arena *arena = &task->arena;
    const char *folder = path_folder(arena, name_in_project(arena, asset->path));
    if (!clear_beside_source(task, folder, commit))
        return false;
    /* Whoever writes outputs there writes their seal, and then we must look again. */
    const char *seal = path_join(arena, folder, path_name(seal_bearer(commit->outputs)->path));
    ARRAY_PUSH(arena, &record->inputs, (LoggedFile){seal, file_stamp(seal)});
    /* The folder from which a compiler climbs to those of outside sources: rules/common.mk. */
    const char *start = out_folder();
    for (const char *rest = text_join(arena, folder, "/"); text_starts_with(rest, "../"); rest += 3)
        start = text_join(arena, start, "/up/up");
    return start == out_folder() || file_make_folders(task, start);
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
    if (!job->force && staleness_of(entry ? &last : NULL, &job->environment).staleness == FRESH)
        return true;

    task->cache.folder = state_path(&task->arena, "cache");
    task->cache.version = job->environment.tool;
    Asset asset;
    Texts inputs;
    Product product;
    Outputs outputs;
    Record record = {.path = path, .tool = job->environment.tool};
    if (!load_and_sign(task, job, path, &asset, &inputs, &record.inputs) ||
        !outputs_make(task, &asset, &inputs, NULL, &product, &outputs, &record.unit)) {
        outputs_mark_failure(task);
        return false;
    }
    record.symbol = asset_symbol(&asset);
    record.standalone = asset.plan.standalone;
    record.module = asset.plan.module ? asset.plan.module : "";
    record.sdk = asset.kind->delegated ? job->environment.sdk : 0;
    *result = (JobResult){asset.path, product.summary};
    Commit commit = {&outputs, &inputs, last.outputs, job->rewrite, !asset.kind->delegated};
    return (!out_folder() || prepare_out(task, &asset, &commit, &record)) &&
           commit_and_log(task, job->lock, &commit, &record);
}

bool job_adopt_out(Arena *arena)
{
    glob_t logs;
    if (getenv("ASSET_OUT") || file_exists(STATE_FOLDER) ||
        glob("*/" STATE_FOLDER "/" STATE_LOG, 0, NULL, &logs) != 0)
        return false;
    bool found = false;
    for (size_t i = 0; !found && i < logs.gl_pathc; i++) {
        const char *log = logs.gl_pathv[i];
        const Record *record = log_read_file(arena, log);
        /* The outputs of a game that lies in that folder are named from there. */
        size_t length = strcspn(log, "/");
        found = record && strncmp(record->outputs.items[0].path, log, length + 1) == 0 &&
                setenv("ASSET_OUT", text_copy(arena, log, length), 1) == 0;
    }
    globfree(&logs);
    return found;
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
