/* `opensnes-assets init DIR`: copies templates/starter, and points its Makefile at opensnes.mk. */
#include "base/file.h"
#include "base/path.h"
#include "base/self.h"
#include "cli/command.h"
#include "cli/messages.h"

#include <limits.h>
#include <stdlib.h>
#include <string.h>

#define STARTER "templates/starter"
#define INCLUDED "opensnes.mk"
/* What Make or the shell would read as syntax in the path of an include. */
#define NOT_IN_MAKE_PATH " \t\n\\\"'`$#%:;=*?[]()&|<>"

enum { LARGEST_STARTER_FILE = 1024 * 1024 };

typedef struct {
    const char *name;
    const char *stored_as; /* if not as `name` */
    bool may_exist;        /* as in a repository that already holds us as a submodule */
} StarterFile;

/* The Makefile comes first. */
static const StarterFile FILES[] = {
    {.name = "Makefile"},
    {.name = "main.s"},
    {.name = "main.c"},
    {.name = "res/hero.aseprite"},
    {.name = "res/picture.png"},
    {.name = "res/picture.png.toml"},
    {.name = "res/screen.toml"},
    {.name = ".gitignore", .stored_as = "gitignore", .may_exist = true},
};

typedef struct {
    const char *included, *starter;
} Home;

/* Installed, we are PREFIX/bin/opensnes-assets. In a checkout we are somewhere below its top. */
static bool find_home(Task *task, Home *home)
{
    Arena *arena = &task->arena;
    const char *self = self_path(task);
    if (!self)
        return false;
    const char *folder = path_folder(arena, self);
    *home = (Home){path_join(arena, folder, "../include/" INCLUDED),
                   path_join(arena, folder, "../share/opensnes-assets/" STARTER)};
    while (!file_exists(home->included) || !file_exists(home->starter)) {
        if (text_equal(folder, "/"))
            return task_refuse(task, self,
                               "has no " INCLUDED " and " STARTER " near it; run it from its "
                               "checkout, or move the whole installed tree");
        folder = path_join(arena, folder, "..");
        *home = (Home){path_join(arena, folder, INCLUDED), path_join(arena, folder, STARTER)};
    }
    return true;
}

/* The path that lasts longest when the game is moved or cloned. */
static const char *path_to_include(Arena *arena, const char *included, const char *game)
{
    const char *folder = path_folder(arena, included);
    if (text_equal(folder, "/usr/include") || text_equal(folder, "/usr/local/include"))
        return INCLUDED;
    const char *real_game = realpath(game, ARENA_RAW(arena, char, PATH_MAX));
    const char *relative = real_game ? path_relative(arena, real_game, included) : "../";
    return text_starts_with(relative, "../") ? included : relative;
}

static bool add_include(Task *task, const Home *home, const char *game, Bytes *makefile)
{
    const char *path = path_to_include(&task->arena, home->included, game);
    const char *syntax = strpbrk(path, NOT_IN_MAKE_PATH);
    if (syntax)
        return task_refuse(task, home->included,
                           "Make cannot include a path with '%c' in it; move or install "
                           "opensnes-assets elsewhere",
                           *syntax);
    Buffer text = {.arena = &task->arena};
    buffer_add(&text, makefile->data, makefile->size);
    buffer_printf(&text, "include %s\n", path);
    *makefile = buffer_bytes(&text);
    return true;
}

static bool write_game(Task *task, const Home *home, const char *game)
{
    Arena *arena = &task->arena;
    const char *paths[COUNT_OF(FILES)];
    Bytes contents[COUNT_OF(FILES)];
    for (size_t i = 0; i < COUNT_OF(FILES); i++) {
        const StarterFile *file = &FILES[i];
        /* Not path_join, which would take `link/..` for nothing. */
        paths[i] =
            text_printf(arena, "%s%s%s", game, text_ends_with(game, "/") ? "" : "/", file->name);
        const char *stored =
            path_join(arena, home->starter, file->stored_as ? file->stored_as : file->name);
        if (!file_read(task, stored, LARGEST_STARTER_FILE, &contents[i]))
            return false;
        if (lstat(paths[i], &(struct stat){0}) != 0)
            continue;
        if (!file->may_exist)
            return task_refuse(task, paths[i],
                               "is already there, so nothing was written; name a new folder");
        task_warn(task, paths[i], "kept as it is; add the lines of %s to it", stored);
        paths[i] = NULL;
    }
    bool done = add_include(task, home, game, &contents[0]);
    for (size_t i = 0; done && i < COUNT_OF(FILES); i++)
        done = !paths[i] || file_write(task, paths[i], contents[i]);
    return done;
}

static bool run(Task *task, const Texts *words)
{
    if (words->count != 1 || words->items[0][0] == '-' || !words->items[0][0])
        return task_misuse(task, "init takes the folder of the new game, such as mygame or .");
    Home home;
    if (!find_home(task, &home) || !write_game(task, &home, words->items[0]))
        return false;
    Buffer text = {.arena = &task->arena};
    buffer_printf(&text,
                  "Wrote a game in %s\nThere, `make` builds game.sfc, which shows res/picture.png: "
                  "put any 256x224\npicture in its place.\n",
                  words->items[0]);
    return messages_print(task, &text);
}

const Command COMMAND_INIT = {
    .name = "init",
    .arguments = "DIR",
    .summary = "Write a small game to start from",
    .run = run,
};
