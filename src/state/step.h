/* A step of the ROM's build: an object, or the link. Make's dates would miss an older file put
 * back, a changed flag and a damaged output, so a step has a record, as an asset does.
 *
 * `key` is the path of two files without their endings. KEY.step is the record. KEY.fresh exists
 * only while the output is good; the output depends on it, so Make runs the recipe when it is gone.
 *
 * A description is "OUTPUT BY-PRODUCTS|INPUTS|LISTER|SETTINGS". The lister, if there is one, prints
 * the other inputs, as in state/includes.h. The settings are all else that decides the output. */
#ifndef STATE_STEP_H
#define STATE_STEP_H

#include "state/staleness.h"

#define STEP_FRESH ".fresh"

/* Before the recipe. From here to `step_end`, the step counts as unfinished. */
bool step_begin(Task *task, const char *key, const char *description);

/* After the recipe, which touched KEY.step as it started. If an input has changed since then, the
 * step stays unfinished. */
bool step_end(Task *task, const char *key);

/* NULL if there is no sound record. */
const Record *step_read(Task *task, const char *key);

/* Removes what the steps in the folder wrote, in whichever build, unless it has changed since. */
bool steps_clean(Task *task, const char *folder);

#endif
