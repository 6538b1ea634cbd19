/* Files of ours that should go: those of assets that are gone, or for `make clean` all of them. */
#ifndef PROJECT_LEFTOVERS_H
#define PROJECT_LEFTOVERS_H

#include "project/project.h"

#define REPORT_FILE "assets-report.html"

/* Fills in `leftovers`, `leaving` and `has_dead_records`. */
void leftovers_find(Arena *arena, Project *project);

/* Whether leftovers_prune has anything to do. */
bool leftovers_exist(const Project *project);

/* Removes the leftovers, and their records from the log. The caller has the state's lock alone. */
bool leftovers_prune(Task *task, const Project *project);

/* Removes every output, preview and report, and the state. Needs no readable settings. */
bool leftovers_clean(Task *task, const Project *project);

#endif
