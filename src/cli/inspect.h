/* `inspect`: what a file holds, in one line and in figures. It writes nothing. */
#ifndef CLI_INSPECT_H
#define CLI_INSPECT_H

#include "cli/options.h"

/* The kind whose keys are the options of a tool's `inspect`; NULL if the SDK does all its work. */
const Kind *inspect_kind(const char *tool);

/* `kind` is from inspect_kind. `opensnes-assets inspect` goes by the file, whatever its tool. */
bool inspect_file(Task *task, const Kind *kind, const Options *options, const char *path,
                  Stats *stats);

/* The chief figures, in words. */
const char *inspect_line(const Stats *stats);

#endif
