/* PLACEHOLDER */
#include "cli/command.h"

const Command COMMAND_MODULES = {.name = "modules", .arguments = "", .summary = "Library modules"};
