#include "cli/manual.h"

#include "base/version.h"
#include "cli/messages.h"
#include "cli/options.h"
#include "cli/schema.h"
#include "kinds/list.h"

#include <ctype.h>

#define RELEASE_DATE "2027-01-04"

static const char MAN_OPENING[] =
    ".\\\" " GENERATED_MARK "\n"
    ".TH OPENSNES-ASSETS 1 " RELEASE_DATE " \"opensnes-assets " VERSION "\"\n"
    ".SH NAME\n"
    "opensnes-assets \\- turn pictures and settings into data for SNES games\n"
    ".SH SYNOPSIS\n"
    ".B opensnes-assets\n.I command\n.RI [ argument ...]\n.br\n"
    ".B opensnes-assets\n.I tool kind\n.RI [ option ...]\n.IR file ...\n.br\n"
    ".BI opensnes- \"tool kind\"\n.RI [ option ...]\n.IR file ...\n.br\n"
    ".BI opensnes- tool\n.B inspect\n.RB [ \\-\\-json ]\n.IR file ...\n"
    ".SH DESCRIPTION\n"
    "A game's Makefile says\n.BR \"include opensnes.mk\" .\n"
    "Make then converts the pictures and settings files in\n.I res/\n"
    "and links the results into the ROM;\n.B make help\nlists its goals and variables.\n"
    ".PP\n"
    "Each conversion is also a command.\n"
    "It reads its input's settings file, if there is one, and options override that file.\n"
    "Each option of a kind is a key of its settings file, without the two dashes.\n"
    ".SH OPTIONS\n"
    ".TP\n.B \\-\\-version\nPrint the version.\n";

static const char MAN_CLOSING[] =
    ".SH ENVIRONMENT\n"
    ".TP\n.B OPENSNES\nThe OpenSNES SDK, whose tools convert the kinds that are marked so.\n"
    ".TP\n.B OPENSNES_ASSETS_THREADS\nThe most threads to use.\nThe outputs do not depend on it.\n"
    ".TP\n.B OPENSNES_ASSETS_VECTOR\n"
    "0 for no vector instructions, 1 for SSE2 or NEON, 2 for AVX2.\n"
    "The outputs do not depend on it.\n"
    ".TP\n.B TMPDIR\nWhere the SDK's tools are run.\n"
    ".TP\n.B NO_COLOR\nTurns coloured messages off.\n"
    ".SH FILES\n"
    ".TP\n.I res/hero.png.toml\nThe settings of\n.IR res/hero.png .\n"
    ".TP\n.I " STATE_FOLDER "/\nThe build's own files.\nSafe to delete.\n"
    ".SH EXIT STATUS\n"
    "0 when done, 1 for a refused input, 2 for wrong usage, 3 for a file system error.\n"
    ".SH SEE ALSO\n"
    ".BR make (1),\n.BR ca65 (1)\n";

static const char MARKDOWN_OPENING[] =
    "<!-- " GENERATED_MARK " from its tables of keys. `make docs` writes it again. -->\n"
    "# Settings\n"
    "\n"
    "A settings file is TOML. It is named after its source (`res/hero.png.toml`) or, for a kind\n"
    "without one, after its result (`res/perspective.toml`). Its table chooses the kind.\n"
    "A first line `tool = \"...\"`, as the OpenSNES SDK's files have, may be left out.\n"
    "\n"
    "```toml\n"
    "# res/hero.png.toml\n"
    "name = \"player\"  # optional: the symbol, in place of the file's name\n"
    "\n"
    "[sheet]\n"
    "size = 32\n"
    "```\n"
    "\n"
    "- A PNG under `res/` with no settings file is a 4 bpp background: `[convert]` with\n"
    "  `flip = true` and `colors = \"auto\"`.\n"
    "- Paths start at the settings file's folder.\n"
    "- Each key of the table is also an option: `opensnes-sprite sheet --size 32 res/hero.png`.\n"
    "  `--save` writes the options into the settings file.\n"
    "- [Values and syntax](settings-syntax.md) have a page of their own. An editor can\n"
    "  [complete and check](install.md#editors) these files.\n"
    "\n"
    "| Tool | Table | Makes |\n"
    "|---|---|---|\n";

static const char DELEGATED_NOTE[] = "Converted by the OpenSNES SDK's tool of this name.";

/* Keeps a line from starting a request, and dashes and quotes from being typeset. */
static void add_roff_line(Buffer *out, const char *text)
{
    buffer_add_text(out, "\\&");
    for (; *text; text++) {
        const char *escape = *text == '\\'   ? "\\e"
                             : *text == '-'  ? "\\-"
                             : *text == '"'  ? "\\(dq"
                             : *text == '\'' ? "\\(aq"
                                             : NULL;
        if (escape)
            buffer_add_text(out, escape);
        else
            buffer_add_byte(out, (uint8_t)*text);
    }
    buffer_add_byte(out, '\n');
}

static void add_man_item(Buffer *out, const char *term, const char *meaning)
{
    buffer_add_text(out, ".TP\n.B ");
    add_roff_line(out, term);
    add_roff_line(out, text_printf(out->arena, "%c%s.", toupper((uint8_t)*meaning), meaning + 1));
}

