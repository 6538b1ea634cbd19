/* The files that a source includes, and where a new file would be included in place of one.
 * `command` is a compiler's or an assembler's, for the shell, and prints them as Make rules. */
#ifndef STATE_INCLUDES_H
#define STATE_INCLUDES_H

#include "base/text.h"

/* Adds the source, then what it includes. False if the command fails. */
bool includes_list(Arena *arena, const char *command, Texts *read);

/* Each included name in every other folder that the command may search, whatever their order. A
 * path ends at its first part that is missing. */
Texts includes_other_places(Arena *arena, const char *command, Texts read);

#endif
