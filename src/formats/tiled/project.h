/* A Tiled project. It has the members of each class, which a map leaves out where they are at their
 * defaults. */
#ifndef FORMATS_TILED_PROJECT_H
#define FORMATS_TILED_PROJECT_H

#include "formats/tiled/tiled.h"

/* The first by name in the map's folder, or else in the nearest one above it, short of leaving the
 * working folder. NULL if there is none. Adds a pattern to `searched` for each folder. */
const char *tiled_project_find(Arena *arena, const char *map, Texts *searched);

/* Each class is a property whose members are its defaults. */
bool tiled_project_read(Task *task, const char *path, TiledProperties *classes);

#endif
