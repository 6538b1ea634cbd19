/* Files of ours that should go: those of assets that are gone, or for `make clean` all of them. */
#ifndef BUILD_ORPHANS_H
#define BUILD_ORPHANS_H

#include "build/project.h"

#define REPORT_FILE "assets-report.html"

/* Fills in `orphans`, `adopted` and `has_dead_records`. */
void orphans_find(Arena *arena, Project *project);

/* Whether orphans_prune has anything to do. */
bool orphans_exist(const Project *project);

/* Removes the orphans, and their records from the log. The caller has the state's lock alone. */
bool orphans_prune(Task *task, const Project *project);

/* Removes every output, preview and report, and the state. Needs no readable settings. */
bool orphans_clean(Task *task, Project *project);

#endif
