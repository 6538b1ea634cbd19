/* How assets depend on each other, and the ways in which they can clash. */
#ifndef BUILD_GRAPH_H
#define BUILD_GRAPH_H

#include "build/project.h"

/* Fills in `writers`. Refuses a missing source, and two assets with one output or one symbol. */
void graph_find_writers(Arena *arena, Project *project);

/* Gives each node its place in the graph, and passes staleness on. Refuses a cycle. */
void graph_link(Arena *arena, Project *project);

#endif
