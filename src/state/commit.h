/* Putting files in place, and taking them away. We delete or overwrite only bytes that the log or a
 * seal shows we wrote. Any other file stays, or becomes NAME.orig if an output needs its place. */
#ifndef STATE_COMMIT_H
#define STATE_COMMIT_H

#include "base/text.h"
#include "product/output.h"
#include "state/log.h"

typedef struct {
    const Outputs *outputs; /* sealed; the C header first */
    const Texts *inputs;    /* never touched */
    LoggedFiles last;       /* the outputs of the last build, if the log has them */
    bool rewrite;           /* even the files whose bytes stay */
    bool keep_former;       /* the outputs that it no longer has: the build has seen to those */
} Commit;

/* Changes nothing unless every file could be written. `written` gets an entry per output. */
bool commit_outputs(Task *task, const Commit *commit, LoggedFiles *written);

/* Seals and commits a file by itself, such as a preview or the report. */
bool commit_generated(Task *task, const char *path, Bytes *content);

/* Whether one of `ours` is the file at `path`, as it is now. */
bool commit_is_ours(const LoggedFiles *ours, const char *path);

/* Removes each file that is intact, unless it is among `inputs` or `outputs`. */
bool commit_retire(Task *task, const LoggedFiles *ours, const Texts *inputs,
                   const LoggedFiles *outputs);

#endif
