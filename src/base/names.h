/* Which file names a build can use, and how they cross Make and the shell as text. */
#ifndef BASE_NAMES_H
#define BASE_NAMES_H

#include "base/task.h"
#include "base/text.h"

#define PREVIEW_SUFFIX ".preview.png"

/* One spelling for each file: from the working folder, without detours. */
const char *name_in_project(Arena *arena, const char *path);

/* Names that differ only in case are one name, on every system, since they are on some. */
bool names_contain(const Texts *paths, const char *path);

/* Each refuses `file` if `text` cannot stand in C and assembly source, or there and in a rule. */
bool name_check_for_source(Task *task, const char *file, const char *text);
bool name_check_for_make(Task *task, const char *path);

/* As a target or a prerequisite. */
void name_write_for_rule(Buffer *out, const char *path);

/* As an argument in a recipe: `%20` for a space, and so for all that Make or a shell would read. */
void name_write_encoded(Buffer *out, const char *path);
size_t name_encoded_length(const char *path);
const char *name_decode(Arena *arena, const char *word);

#endif
