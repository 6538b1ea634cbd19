/* A step of rules/opensnes-modules.mk: `modules NAME KNOWN...` refuses a name that is not known. */
#include "cli/command.h"

static bool run(Task *task, const Texts *words)
{
    if (words->count < 2)
        return task_misuse(task, "modules takes a name, then the library's modules");
    const char *name = words->items[0];
    const char *nearest = text_nearest(name, words->items + 1, words->count - 1);
    if (text_equal(name, nearest))
        return true;

    Buffer known = {.arena = &task->arena};
    for (size_t i = 1; i < words->count; i++)
        buffer_printf(&known, " %s", words->items[i]);
    return task_refuse(task, "LIB_MODULES",
                       "there is no module \"%s\"; did you mean \"%s\"? "
                       "The SDK has:%s",
                       name, nearest, buffer_text(&known));
}

const Command COMMAND_MODULES = {.name = "modules",
                                 .arguments = "NAME KNOWN...",
                                 .summary = "Checks the name of a library module",
                                 .internal = true,
                                 .run = run};
