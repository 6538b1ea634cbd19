/* --save. Only the values change: every other byte of the file is copied. */
#include "settings/settings.h"

#include "base/path.h"
#include "settings/key.h"

#include <string.h>

typedef struct {
    const Settings *settings;
    const char *folder;
    const char *copied; /* how far into the old text */
    const char *newline;
    Buffer out;
} Rewrite;

static void copy_to(Rewrite *rewrite, const char *place)
{
    buffer_add(&rewrite->out, rewrite->copied, (size_t)(place - rewrite->copied));
    rewrite->copied = place;
}

static bool is_option(const Value *value)
{
    return value->given && value->line == 0;
}

/* Stops after the table's last key. */
static void replace_values(Rewrite *rewrite, const TomlValue *toml)
{
    const Settings *settings = rewrite->settings;
    for (const TomlValue *pair = toml->first; pair; pair = pair->next) {
        const Value *value = settings_value(settings, pair->name);
        if (value && is_option(value)) {
            copy_to(rewrite, pair->source);
            key_write(&rewrite->out, key_find(settings->table, pair->name), value, rewrite->folder);
            rewrite->copied += pair->length;
        }
    }
    copy_to(rewrite, toml->end);
}

/* In the form of the table's other keys. Each line end goes before its key, so the one that
 * follows in the old text is kept. */
static void add_keys(Rewrite *rewrite, const TomlValue *toml)
{
    const KeyTable *table = rewrite->settings->table;
    size_t count = toml->count;
    for (size_t i = 0; i < table->key_count; i++) {
        const Value *value = &rewrite->settings->values[i];
        if (!is_option(value) || toml_find(toml, table->keys[i].name))
            continue;
        buffer_add_text(&rewrite->out, toml->form != TOML_INLINE ? rewrite->newline
                                       : count++                 ? ", "
                                                                 : "");
        if (toml->form == TOML_DOTTED)
            buffer_printf(&rewrite->out, "%s.", table->name);
        buffer_printf(&rewrite->out, "%s = ", table->keys[i].name);
        key_write(&rewrite->out, &table->keys[i], value, rewrite->folder);
    }
}

static void add_table(Rewrite *rewrite)
{
    Buffer *out = &rewrite->out;
    if (out->data[out->size - 1] != '\n')
        buffer_add_text(out, rewrite->newline);
    buffer_printf(out, "%s[%s]", rewrite->newline, rewrite->settings->table->name);
    add_keys(rewrite, &(TomlValue){TOML_TABLE, .form = TOML_HEADER});
    buffer_add_text(out, rewrite->newline);
}

bool settings_rewrite(Task *task, const Settings *settings, const char *tool, const char *path,
                      Bytes old, Bytes *updated)
{
    SettingsFile file;
    if (!settings_parse(task, path, old, &file))
        return false;
    const char *text = old.size ? (const char *)old.data : "";
    Rewrite rewrite = {settings,
                       path_folder(&task->arena, path),
                       text,
                       memchr(text, '\r', old.size) ? "\r\n" : "\n",
                       {.arena = &task->arena}};
    if (!file.tool_line) {
        copy_to(&rewrite, text + toml_bom_length(old));
        buffer_printf(&rewrite.out, "tool = \"%s\"%s", tool, rewrite.newline);
    }
    const TomlValue *toml = toml_find(file.toml, settings->table->name);
    bool has_table = toml && toml->type == TOML_TABLE && toml->form != TOML_IMPLIED;
    if (has_table) {
        replace_values(&rewrite, toml);
        add_keys(&rewrite, toml);
    }
    copy_to(&rewrite, text + old.size);
    if (!has_table)
        add_table(&rewrite);
    *updated = buffer_bytes(&rewrite.out);
    /* An option can hold what no settings file may, such as a name that is not UTF-8. */
    return settings_parse(task, path, *updated, &file) ||
           task_refuse(task, path, "cannot hold these options (%s)", task->error.text);
}
