/* The last lines of one of an asset's files, which name each of them with a digest of its bytes.
 * They show what we wrote when there is no log: after a command, in a fresh clone, after a kill. A
 * file that was edited or renamed no longer fits them. */
#ifndef STATE_SEAL_H
#define STATE_SEAL_H

#include "product/output.h"
#include "state/log.h"

/* Which of the outputs gets the seal: the fragment, since a header that changed with every pixel
 * would have the game compiled again; or else the first. */
Output *seal_bearer(const Outputs *outputs);

void seal_add(Arena *arena, Outputs *outputs);

/* The files named by the seal of the asset whose first output is `first`. The bearer comes last. */
LoggedFiles seal_read(Arena *arena, const char *first);

#endif
