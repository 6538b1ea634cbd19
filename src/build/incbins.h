/* The pictures that a game converts and links by itself, known from its assembly sources. */
#ifndef BUILD_INCBINS_H
#define BUILD_INCBINS_H

#include "base/table.h"
#include "base/text.h"

/* The folder and stem of each file that the sources link in. Passes over an unreadable source. */
Table incbins_read(Arena *arena, const Texts *sources);

bool incbins_claim(Arena *arena, const Table *incbins, const char *picture);

#endif
