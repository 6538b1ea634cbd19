#include "base/task.h"

#include "base/text.h"

#include <errno.h>
#include <string.h>

PRINTF_LIKE(4, 0)
static Message message(Task *task, const char *file, unsigned line, const char *format,
                       va_list arguments)
{
    Buffer text = {.arena = &task->arena};
    buffer_vprintf(&text, format, arguments);
    return (Message){file ? text_join(&task->arena, file, "") : NULL, line, buffer_text(&text)};
}

void task_set_error(Task *task, Status status, const char *file, unsigned line, const char *format,
                    ...)
{
    va_list arguments;
    va_start(arguments, format);
    task->error = message(task, file, line, format, arguments);
    task->status = status;
    va_end(arguments);
}

void task_set_errno(Task *task, const char *file, const char *action)
{
    task_set_error(task, STATUS_FILE_SYSTEM, file, 0, "cannot %s: %s", action, strerror(errno));
}

void task_clear_error(Task *task)
{
    task->status = STATUS_DONE;
    task->marks.count = 0;
}

void task_warn(Task *task, const char *file, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    ARRAY_PUSH(&task->arena, &task->warnings, message(task, file, 0, format, arguments));
    va_end(arguments);
}

void task_mark(Task *task, Region region)
{
    ARRAY_PUSH(&task->arena, &task->marks, region);
}

void task_free(Task *task)
{
    arena_free(&task->arena);
    *task = (Task){.cpu = task->cpu};
}

const Message *message_keep(Arena *arena, const Message *message)
{
    Message *copy = ARENA_NEW(arena, Message, 1);
    *copy = (Message){message->file ? text_join(arena, message->file, "") : NULL, message->line,
                      text_join(arena, message->text, "")};
    return copy;
}
