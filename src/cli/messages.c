#include "cli/messages.h"

#include "base/text.h"

#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

#define RED "\033[1;31m"
#define YELLOW "\033[1;33m"
#define PLAIN "\033[0m"

static bool wants_color(void)
{
    const char *refusal = getenv("NO_COLOR"), *terminal = getenv("TERM");
    return !(refusal && *refusal) && !(terminal && text_equal(terminal, "dumb")) &&
           isatty(STDERR_FILENO);
}

/* In one write, so that the lines of parallel jobs stay whole. */
static void show(const Message *message, const char *program, const char *color, const char *rank)
{
    Arena arena = {0};
    Buffer line = {.arena = &arena};
    if (wants_color())
        buffer_printf(&line, "%s%s:" PLAIN " ", color, program);
    else
        buffer_printf(&line, "%s: ", program);
    if (message->file)
        buffer_printf(&line, "%s: ", message->file);
    if (message->line)
        buffer_printf(&line, "line %u: ", message->line);
    buffer_printf(&line, "%s%s\n", rank, message->text);
    fflush(stdout);
    fputs(buffer_text(&line), stderr);
    arena_free(&arena);
}

void messages_show_error(const Message *message, const char *program)
{
    show(message, program, RED, "");
}

void messages_show(Task *task, const char *program)
{
    for (size_t i = 0; i < task->warnings.count; i++)
        show(&task->warnings.items[i], program, YELLOW, "warning: ");
    task->warnings.count = 0;
    if (task->status != STATUS_DONE && task->error.text)
        messages_show_error(&task->error, program);
}

void messages_show_summary(const char *path, const char *summary)
{
    printf("%s: %s\n", path, summary);
    fflush(stdout);
}

bool messages_print(Task *task, const Buffer *text)
{
    return ((!text->size || fwrite(text->data, 1, text->size, stdout) == text->size) &&
            fflush(stdout) == 0) ||
           task_fail_errno(task, NULL, "write the output");
}
