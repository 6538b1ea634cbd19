#include "cli/command_list.h"

#include "cli/manual.h"

/* clang-format off */
#define EVERY_COMMAND(X) \
    X(COMMAND_INIT) \
    X(COMMAND_RULES) \
    X(COMMAND_WHY) \
    X(COMMAND_CLEAN) \
    X(COMMAND_SCAN) \
    X(COMMAND_PREPARE) \
    X(COMMAND_BUILD) \
    X(COMMAND_GATHER) \
    X(COMMAND_WATCH) \
    X(COMMAND_REPORT) \
    X(COMMAND_SDK) \
    X(COMMAND_ROM) \
    X(COMMAND_STEP)
/* clang-format on */

#define DECLARE(command) extern const Command command;
#define LIST(command) &(command),
EVERY_COMMAND(DECLARE)

static bool run_manual(Task *task, const Texts *words)
{
    return manual_print(task, COMMANDS, words);
}

static const Command MANUAL = {"manual", "man|markdown|schema",
                               "Print the man page, the settings reference or the JSON Schema",
                               false, run_manual};

const Command *const COMMANDS[] = {EVERY_COMMAND(LIST) & MANUAL, NULL};
