/* Bringing one asset up to date, and logging it. Several threads may share a job. */
#ifndef BUILD_JOB_H
#define BUILD_JOB_H

#include "product/asset.h"
#include "state/commit.h"
#include "state/staleness.h"
#include "state/state.h"

typedef struct {
    bool force;   /* converts even what is fresh */
    bool rewrite; /* gives even an unchanged output a new date */
    /* Set by job_open: */
    int lock;
    int64_t opened; /* by the file system's clock */
    Log log;
    Environment environment;
} Job;

typedef struct {
    const char *name, *summary; /* both NULL if the asset was fresh after all */
} JobResult;

bool job_open(Task *task, Job *job);
void job_close(const Job *job);

/* `path` is a node's. */
bool job_build(Task *task, const Job *job, const char *path, JobResult *result);

/* A command that is typed in a game's folder has no ASSET_OUT from Make. If a folder here holds
 * that game's build, this makes it ASSET_OUT, and gives true. */
bool job_adopt_out(Arena *arena);

/* Commits what a command has converted. If the build knows those files, it is told that they are
 * still ours, and that they must be made again. */
bool job_commit_command(Task *task, const Log *log, const Asset *asset, Commit commit);

#endif
