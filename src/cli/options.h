/* The command line of a conversion: its inputs, the options of every kind, and the kind's keys. */
#ifndef CLI_OPTIONS_H
#define CLI_OPTIONS_H

#include "product/kind.h"

typedef enum {
    OPTION_OUT,
    OPTION_SAVE,
    OPTION_JSON,
    OPTION_PREVIEW,
    OPTION_GROUND,
    OPTION_QUIET,
    OPTION_HELP,
    SHARED_OPTION_COUNT
} SharedOptionId;

typedef struct {
    const char *name;     /* without the dashes */
    const char *argument; /* "DIR", or NULL */
    const char *help;
    char letter; /* of its short form, or 0 */
} SharedOption;

extern const SharedOption SHARED_OPTIONS[SHARED_OPTION_COUNT];

/* The options with a value of the commands in command.h, then one with no name. Those that only the
 * Make rules give have no help. */
extern const SharedOption COMMAND_OPTIONS[];

typedef struct {
    size_t key;
    Texts words;
} KeyOption;

typedef struct {
    Texts inputs;
    const char *shared[SHARED_OPTION_COUNT]; /* the argument, "" if it takes none; NULL if absent */
    ARRAY(KeyOption) keys;
} Options;

/* "-o, --out DIR". */
const char *option_usage(Arena *arena, const SharedOption *option);

/* Whether the option can do anything in that kind's conversion, or in its tool's `inspect`. */
bool option_applies(SharedOptionId option, const Kind *kind, bool inspecting);

bool options_parse(Task *task, const Kind *kind, bool inspecting, const Texts *words,
                   Options *options);

/* Rewrites each `--name value` of COMMAND_OPTIONS as `--name=value`. */
bool options_attach_values(Task *task, const Texts *words, Texts *attached);

/* Overrides the asset's settings. */
bool options_apply(Task *task, const Options *options, Asset *asset);

#endif
