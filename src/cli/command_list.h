#ifndef CLI_COMMAND_LIST_H
#define CLI_COMMAND_LIST_H

#include "cli/command.h"

/* Every command, then NULL. */
extern const Command *const COMMANDS[];

#endif
