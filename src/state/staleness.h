/* Whether an asset or an object must be made again, and why. */
#ifndef STATE_STALENESS_H
#define STATE_STALENESS_H

#include "state/log.h"

/* In the order that we test. */
typedef enum {
    FRESH,
    NEVER_BUILT,
    UNFINISHED,
    COMMAND_CHANGED,
    CONVERTED_BY_COMMAND,
    TOOL_CHANGED,
    SDK_CHANGED,
    INPUT_MISSING,
    INPUT_CHANGED,
    OUTPUT_MISSING,
    OUTPUT_CHANGED,
    INPUT_AWAITED /* unchanged so far, but this build may replace or remove it */
} Staleness;

typedef struct {
    Staleness staleness;
    const char *culprit; /* the file that changed, if one did */
    bool by_listing;     /* only a look at the folders shows it, and no stamp */
} Verdict;

/* What a record is compared with, besides its files. */
typedef struct {
    Stamp tool;
    uint64_t sdk;
    int64_t log_written;
} Environment;

Environment staleness_environment(Task *task, const Log *log);

/* `record` may be NULL. */
Verdict staleness_of(const Record *record, const Environment *environment);

/* Whether the record still says what the asset reads and writes. */
bool staleness_keeps_plan(Staleness staleness);

/* "res/hero.png changed". */
const char *staleness_explain(Arena *arena, Verdict verdict);

#endif
