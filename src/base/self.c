#include "base/self.h"

#include <limits.h>
#include <stdlib.h>
#include <unistd.h>

/* POSIX has no call for this, and argv[0] need not be a path. */
#if defined __APPLE__
#include <mach-o/dyld.h>

static bool find_self(char *path)
{
    char name[PATH_MAX];
    return _NSGetExecutablePath(name, &(uint32_t){sizeof name}) == 0 && realpath(name, path);
}
#elif defined __FreeBSD__ || defined __DragonFly__
#include <sys/sysctl.h>

static bool find_self(char *path)
{
    int question[] = {CTL_KERN, KERN_PROC, KERN_PROC_PATHNAME, -1};
    return sysctl(question, COUNT_OF(question), path, &(size_t){PATH_MAX}, NULL, 0) == 0;
}
#elif defined __linux__
#include <sys/auxv.h>

/* Where there is a /proc, it also shows that the file has been replaced since we started. */
static bool find_self(char *path)
{
    const char *name = (const char *)getauxval(AT_EXECFN); /* NOLINT(performance-no-int-to-ptr) */
    return readlink("/proc/self/exe", path, PATH_MAX - 1) > 0 || (name && realpath(name, path));
}
#else
#include <dlfcn.h>

static bool find_self(char *path)
{
    static const char INSIDE = 0;
    Dl_info program;
    return dladdr(&INSIDE, &program) && realpath(program.dli_fname, path);
}
#endif

const char *self_path(Task *task)
{
    char *path = ARENA_NEW(&task->arena, char, PATH_MAX);
    if (find_self(path))
        return path;
    task_set_errno(task, NULL, "find this program's file");
    return NULL;
}
