/* --help, from the tables of kinds, keys and commands. */
#ifndef CLI_HELP_H
#define CLI_HELP_H

#include "cli/command.h"
#include "product/kind.h"

/* `tool` is "image", or NULL for every tool and command. */
bool help_for_tool(Task *task, const char *tool);

bool help_for_command(Task *task, const Command *command);
bool help_for_kind(Task *task, const Kind *kind, bool inspect);

#endif
