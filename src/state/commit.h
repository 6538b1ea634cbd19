/* Putting files in place, and taking them away, without losing one that we did not write. */
#ifndef STATE_COMMIT_H
#define STATE_COMMIT_H

#include "base/text.h"
#include "product/output.h"
#include "state/log.h"

typedef struct {
    const Outputs *outputs; /* the C header first */
    const Texts *inputs;    /* never touched */
    LoggedFiles last;       /* the outputs of the last build, if the log has them */
    bool rewrite;           /* even the files whose bytes stay */
} Commit;

/* Changes nothing unless every file could be written. `written` gets an entry per output. */
bool commit_outputs(Task *task, const Commit *commit, LoggedFiles *written);

/* One file that carries GENERATED_MARK, such as a preview or the report. */
bool commit_generated(Task *task, const char *path, Bytes content);

/* The files that the header at `path` calls its own, and last of all the header; none if it is not
 * ours. Their stamps and digests are 0. */
LoggedFiles commit_claims(Arena *arena, const char *header);

/* Removes an output. If someone has changed it since, it is kept in the state folder. */
bool commit_retire(Task *task, const LoggedFile *file);

/* Moves a file to the state folder, and says why. */
bool commit_put_away(Task *task, const char *path, const char *why);

/* Whether the file has the bytes that were logged. */
bool commit_is_intact(const LoggedFile *file);

#endif
