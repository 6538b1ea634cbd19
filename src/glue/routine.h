/* The routines of runtime/, which runtime/README.md describes, and their source for a link. */
#ifndef GLUE_ROUTINE_H
#define GLUE_ROUTINE_H

#include "product/product.h"

typedef struct {
    const char *name, *text;
} RoutineSource;

/* Written by dev/embed-routines. The last has no name. */
extern const RoutineSource ROUTINE_SOURCES[];

typedef struct {
    const char *name;
    Texts lines;
    size_t size;
    ARRAY(Call) calls; /* one whose `parameters` is NULL is a variable */
    Texts labels;
} Routine;

typedef ARRAY(Routine) Routines;

/* Those named, each once and after those that it needs. */
Routines routines_find(Arena *arena, const Texts *names);

/* ca65 source for them all, whose code is in `.segment "CODE"`. */
Texts routines_source(Arena *arena, const Routines *routines);

#endif
