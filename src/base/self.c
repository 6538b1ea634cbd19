#include "base/self.h"

#include <limits.h>
#include <stdlib.h>
#include <unistd.h>

#ifdef __APPLE__
#include <mach-o/dyld.h>
#endif

/* POSIX has no call for this, and argv[0] need not be a path. */
const char *self_path(Task *task)
{
    char *path = ARENA_NEW(&task->arena, char, PATH_MAX);
#ifdef __APPLE__
    char name[PATH_MAX];
    bool found = _NSGetExecutablePath(name, &(uint32_t){sizeof name}) == 0 && realpath(name, path);
#else
    bool found = readlink("/proc/self/exe", path, PATH_MAX - 1) > 0;
#endif
    if (!found)
        task_set_errno(task, NULL, "find this program's file");
    return found ? path : NULL;
}
