/* One task for a whole test program. Give `release` to cmocka as the group's teardown. */
#ifndef SUPPORT_TASK_FIXTURE_H
#define SUPPORT_TASK_FIXTURE_H

#include "base/task.h"

static Task task;

static inline int release(void **state)
{
    (void)state;
    task_free(&task);
    return 0;
}

#endif
