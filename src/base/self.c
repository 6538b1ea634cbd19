#include "base/self.h"

#include <limits.h>
#include <stdlib.h>

#ifdef __APPLE__
#include <mach-o/dyld.h>
#endif

/* POSIX has no call for this, and argv[0] need not be a path. */
const char *self_path(Task *task)
{
#ifdef __APPLE__
    char name[PATH_MAX] = "";
    _NSGetExecutablePath(name, &(uint32_t){sizeof name});
#else
    const char *name = "/proc/self/exe";
#endif
    const char *path = realpath(name, ARENA_RAW(&task->arena, char, PATH_MAX));
    if (!path)
        task_set_errno(task, name, "find this program's file");
    return path;
}
