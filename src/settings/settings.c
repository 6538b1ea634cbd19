#include "settings/settings.h"

#include "settings/key.h"

#include <string.h>

enum { TOP_TOOL, TOP_NAME, TOP_VRAM, VRAM_BYTES = 65536 };

/* `vram` only feeds a report of the SDK's, so we check it and no more. */
static const Key TOP_KEYS[] = {
    [TOP_TOOL] = {"tool", .type = KEY_TEXT},
    [TOP_NAME] = {"name", .type = KEY_TEXT},
    [TOP_VRAM] = {"vram", .type = KEY_INT, .max = VRAM_BYTES},
};
static const KeyTable TOP = {.keys = TOP_KEYS, .key_count = COUNT_OF(TOP_KEYS)};

bool settings_parse(Task *task, const char *path, Bytes content, SettingsFile *file)
{
    *file = (SettingsFile){.path = path};
    if (content.size > SETTINGS_LARGEST_FILE)
        return task_refuse(task, path, "has %zu bytes; the limit for settings is %d", content.size,
                           SETTINGS_LARGEST_FILE);
    bool done = toml_parse(task, path, content, &file->toml);
    const TomlPair *tool = toml_find(file->toml, TOP_KEYS[TOP_TOOL].name);
    if (tool) {
        file->tool = tool->value.type == TOML_STRING ? tool->value.text : NULL;
        file->tool_line = tool->value.line;
    }
    for (const Toml *table = file->toml->next; table && !file->table; table = table->next) {
        if (!table->repeated) {
            file->table = table->name;
            file->table_line = table->line;
        }
    }
    return done;
}

static const Key *find_key(const KeyTable *table, const char *name)
{
    for (const Key *key = table->keys; key < table->keys + table->key_count; key++)
        if (key->name[0] == name[0] && text_equal(key->name, name))
            return key;
    return NULL;
}

static const char *nearest_key(Arena *arena, const KeyTable *table, const char *name)
{
    const char **names = ARENA_NEW(arena, const char *, table->key_count);
    for (size_t i = 0; i < table->key_count; i++)
        names[i] = table->keys[i].name;
    return text_nearest(name, names, table->key_count);
}

/* `name` is no key of `here`, which is the top level, `kind` or one of its lists. */
static const char *key_advice(Arena *arena, const KeyTable *kind, const KeyTable *here,
                              const char *name)
{
    if (find_key(kind, name))
        return text_printf(arena, "move it below a [%s] line", kind->name);
    if (find_key(&TOP, name))
        return "move it to the top, above the first [table]";
    for (const KeyTable *const *own = here->own_tables; own && *own; own++)
        if (find_key(*own, name))
            return text_printf(arena, "it belongs in that file's own settings, below [%s]",
                               (*own)->name);
    for (size_t i = 0; i < kind->list_count; i++)
        if (find_key(&kind->lists[i], name))
            return text_printf(arena, "it belongs below a [[%s]] line", kind->lists[i].name);
    if (text_equal(name, "out") || text_equal(name, "save"))
        return text_printf(arena, "--%s is for the command line only", name);
    const char *nearest = nearest_key(arena, here, name);
    return nearest ? text_printf(arena, "the nearest is `%s`", nearest) : "remove it";
}

static bool bind_pairs(Task *task, const Settings *settings, const Toml *toml, const KeyTable *here,
                       Value *values)
{
    for (const TomlPair *pair = toml->pairs; pair; pair = pair->next) {
        const Key *key = find_key(here, pair->name);
        if (!key)
            return task_refuse_line(
                task, settings->path, pair->value.line, "unknown key `%s` %s; %s", pair->name,
                !toml->name ? "at the top level"
                            : text_printf(&task->arena, toml->repeated ? "in [[%s]]" : "in [%s]",
                                          toml->name),
                key_advice(&task->arena, settings->table, here, pair->name));
        if (!key_accept(task, settings->path, key, &pair->value, &values[key - here->keys]))
            return false;
    }
    return true;
}

static Value *default_values(Arena *arena, const KeyTable *table)
{
    Value *values = ARENA_RAW(arena, Value, table->key_count);
    for (size_t i = 0; i < table->key_count; i++)
        values[i] = key_default(&table->keys[i]);
    return values;
}

