/* Paths as text, with `/` between the parts. Only a `..` needs a look at the file system, since it
 * leads out of the folder that a link points to. */
#ifndef BASE_PATH_H
#define BASE_PATH_H

#include "base/arena.h"

/* "res/hero.png" gives "hero.png", "res" ("." if there is no folder) and "hero". */
const char *path_name(const char *path);
const char *path_folder(Arena *arena, const char *path);
const char *path_stem(Arena *arena, const char *path);

/* "res/hero.png" gives "res/hero". */
const char *path_without_extension(Arena *arena, const char *path);

/* `path` as seen from where `folder` is seen, without `.`, `x/..` or doubled slashes. */
const char *path_join(Arena *arena, const char *folder, const char *path);

/* The way from `folder` to `path`. Either may be absolute or start at the working folder. */
const char *path_relative(Arena *arena, const char *folder, const char *path);

#endif
