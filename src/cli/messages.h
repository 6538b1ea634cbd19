/* What the user reads. */
#ifndef CLI_MESSAGES_H
#define CLI_MESSAGES_H

#include "base/task.h"

/* Prints the task's warnings and its error to stderr, and forgets the warnings. */
void messages_show(Task *task, const char *program);

void messages_show_error(const Message *message, const char *program);

/* The line that tells of one converted asset. */
void messages_show_summary(const char *path, const char *summary);

/* Writes to stdout. */
bool messages_print(Task *task, const Buffer *text);

#endif
