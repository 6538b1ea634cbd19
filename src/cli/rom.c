/* PLACEHOLDER */
#include "cli/command.h"

const Command COMMAND_ROM = {.name = "rom", .arguments = "", .summary = "Steps of a ROM build"};
