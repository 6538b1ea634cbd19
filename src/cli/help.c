#include "cli/help.h"

#include "cli/command.h"
#include "cli/inspect.h"
#include "cli/messages.h"
#include "cli/options.h"
#include "kinds/list.h"

#include <string.h>

enum { HELP_COLUMN = 26 };

static void add_row(Buffer *out, const char *left, const char *right)
{
    buffer_printf(out, "  %-*s %s\n", HELP_COLUMN - 3, left, right);
}

bool help_for_tool(Task *task, const char *tool)
{
    Arena *arena = &task->arena;
    Buffer out = {.arena = arena};
    buffer_printf(&out, "Usage: " TOOL_PREFIX "%s COMMAND FILE... [OPTION]...\n\nCommands:\n",
                  tool ? tool : "assets");
    for (const Kind *const *next = KINDS; *next; next++) {
        const Kind *kind = *next;
        if (tool && !text_equal(tool, kind->tool))
            continue;
        const char *prefix =
            tool || text_equal(kind->tool, "assets") ? "" : text_join(arena, kind->tool, " ");
        add_row(&out, text_join(arena, prefix, kind->table.name), kind->summary);
        if (kind == inspect_kind(kind->tool))
            add_row(&out, text_join(arena, prefix, "inspect"), "Describe a file; write nothing");
    }
    for (const Command *const *command = COMMANDS; !tool && *command; command++)
        if (!(*command)->internal)
            add_row(&out, text_printf(arena, "%s %s", (*command)->name, (*command)->arguments),
                    (*command)->summary);
    buffer_add_text(&out, "\nCOMMAND --help lists its options; --version prints the version.\n");
    return messages_print(task, &out);
}

static const char *key_argument(KeyType type)
{
    static const char *const ARGUMENTS[] = {
        [KEY_FLAG] = "",         [KEY_INT] = " N",           [KEY_REAL] = " X",
        [KEY_WORD] = " WORD",    [KEY_TEXT] = " TEXT",       [KEY_PATH] = " FILE",
        [KEY_INTS] = " N...",    [KEY_TEXTS] = " NAME...",   [KEY_PATHS] = " FILE...",
        [KEY_COLOR] = " COLOUR", [KEY_COLORS] = " COLOUR..."};
    return ARGUMENTS[type];
}

static void add_key(Buffer *out, const Key *key)
{
    Arena *arena = out->arena;
    const char *fallback = key_describe_default(arena, key), *help = key->help;
    if (key->type != KEY_FLAG)
        help = text_printf(arena, "%s (%s%s%s)", help, key_describe_values(arena, key),
                           fallback ? "; default " : "", fallback ? fallback : "");
    add_row(out, text_printf(arena, "--%s%s", key->name, key_argument(key->type)), help);
}

bool help_for_kind(Task *task, const Kind *kind, bool inspect)
{
    Arena *arena = &task->arena;
    Buffer out = {.arena = arena};
    buffer_printf(&out, "Usage: " TOOL_PREFIX "%s %s %s... [OPTION]...\n%s\n", kind->tool,
                  inspect ? "inspect" : kind->table.name,
                  inspect        ? "FILE"
                  : kind->source ? kind->source
                                 : "NAME" SETTINGS_SUFFIX,
                  inspect ? "Describe a file; write nothing" : kind->summary);
    if (kind->table.key_count)
        buffer_printf(&out, "\nOptions that are also keys under [%s] in the settings file:\n",
                      kind->table.name);
    for (size_t i = 0; i < kind->table.key_count; i++)
        add_key(&out, &kind->table.keys[i]);
    buffer_add_text(&out, "\nOptions of every command:\n");
    for (const SharedOption *option = SHARED_OPTIONS; option < SHARED_OPTIONS + SHARED_OPTION_COUNT;
         option++)
        add_row(&out,
                text_printf(arena, "%s--%s %s",
                            option->letter ? text_printf(arena, "-%c, ", option->letter) : "",
                            option->name, option->argument ? option->argument : ""),
                option->help);
    return messages_print(task, &out);
}
