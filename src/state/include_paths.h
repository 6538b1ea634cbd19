/* Where a new file would be included in place of one that a step read. */
#ifndef STATE_INCLUDE_PATHS_H
#define STATE_INCLUDE_PATHS_H

#include "base/text.h"

/* `read` is a source, then what it included; `flags` are its compiler's or assembler's. Gives each
 * included name in every other folder that may be searched, whatever their order. A path ends at
 * its first part that is missing. */
Texts include_paths_find(Arena *arena, Texts read, Texts flags);

#endif
