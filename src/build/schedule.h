/* The rules that one run of Make needs: only those of stale assets, for rules/assets.mk to
 * evaluate.
 *
 * Each output depends on a phony job and has an empty recipe. Make then looks at its date again
 * after the job, and stops early if the job left it alone. */
#ifndef BUILD_SCHEDULE_H
#define BUILD_SCHEDULE_H

#include "build/project.h"

typedef struct {
    const char *goals; /* MAKECMDGOALS */
    bool everything;   /* -B, or a `clean` that runs first */
    bool dry_run;      /* -n or -q: no recipe will run */
    bool keep_going;   /* -k */
} MakeRun;

/* $(shell) turns line ends into spaces, so each line ends in `|`, which no usable name has. */
void schedule_write(Buffer *out, const Project *project, const MakeRun *run);

#endif
