#include "cli/help.h"

#include "cli/command_list.h"
#include "cli/inspect.h"
#include "cli/messages.h"
#include "cli/options.h"
#include "kinds/list.h"

#include <string.h>

#define INSPECT_SUMMARY "Describe each file in one line; write nothing"

enum { HELP_COLUMN = 26 };

static void add_row(Buffer *out, const char *left, const char *right)
{
    buffer_printf(out, "  %-*s %s\n", HELP_COLUMN - 3, left, right);
}

static void add_kinds(Buffer *out, const char *tool, bool delegated, const char *heading)
{
    Arena *arena = out->arena;
    for (Kinds next = KINDS; *next; next++) {
        const Kind *kind = *next;
        if ((tool && !text_equal(tool, kind->tool)) || kind->delegated != delegated)
            continue;
        buffer_add_text(out, heading);
        heading = "";
        const char *prefix =
            tool || text_equal(kind->tool, "assets") ? "" : text_join(arena, kind->tool, " ");
        add_row(out, text_join(arena, prefix, kind->table.name), kind->summary);
    }
}

bool help_for_tool(Task *task, const char *tool)
{
    Arena *arena = &task->arena;
    Buffer out = {.arena = arena};
    buffer_printf(&out, "Usage: " TOOL_PREFIX "%s COMMAND FILE... [OPTION]...\n",
                  tool ? tool : "assets");
    add_kinds(&out, tool, false, "\nCommands that need no SDK:\n");
    if (!tool || inspect_kind(tool))
        add_row(&out, tool ? "inspect" : "[TOOL] inspect", INSPECT_SUMMARY);
    for (const Command *const *command = COMMANDS; !tool && *command; command++)
        if (!(*command)->internal)
            add_row(&out, (*command)->name, (*command)->summary);
    add_kinds(&out, tool, true,
              "\nCommands that run the OpenSNES SDK's own tool, and so need OPENSNES to be set:\n");
    buffer_add_text(&out, "\nCOMMAND --help lists its options; --version prints the version.\n");
    return messages_print(task, &out);
}

bool help_for_command(Task *task, const Command *command)
{
    Buffer out = {.arena = &task->arena};
    buffer_printf(&out, "Usage: " PROGRAM_NAME " %s %s\n%s\n", command->name, command->arguments,
                  command->summary);
    if (strstr(command->arguments, "[--")) {
        buffer_add_text(&out, "\nOptions:\n");
        for (const SharedOption *option = COMMAND_OPTIONS; option->help; option++)
            add_row(&out, option_usage(out.arena, option), option->help);
    }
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

/* The SDK's tools get only the settings file, so their keys are no options. */
static void add_key(Buffer *out, const Key *key, bool is_option)
{
    Arena *arena = out->arena;
    const char *fallback = key_describe_default(arena, key), *help = key->help;
    if (key->type != KEY_FLAG)
        help = text_printf(arena, "%s (%s%s%s)", help, key_describe_values(arena, key),
                           fallback ? "; default " : "", fallback ? fallback : "");
    add_row(out,
            is_option ? text_printf(arena, "--%s%s", key->name,
                                    key->or_flag ? " [N...]" : key_argument(key->type))
                      : key->name,
            help);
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
                  inspect ? INSPECT_SUMMARY : kind->summary);
    if (kind->delegated)
        buffer_printf(&out, "This runs the OpenSNES SDK's " TOOL_PREFIX "%s.\n", kind->tool);
    const KeyTable *table = &kind->table;
    size_t key_count = inspect && text_equal(kind->tool, "assets") ? 0 : table->key_count;
    if (key_count)
        buffer_printf(&out, "\n%s under [%s] in the settings file:\n",
                      kind->delegated ? "Keys" : "Options that are also keys", table->name);
    for (size_t i = 0; i < key_count; i++)
        if (!table->keys[i].inert)
            add_key(&out, &table->keys[i], !kind->delegated);
    buffer_add_text(&out, key_count ? "\nOther options:\n" : "\nOptions:\n");
    for (SharedOptionId option = 0; option < SHARED_OPTION_COUNT; option++)
        if (option_applies(option, kind, inspect))
            add_row(&out, option_usage(arena, &SHARED_OPTIONS[option]),
                    SHARED_OPTIONS[option].help);
    for (size_t i = 0; !inspect && i < table->list_count; i++)
        buffer_printf(&out, "%s[[%s]]%s", i ? ", " : "\nThe settings file may also have ",
                      table->lists[i].name,
                      i + 1 < table->list_count ? "" : "; `man opensnes-assets` has their keys.\n");
    return messages_print(task, &out);
}
