/* The build's own folder, in ASSET_OUT or else in the game's. It is safe to delete. */
#ifndef STATE_STATE_H
#define STATE_STATE_H

#include "base/task.h"

#define STATE_FOLDER ".opensnes-assets"
#define STATE_LOG "log"
#define STATE_STEPS "steps"
#define STATE_GATHERED "assets.asm"
#define STATE_ROUTINES "routines.s" /* for ca65, apart since they seldom change */
#define STATE_OUTPUTS "outputs/"    /* those whose place an artist's file has */

/* The path of a file in the folder, or for "" of the folder. */
const char *state_path(Arena *arena, const char *name);

/* Makes the folder, which ignores itself for git, unless it is there. */
bool state_create(Task *task);

/* Also takes the folder's lock until the descriptor, or -1, is closed. Jobs share it; one that
 * rewrites the log has it alone. */
int state_lock(Task *task, bool alone);

/* Keeps other builds from writing the asset with that header, until called with `held` false. */
void state_hold_asset(int lock, const char *header, bool held);

/* The file system's clock, which lags the machine's and may tick as slowly as every 2 seconds. */
int64_t state_clock(int lock);

#endif
