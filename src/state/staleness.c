#include "state/staleness.h"

#include "base/self.h"
#include "base/text.h"

#include <stdlib.h>
#include <string.h>

Environment staleness_environment(Task *task, const Log *log)
{
    const char *self = self_path(task), *sdk = getenv("OPENSNES");
    return (Environment){self ? file_stamp(self) : STAMP_MISSING,
                         bytes_hash(sdk ? sdk : "", sdk ? strlen(sdk) : 0) | 1, log->written};
}

static Staleness output_staleness(const LoggedFile *output, const Environment *environment)
{
    struct stat status;
    if (stat(output->path, &status) != 0)
        return OUTPUT_MISSING;
    /* A change in the clock tick of our own write leaves the stamp as it was. */
    bool doubtful = file_ctime(&status) >= environment->log_written;
    bool same = file_stamp_of(output->path, &status) == output->stamp &&
                (!doubtful || logged_file_is_intact(output));
    return same ? FRESH : OUTPUT_CHANGED;
}

Verdict staleness_of(const Record *record, const Environment *environment)
{
    if (!record)
        return (Verdict){NEVER_BUILT, NULL};
    if (record->tool == STAMP_MISSING)
        return (Verdict){CONVERTED_BY_COMMAND, NULL};
    if (record->tool != environment->tool)
        return (Verdict){TOOL_CHANGED, NULL};
    if (record->sdk && record->sdk != environment->sdk)
        return (Verdict){SDK_CHANGED, NULL};
    FOR_EACH (input, record->inputs) {
        Stamp stamp = file_stamp(input->path);
        if (stamp != input->stamp)
            return (Verdict){stamp == STAMP_MISSING ? INPUT_MISSING : INPUT_CHANGED, input->path};
    }
    for (size_t i = 0; i < record->outputs.count; i++) {
        Staleness staleness = output_staleness(&record->outputs.items[i], environment);
        if (staleness != FRESH)
            return (Verdict){staleness, record->outputs.items[i].path};
    }
    return (Verdict){FRESH, NULL};
}

bool staleness_keeps_plan(Staleness staleness)
{
    return staleness == FRESH || staleness > INPUT_CHANGED;
}

const char *staleness_explain(Arena *arena, Verdict verdict)
{
    static const char *const REASONS[] = {
        [FRESH] = "it is up to date",
        [NEVER_BUILT] = "it has not been converted yet",
        [UNFINISHED] = "no build has finished it yet",
        [COMMAND_CHANGED] = "its flags, settings or list of files changed",
        [CONVERTED_BY_COMMAND] = "a command converted it last, perhaps with other options",
        [TOOL_CHANGED] = "opensnes-assets was replaced",
        [SDK_CHANGED] = "OPENSNES names another SDK",
        [INPUT_MISSING] = ", which it reads, is gone",
        [INPUT_CHANGED] = " changed",
        [OUTPUT_MISSING] = ", which it writes, is gone",
        [OUTPUT_CHANGED] = ", which it writes, was changed",
        [INPUT_AWAITED] = ", which it reads, may change in this build",
    };
    return text_join(arena, verdict.culprit ? verdict.culprit : "", REASONS[verdict.staleness]);
}
