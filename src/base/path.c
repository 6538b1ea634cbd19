#include "base/path.h"

#include "base/text.h"

#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

const char *path_name(const char *path)
{
    const char *slash = strrchr(path, '/');
    return slash ? slash + 1 : path;
}

const char *path_folder(Arena *arena, const char *path)
{
    size_t length = (size_t)(path_name(path) - path);
    return length == 0 ? "." : length == 1 ? "/" : text_copy(arena, path, length - 1);
}

const char *path_stem(Arena *arena, const char *path)
{
    const char *name = path_name(path), *dot = strrchr(name, '.');
    return dot && dot != name ? text_copy(arena, name, (size_t)(dot - name)) : name;
}

const char *path_without_extension(Arena *arena, const char *path)
{
    return path_join(arena, path_folder(arena, path), path_stem(arena, path));
}

/* Appends the parts of `path` at `end`, each with a slash after it. `..` stops at `floor`. */
static char *add_parts(char **floor, char *end, const char *path, bool absolute)
{
    while (*(path += strspn(path, "/"))) {
        size_t length = strcspn(path, "/");
        bool up = length == 2 && path[0] == '.' && path[1] == '.';
        if (up && end > *floor) {
            for (end--; end > *floor && end[-1] != '/';)
                end--;
        } else if (up ? !absolute : !(length == 1 && path[0] == '.')) {
            memcpy(end, path, length);
            end += length;
            *end++ = '/';
            if (up)
                *floor = end;
        }
        path += length;
    }
    return end;
}

static const char *join_as_text(Arena *arena, const char *folder, const char *path)
{
    if (path[0] == '/')
        folder = "/";
    bool absolute = folder[0] == '/';
    char *joined = ARENA_RAW(arena, char, strlen(folder) + strlen(path) + 3);
    joined[0] = '/';
    char *floor = joined + absolute;
    char *end = add_parts(&floor, floor, folder, absolute);
    end = add_parts(&floor, end, path, absolute);
    if (end == joined + absolute)
        return absolute ? "/" : ".";
    end[-1] = 0;
    return joined;
}

/* Both are absolute. */
static const char *way_between(Arena *arena, const char *folder, const char *path)
{
    Texts from = text_split(arena, folder, "/"), to = text_split(arena, path, "/");
    size_t shared = 0;
    while (shared < MIN(from.count, to.count) && text_equal(from.items[shared], to.items[shared]))
        shared++;
    Buffer way = {.arena = arena};
    for (size_t i = shared; i < from.count; i++)
        buffer_add_text(&way, "../");
    for (size_t i = shared; i < to.count; i++)
        buffer_printf(&way, "%s/", to.items[i]);
    return join_as_text(arena, ".", buffer_text(&way));
}

const char *path_join(Arena *arena, const char *folder, const char *path)
{
    if (!strstr(path, ".."))
        return join_as_text(arena, folder, path);
    const char *joined = join_as_text(arena, path[0] == '/' ? "/" : folder, "");
    const char *link = NULL, *target = NULL;
    Texts parts = text_split(arena, path, "/");
    FOR_EACH (part, parts) {
        char real[PATH_MAX], here[PATH_MAX];
        struct stat status;
        if (text_equal(*part, "..") && lstat(joined, &status) == 0 && S_ISLNK(status.st_mode) &&
            realpath(joined, real) && getcwd(here, sizeof here)) {
            link = joined;
            joined = target = way_between(arena, here, real);
        }
        joined = join_as_text(arena, joined, *part);
        /* Back where it was, and each file keeps its one name. */
        if (target && text_equal(joined, target))
            joined = link;
    }
    return joined;
}

const char *path_relative(Arena *arena, const char *folder, const char *path)
{
    char here[PATH_MAX], real[PATH_MAX];
    if (!getcwd(here, sizeof here))
        return path;
    const char *from = path_join(arena, here, folder);
    const char *to = join_as_text(arena, here, path_join(arena, ".", path));
    const char *way = way_between(arena, join_as_text(arena, here, from), to);
    bool arrives = text_equal(join_as_text(arena, here, path_join(arena, from, way)), to);
    return arrives || !realpath(folder, real) ? way : way_between(arena, real, to);
}
