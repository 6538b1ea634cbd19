/* PLACEHOLDER */
#include "cli/command.h"

const Command COMMAND_REPORT = {.name = "report", .arguments = "", .summary = "Write the report"};
