#include "base/walk.h"

#include "base/text.h"

#include <dirent.h>
#include <errno.h>
#include <string.h>
#include <sys/stat.h>

typedef struct {
    Task *task;
    WalkVisit *visit;
    void *context;
    Buffer path; /* of the folder being read, with its slash */
} Walk;

typedef struct Trail {
    const struct Trail *outer;
    struct stat status;
} Trail;

static bool is_loop(const Trail *trail)
{
    for (const Trail *outer = trail->outer; outer; outer = outer->outer)
        if (outer->status.st_ino == trail->status.st_ino &&
            outer->status.st_dev == trail->status.st_dev)
            return true;
    return false;
}

static bool is_folder(const struct dirent *entry, const char *path)
{
    struct stat status;
    if (entry->d_type != DT_LNK && entry->d_type != DT_UNKNOWN)
        return entry->d_type == DT_DIR;
    return stat(path, &status) == 0 && S_ISDIR(status.st_mode);
}

static bool descend(Walk *walk, const Trail *outer)
{
    size_t start = walk->path.size;
    const char *path = start ? buffer_text(&walk->path) : ".";
    DIR *folder = opendir(path);
    if (!folder)
        return errno == ENOENT || errno == ENOTDIR || task_fail_errno(walk->task, path, "read");
    Trail trail = {.outer = outer};
    bool done = true, again = fstat(dirfd(folder), &trail.status) == 0 && is_loop(&trail);
    for (const struct dirent *entry; done && !again && (entry = readdir(folder));) {
        const char *name = entry->d_name;
        if (name[0] == '.' && (!name[1] || text_equal(name, "..")))
            continue;
        walk->path.size = start;
        buffer_add_text(&walk->path, name);
        path = buffer_text(&walk->path);
        bool inner = is_folder(entry, path);
        if (walk->visit(walk->context, path, path + start, inner) && inner) {
            buffer_add_byte(&walk->path, '/');
            done = descend(walk, &trail);
        }
    }
    closedir(folder);
    return done;
}

bool walk_folder(Task *task, const char *folder, WalkVisit *visit, void *context)
{
    Walk walk = {task, visit, context, {.arena = &task->arena}};
    if (!text_equal(folder, "."))
        buffer_printf(&walk.path, "%s/", folder);
    return descend(&walk, NULL);
}
