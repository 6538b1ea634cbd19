/* PLACEHOLDER */
#include "cli/command.h"

const Command COMMAND_MANUAL = {.name = "manual", .arguments = "", .summary = "Print the manual"};
