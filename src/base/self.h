/* The running program. */
#ifndef BASE_SELF_H
#define BASE_SELF_H

#include "base/task.h"

/* Its file, as an absolute path through no link; or NULL, with the reason in the task. */
const char *self_path(Task *task);

/* The files and folders that it was built from, from the top of its checkout; then NULL. */
extern const char *const SELF_SOURCES[];

#endif
