/* The one assembly file with every asset's sections, and the routines. It carries a digest of their
 * data, so it changes exactly when the ROM must be linked again. */
#ifndef BUILD_GATHER_H
#define BUILD_GATHER_H

#include "build/project.h"

/* Whether the file is as the log, with no asset stale or gone, would have it. */
bool gather_is_fresh(Arena *arena, const Project *project);

/* Writes it from the log, once the orphans are pruned and the jobs are done. */
bool gather_write(Task *task);

#endif
