/* `opensnes-image hicolor` is `opensnes-assets image hicolor`, through a link. */
#include "base/path.h"
#include "base/version.h"
#include "cli/command_list.h"
#include "cli/convert.h"
#include "cli/help.h"
#include "cli/inspect.h"
#include "cli/messages.h"
#include "kinds/list.h"

#include <signal.h>
#include <string.h>

static Texts after_first(const Texts *words)
{
    return (Texts){words->items + 1, words->count - 1, words->count - 1};
}

static bool is_tool(const char *word)
{
    for (const Kind *const *kind = KINDS; *kind; kind++)
        if (text_equal((*kind)->tool, word))
            return true;
    return false;
}

static bool asks_for_help(const char *word)
{
    return text_equal(word, "--help") || text_equal(word, "-h") || text_equal(word, "help");
}

/* An internal command may be handed another program's options, which are not ours to read. */
static bool run_command(Task *task, const Command *command, const Texts *words)
{
    Texts first = {words->items, command->internal ? MIN(words->count, 1) : words->count}, attached;
    if (texts_contain(&first, "--help") || texts_contain(&first, "-h"))
        return help_for_command(task, command);
    if (command->internal && !strstr(command->arguments, "[OPTION]") &&
        !strstr(command->arguments, "[--"))
        return command->run(task, words);
    return options_attach_values(task, words, &attached) && command->run(task, &attached);
}

static bool run(Task *task, const char **tool, const Texts *words)
{
    Arena *arena = &task->arena;
    bool whole = text_equal(*tool, "assets");
    if (!words->count)
        return task_misuse(task, "name a command; --help lists them");
    const char *word = words->items[0];
    Texts rest = after_first(words), known = {0};
    if (text_equal(word, "help") && rest.count && !asks_for_help(rest.items[0])) {
        FOR_EACH (topic, rest)
            ARRAY_PUSH(arena, &known, *topic);
        ARRAY_PUSH(arena, &known, "--help");
        return run(task, tool, &known);
    }
    if (asks_for_help(word))
        return help_for_tool(task, whole ? NULL : *tool);
    if (text_equal(word, "--version")) {
        Buffer text = {.arena = arena};
        buffer_printf(&text, "opensnes-assets %s\n", VERSION);
        return messages_print(task, &text);
    }
    if (whole && is_tool(word)) {
        *tool = word;
        return run(task, tool, &rest);
    }
    for (const Command *const *command = COMMANDS; whole && *command; command++) {
        if (text_equal((*command)->name, word))
            return run_command(task, *command, &rest);
        if (!(*command)->internal)
            ARRAY_PUSH(arena, &known, (*command)->name);
    }
    const Kind *inspected = inspect_kind(*tool);
    if (inspected && text_equal(word, "inspect"))
        return convert_command(task, inspected, true, &rest);
    if (inspected)
        ARRAY_PUSH(arena, &known, "inspect");
    Buffer meant = {.arena = arena};
    for (const Kind *const *next = KINDS; *next; next++) {
        const Kind *kind = *next;
        if (text_equal(kind->tool, *tool) && text_equal(kind->table.name, word))
            return convert_command(task, kind, false, &rest);
        if (text_equal(kind->tool, *tool))
            ARRAY_PUSH(arena, &known, kind->table.name);
        else if (whole)
            ARRAY_PUSH(arena, &known, text_printf(arena, "%s %s", kind->tool, kind->table.name));
        if (whole && text_equal(kind->table.name, word))
            buffer_printf(&meant, "%s`%s %s`", meant.size ? ", " : "", kind->tool, word);
    }
    if (meant.size)
        return task_misuse(task, "`%s` needs its tool in front: %s", word, buffer_text(&meant));
    if (known.count && strchr(word, '.'))
        return task_misuse(task,
                           "a command comes before the file, as in `%s %s`; --help lists them",
                           inspected ? "inspect" : known.items[0], word);
    const char *nearest = text_nearest(word, known.items, known.count);
    if (!text_is_near(word, nearest))
        return task_misuse(task, "there is no command `%s`; --help lists them", word);
    return task_misuse(task, "there is no command `%s`; did you mean `%s`? --help lists them", word,
                       nearest);
}

int main(int count, char **arguments)
{
    /* A file past the size limit of `ulimit -f` is then an error like a full disk. */
    signal(SIGXFSZ, SIG_IGN);
    Task task = {.cpu = cpu_detect()};
    const char *name = path_name(arguments[0]), *tool = "assets";
    if (text_starts_with(name, TOOL_PREFIX) && is_tool(name + strlen(TOOL_PREFIX)))
        tool = name + strlen(TOOL_PREFIX);
    Texts all = {(const char **)arguments, (size_t)count, (size_t)count}, words = after_first(&all);
    run(&task, &tool, &words);
    messages_show(&task, text_join(&task.arena, TOOL_PREFIX, tool));
    Status status = task.status;
    task_free(&task);
    return (int)status;
}
