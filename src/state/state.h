/* The build's own folder, in the game's. It is safe to delete. */
#ifndef STATE_STATE_H
#define STATE_STATE_H

#include "base/task.h"

#define STATE_FOLDER ".opensnes-assets"
#define STATE_LOG STATE_FOLDER "/log"
#define STATE_LOCK STATE_FOLDER "/lock"
#define STATE_STEPS STATE_FOLDER "/steps"
#define STATE_GATHERED STATE_FOLDER "/assets.asm"
#define STATE_GATHERED_FROM STATE_FOLDER "/gathered" /* see build/gather.c */
#define STATE_CACHE STATE_FOLDER "/cache"
#define STATE_OUTPUTS STATE_FOLDER "/outputs"   /* those whose place an artist's file has */
#define STATE_REPLACED STATE_FOLDER "/replaced" /* outputs that someone else had changed */
#define STATE_MARKED STATE_FOLDER "/marked"     /* pictures with the tiles at fault marked */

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