static void add_man_keys(Buffer *out, const KeyTable *table, const char *prefix)
{
    Arena *arena = out->arena;
    for (const Key *key = table->keys; key < table->keys + table->key_count; key++) {
        if (key->inert)
            continue;
        add_man_item(out, text_join(arena, prefix, key->name), key->help);
        const char *fallback = key_describe_default(arena, key);
        add_roff_line(out, text_printf(arena, "Takes %s%s%s.", key_describe_values(arena, key),
                                       key->required ? "; required"
                                       : fallback    ? "; the default is "
                                                     : "",
                                       fallback ? fallback : ""));
    }
}

static void add_man_kind(Buffer *out, const Kind *kind)
{
    Arena *arena = out->arena;
    buffer_add_text(out, ".SS ");
    add_roff_line(out, text_printf(arena, "opensnes-%s %s %s", kind->tool, kind->table.name,
                                   kind->source ? kind->source : "SETTINGS"));
    add_roff_line(out, text_join(arena, kind->summary, "."));
    if (kind->delegated)
        add_roff_line(out, DELEGATED_NOTE);
    add_man_keys(out, &kind->table, kind->delegated ? "" : "--");
    for (size_t i = 0; i < kind->table.list_count; i++) {
        const KeyTable *list = &kind->table.lists[i];
        buffer_printf(out, ".PP\nIn each [[%s]] of the settings file:\n", list->name);
        add_man_keys(out, list, "");
    }
}

static void write_man(Buffer *out, const Command *const *commands)
{
    buffer_add_text(out, MAN_OPENING);
    for (size_t i = 0; i < SHARED_OPTION_COUNT; i++)
        add_man_item(out, option_usage(out->arena, &SHARED_OPTIONS[i]), SHARED_OPTIONS[i].help);
    buffer_add_text(out, ".SH COMMANDS\n");
    for (const Command *const *command = commands; *command; command++)
        if (!(*command)->internal)
            add_man_item(out,
                         text_printf(out->arena, "%s%s%s", (*command)->name,
                                     *(*command)->arguments ? " " : "", (*command)->arguments),
                         (*command)->summary);
    buffer_add_text(out, ".PP\nOptions of those that look for assets:\n");
    for (const SharedOption *option = COMMAND_OPTIONS; option->name; option++)
        if (option->help)
            add_man_item(out, option_usage(out->arena, option), option->help);
    buffer_add_text(out, ".SH KINDS\n");
    for (const Kind *const *kind = KINDS; *kind; kind++)
        add_man_kind(out, *kind);
    buffer_add_text(out, MAN_CLOSING);
}

static void add_cell(Buffer *out, const char *text)
{
    buffer_add_byte(out, ' ');
    for (; *text; text++) {
        if (*text == '|' || *text == '<' || *text == '*')
            buffer_add_byte(out, '\\');
        buffer_add_byte(out, (uint8_t)*text);
    }
    buffer_add_text(out, " |");
}

static void add_markdown_keys(Buffer *out, const KeyTable *table)
{
    if (table->key_count)
        buffer_add_text(out, "\n| Key | Values | Default | Meaning |\n|---|---|---|---|\n");
    for (const Key *key = table->keys; key < table->keys + table->key_count; key++) {
        const char *fallback = key_describe_default(out->arena, key);
        buffer_printf(out, "| `%s` |", key->name);
        add_cell(out, key_describe_values(out->arena, key));
        add_cell(out, key->required ? "required" : fallback ? fallback : "none");
        add_cell(out, key->help);
        buffer_add_byte(out, '\n');
    }
}

static void write_markdown(Buffer *out)
{
    buffer_add_text(out, MARKDOWN_OPENING);
    for (const Kind *const *kind = KINDS; *kind; kind++) {
        const char *tool = (*kind)->tool, *table = (*kind)->table.name;
        buffer_printf(out, "| `opensnes-%s` | [`[%s]`](#opensnes-%s-%s) |", tool, table, tool,
                      table);
        add_cell(out, (*kind)->summary);
        buffer_add_byte(out, '\n');
    }
    for (const Kind *const *kind = KINDS; *kind; kind++) {
        const KeyTable *table = &(*kind)->table;
        buffer_printf(out, "\n## opensnes-%s `[%s]`\n\n%s.\n", (*kind)->tool, table->name,
                      (*kind)->summary);
        if ((*kind)->delegated)
            buffer_printf(out, "%s\n", DELEGATED_NOTE);
        add_markdown_keys(out, table);
        for (size_t i = 0; i < table->list_count; i++) {
            buffer_printf(out, "\nEach `[[%s]]`:\n", table->lists[i].name);
            add_markdown_keys(out, &table->lists[i]);
        }
    }
}

bool manual_print(Task *task, const Command *const *commands, const Texts *words)
{
    const char *form = words->count == 1 ? words->items[0] : "";
    Buffer out = {.arena = &task->arena};
    if (text_equal(form, "man"))
        write_man(&out, commands);
    else if (text_equal(form, "markdown"))
        write_markdown(&out);
    else if (text_equal(form, "schema"))
        schema_write(&out);
    else
        return task_misuse(task, "manual takes one word: man, markdown or schema");
    return messages_print(task, &out);
}
