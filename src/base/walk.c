#include "base/walk.h"

#include "base/path.h"
#include "base/table.h"

#include <dirent.h>
#include <errno.h>
#include <limits.h>
#include <stdlib.h>
#include <sys/stat.h>

typedef struct {
    Task *task;
    WalkVisit *visit;
    void *context;
    Table read;  /* the folders so far, by their real paths: not every disk has inodes */
    Texts links; /* to folders, for the next round */
} Walk;

static bool descend(Walk *walk, const char *folder, const char *real)
{
    Arena *arena = &walk->task->arena;
    if (table_get(&walk->read, real))
        return true;
    *table_slot(arena, &walk->read, real) = walk;
    DIR *listing = opendir(folder);
    if (!listing)
        return errno == ENOENT || errno == ENOTDIR || task_fail_errno(walk->task, folder, "read");
    Buffer text = {.arena = arena};
    if (!text_equal(folder, "."))
        buffer_printf(&text, "%s/", folder);
    size_t start = text.size;
    bool done = true;
    for (const struct dirent *entry; done && (entry = readdir(listing)); text.size = start) {
        const char *name = entry->d_name;
        if (name[0] == '.' && (!name[1] || text_equal(name, "..")))
            continue;
        buffer_add_text(&text, name);
        const char *path = buffer_text(&text);
        struct stat status;
        bool unsure = entry->d_type == DT_LNK || entry->d_type == DT_UNKNOWN;
        bool inner =
            unsure ? stat(path, &status) == 0 && S_ISDIR(status.st_mode) : entry->d_type == DT_DIR;
        if (!walk->visit(walk->context, path, path + start, inner) || !inner)
            continue;
        if (unsure && lstat(path, &status) == 0 && S_ISLNK(status.st_mode))
            ARRAY_PUSH(arena, &walk->links, text_join(arena, path, ""));
        else
            done = descend(walk, path, path_join(arena, real, name));
    }
    closedir(listing);
    return done;
}

bool walk_folders(Task *task, const Texts *folders, WalkVisit *visit, void *context)
{
    Walk walk = {task, visit, context, .links = *folders};
    bool done = true;
    while (walk.links.count) {
        Texts round = walk.links;
        walk.links = (Texts){0};
        FOR_EACH (folder, round) {
            char real[PATH_MAX];
            const char *name = realpath(*folder, real) ? real : *folder;
            done = descend(&walk, *folder, text_join(&task->arena, name, "")) && done;
        }
        texts_sort(&walk.links);
    }
    return done;
}

bool walk_folder(Task *task, const char *folder, WalkVisit *visit, void *context)
{
    return walk_folders(task, &(Texts){&folder, 1, 1}, visit, context);
}
