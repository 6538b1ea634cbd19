/* `opensnes-assets manual`: the man page, the settings reference and the schema, from the tables
 * of commands and keys. */
#ifndef CLI_MANUAL_H
#define CLI_MANUAL_H

#include "cli/command.h"

/* `commands` ends with NULL. `words` say which of the three is wanted. */
bool manual_print(Task *task, const Command *const *commands, const Texts *words);

#endif