Settings settings_defaults(Arena *arena, const KeyTable *table)
{
    return (Settings){.table = table, .values = default_values(arena, table)};
}

/* WLA-DX hides labels that start with an underscore. */
static bool is_symbol(const char *name)
{
    static const char CHARACTERS[] =
        "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_";
    return !name[strspn(name, CHARACTERS)] && !strchr("0123456789_", name[0]);
}

static bool bind_top(Task *task, const Toml *toml, Settings *settings)
{
    Value values[COUNT_OF(TOP_KEYS)] = {{0}};
    if (!bind_pairs(task, settings, toml, &TOP, values))
        return false;
    settings->name = values[TOP_NAME].text;
    if (settings->name && !is_symbol(settings->name))
        return task_refuse_line(task, settings->path, values[TOP_NAME].line,
                                "name becomes a symbol in C and assembly; start it with a letter, "
                                "and use only ASCII letters, digits and _");
    return true;
}

static bool refuse_table(Task *task, const Settings *settings, const Toml *toml)
{
    const KeyTable *kind = settings->table;
    Buffer known = {.arena = &task->arena};
    buffer_printf(&known, "[%s]", kind->name);
    for (size_t i = 0; i < kind->list_count; i++)
        buffer_printf(&known, "%s[[%s]]", i + 1 < kind->list_count ? ", " : " and ",
                      kind->lists[i].name);
    return task_refuse_line(task, settings->path, toml->line,
                            toml->repeated ? "unknown table [[%s]]; this file can have only %s"
                                           : "unknown table [%s]; this file can have only %s",
                            toml->name, buffer_text(&known));
}

static bool bind_table(Task *task, const Toml *toml, Settings *settings)
{
    const KeyTable *kind = settings->table;
    if (!toml->repeated && text_equal(toml->name, kind->name))
        return bind_pairs(task, settings, toml, kind, settings->values);
    for (size_t i = 0; toml->repeated && i < kind->list_count; i++) {
        if (text_equal(toml->name, kind->lists[i].name)) {
            SettingsEntry entry = {i, toml->line, default_values(&task->arena, &kind->lists[i])};
            ARRAY_PUSH(&task->arena, &settings->entries, entry);
            return bind_pairs(task, settings, toml, &kind->lists[i], entry.values);
        }
    }
    return refuse_table(task, settings, toml);
}

bool settings_bind(Task *task, const SettingsFile *file, const KeyTable *table, Settings *settings)
{
    *settings = settings_defaults(&task->arena, table);
    settings->path = file->path;
    bool done = bind_top(task, file->toml, settings);
    for (const Toml *toml = file->toml->next; done && toml; toml = toml->next)
        done = bind_table(task, toml, settings);
    return done;
}

static const Key *missing_key(const KeyTable *table, const Value *values)
{
    for (size_t i = 0; i < table->key_count; i++)
        if (table->keys[i].required && !values[i].given)
            return &table->keys[i];
    return NULL;
}

bool settings_check_required(Task *task, const Settings *settings, const char *subject)
{
    const Key *key = missing_key(settings->table, settings->values);
    if (key)
        return task_refuse(task, subject, "[%s] needs the key `%s` (%s); add it, or give --%s",
                           settings->table->name, key->name, key_describe_values(&task->arena, key),
                           key->name);
    for (size_t i = 0; i < settings->entries.count; i++) {
        const SettingsEntry *entry = &settings->entries.items[i];
        const KeyTable *list = &settings->table->lists[entry->list];
        if ((key = missing_key(list, entry->values)))
            return task_refuse_line(task, subject, entry->line,
                                    "[[%s]] needs the key `%s` (%s); add it", list->name, key->name,
                                    key_describe_values(&task->arena, key));
    }
    return true;
}

bool settings_set_option(Task *task, Settings *settings, size_t key, const Texts *words,
                         const char *subject)
{
    const Key *option = &settings->table->keys[key];
    TomlValue given = key_parse_option(&task->arena, option, words);
    return key_accept(task, subject, option, &given, &settings->values[key]);
}
