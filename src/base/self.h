/* The running program. */
#ifndef BASE_SELF_H
#define BASE_SELF_H

#include "base/task.h"

/* Its file, as an absolute path through no link; or NULL, with the reason in the task. */
const char *self_path(Task *task);

#endif
