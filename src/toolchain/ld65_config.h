/* A linker configuration for ld65, as a list of entries that a game may add to or replace. */
#ifndef TOOLCHAIN_LD65_CONFIG_H
#define TOOLCHAIN_LD65_CONFIG_H

#include "base/task.h"

/* Writes the configuration `ours` with the entries of the game's file. One with the name of ours
 * takes its place, and the others follow ours in their block. */
bool ld65_config_merge(Task *task, const char *ours, const char *path, Buffer *out);

#endif
