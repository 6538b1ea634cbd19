/* PLACEHOLDER */
#include "cli/command.h"

const Command COMMAND_INIT = {.name = "init", .arguments = "", .summary = "Start a game"};
