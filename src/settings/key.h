/* One key's value, from TOML and back. */
#ifndef SETTINGS_KEY_H
#define SETTINGS_KEY_H

#include "settings/settings.h"
#include "settings/toml.h"

Value key_default(const Key *key);

/* Checks the type and the range, naming `subject`. Paths are relative to that file's folder,
 * unless the value has no line: then it is an option's. */
bool key_accept(Task *task, const char *subject, const Key *key, const TomlValue *given,
                Value *value);

/* What followed an option, as if it stood in a file. */
TomlValue key_parse_option(Arena *arena, const Key *key, const Texts *words);

/* As TOML, for a settings file in `folder`. */
void key_write(Buffer *out, const Key *key, const Value *value, const char *folder);

#endif
