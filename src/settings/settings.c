#include "settings/settings.h"

#include "settings/key.h"

#include <stdlib.h>
#include <string.h>

enum { TOP_TOOL, TOP_NAME, TOP_STEM, TOP_VRAM, VRAM_BYTES = 65536 };

/* `vram` only feeds a report of the SDK's, so we check it and no more. */
static const Key TOP_KEYS[] = {
    [TOP_TOOL] = {"tool", .type = KEY_TEXT},
    [TOP_NAME] = {"name", .type = KEY_TEXT},
    [TOP_STEM] = {"stem", .type = KEY_TEXT},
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
    const TomlValue *tool = toml_find(file->toml, TOP_KEYS[TOP_TOOL].name);
    if (tool) {
        file->tool = tool->type == TOML_STRING ? tool->text : NULL;
        file->tool_line = tool->line;
    }
    for (const TomlValue *item = file->toml->first; item && !file->table; item = item->next) {
        if (item->type == TOML_TABLE) {
            file->table = item->name;
            file->table_line = item->line;
        }
    }
    return done;
}

const Key *key_find(const KeyTable *table, const char *name)
{
    for (const Key *key = table->keys; key < table->keys + table->key_count; key++)
        if (key->name[0] == name[0] && text_equal(key->name, name))
            return key;
    return NULL;
}

Value *settings_value(const Settings *settings, const char *name)
{
    const Key *key = key_find(settings->table, name);
    return key ? &settings->values[key - settings->table->keys] : NULL;
}

static const KeyTable *find_list(const KeyTable *kind, const char *name)
{
    for (size_t i = 0; i < kind->list_count; i++)
        if (text_equal(kind->lists[i].name, name))
            return &kind->lists[i];
    return NULL;
}

static const char *suggest_keys(Arena *arena, const KeyTable *table, const char *name)
{
    const char **names = ARENA_NEW(arena, const char *, table->key_count);
    Buffer all = {.arena = arena};
    buffer_add_text(&all, "remove it");
    for (size_t i = 0; i < table->key_count; i++) {
        names[i] = table->keys[i].name;
        buffer_printf(&all, "%s%s", i ? ", " : ", or use one of these: ", names[i]);
    }
    const char *nearest = text_nearest(name, names, table->key_count);
    return nearest && text_is_near(name, nearest)
               ? text_printf(arena, "the nearest is `%s`", nearest)
               : buffer_text(&all);
}

/* `name` is no key of `here`, which is the top level, `kind` or one of its lists. */
static const char *key_advice(Arena *arena, const KeyTable *kind, const KeyTable *here,
                              const char *name)
{
    if (find_list(kind, name))
        return text_printf(arena, "start each with a [[%s]] line", name);
    if (key_find(kind, name))
        return text_printf(arena, "move it below a [%s] line", kind->name);
    if (key_find(&TOP, name))
        return "move it to the top, above the first [table]";
    for (const KeyTable *const *own = here->own_tables; own && *own; own++)
        if (key_find(*own, name))
            return text_printf(arena, "it belongs in that file's own settings, below [%s]",
                               (*own)->name);
    for (size_t i = 0; i < kind->list_count; i++)
        if (key_find(&kind->lists[i], name))
            return text_printf(arena, "it belongs below a [[%s]] line", kind->lists[i].name);
    if (text_equal(name, "out") || text_equal(name, "save"))
        return text_printf(arena, "--%s is for the command line only", name);
    return suggest_keys(arena, here, name);
}

static bool bind_pair(Task *task, const Settings *settings, const TomlValue *pair,
                      const KeyTable *here, Value *values)
{
    const Key *key = key_find(here, pair->name);
    if (key)
        return key_accept(task, settings->path, key, pair, &values[key - here->keys]);
    return task_refuse_line(
        task, settings->path, pair->line, "unknown key `%s` %s; %s", pair->name,
        here == &TOP ? "at the top level"
                     : text_printf(&task->arena, here == settings->table ? "in [%s]" : "in [[%s]]",
                                   here->name),
        key_advice(&task->arena, settings->table, here, pair->name));
}

Value *values_copy(Arena *arena, const Value *values, size_t count)
{
    return memcpy(ARENA_RAW(arena, Value, count), values, count * sizeof *values);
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
    return !name[strspn(name, SYMBOL_CHARACTERS)] && !strchr("0123456789_", name[0]);
}

static bool is_list_of_tables(const TomlValue *value)
{
    for (const TomlValue *item = value->type == TOML_ARRAY ? value->first : NULL; item;
         item = item->next)
        if (item->type != TOML_TABLE)
            return false;
    return value->type == TOML_ARRAY;
}

static bool refuse_table(Task *task, const Settings *settings, const TomlValue *table)
{
    const KeyTable *kind = settings->table;
    Buffer known = {.arena = &task->arena};
    buffer_printf(&known, "[%s]", kind->name);
    for (size_t i = 0; i < kind->list_count; i++)
        buffer_printf(&known, "%s[[%s]]", i + 1 < kind->list_count ? ", " : " and ",
                      kind->lists[i].name);
    return task_refuse_line(task, settings->path, table->line,
                            table->type == TOML_ARRAY
                                ? "unknown table [[%s]]; this file can have only %s"
                                : "unknown table [%s]; this file can have only %s",
                            table->name, buffer_text(&known));
}

static Value *add_entry(Arena *arena, Settings *settings, const KeyTable *list, unsigned line)
{
    SettingsEntry entry = {(size_t)(list - settings->table->lists), line,
                           default_values(arena, list)};
    ARRAY_PUSH(arena, &settings->entries, entry);
    return entry.values;
}

static bool bind_entry(Task *task, const Settings *settings, const TomlValue *table,
                       const KeyTable *list, Value *values)
{
    for (const TomlValue *pair = table->first; pair; pair = pair->next)
        if (!bind_pair(task, settings, pair, list, values))
            return false;
    return true;
}

static bool bind_named_entry(Task *task, Settings *settings, const TomlValue *pair)
{
    const KeyTable *list = settings->table->lists;
    Value *values = add_entry(&task->arena, settings, list, pair->line);
    values[0] = (Value){.line = pair->line, .given = true, .text = pair->name};
    return pair->type == TOML_TABLE
               ? bind_entry(task, settings, pair, list, values)
               : key_accept(task, settings->path, &list->keys[1], pair, &values[1]);
}

static bool bind_kind(Task *task, Settings *settings, const TomlValue *table)
{
    const KeyTable *kind = settings->table;
    for (const TomlValue *pair = table->first; pair; pair = pair->next) {
        bool entry = kind->has_named_entries && !key_find(kind, pair->name) &&
                     (pair->type == TOML_STRING || pair->type == TOML_TABLE);
        if (!(entry ? bind_named_entry(task, settings, pair)
                    : bind_pair(task, settings, pair, kind, settings->values)))
            return false;
    }
    return true;
}

/* A table of the file, and the keys that it may have. */
typedef struct {
    const TomlValue *table;
    const KeyTable *keys;
} Section;

typedef ARRAY(Section) Sections;

static int compare_sections(const void *a, const void *b)
{
    const char *first = ((const Section *)a)->table->source;
    const char *second = ((const Section *)b)->table->source;
    return (first > second) - (first < second);
}

/* Binds the keys of the top level, and lists its tables in the file's order. */
static bool bind_top(Task *task, const TomlValue *top, Settings *settings, Sections *sections)
{
    Value values[COUNT_OF(TOP_KEYS)] = {{0}};
    for (const TomlValue *item = top->first; item; item = item->next) {
        const KeyTable *list = find_list(settings->table, item->name);
        if (item->type == TOML_TABLE && text_equal(item->name, settings->table->name)) {
            ARRAY_PUSH(&task->arena, sections, (Section){item, settings->table});
        } else if (list && is_list_of_tables(item)) {
            for (const TomlValue *entry = item->first; entry; entry = entry->next)
                ARRAY_PUSH(&task->arena, sections, (Section){entry, list});
        } else if (item->form != TOML_INLINE || item->type == TOML_TABLE) {
            return refuse_table(task, settings, item);
        } else if (!bind_pair(task, settings, item, &TOP, values)) {
            return false;
        }
    }
    if (sections->count)
        qsort(sections->items, sections->count, sizeof(Section), compare_sections);
    const char *stem = settings->stem = values[TOP_STEM].text;
    if (stem && (strchr(".", stem[0]) || strpbrk(stem, "/\\")))
        return task_refuse_line(task, settings->path, values[TOP_STEM].line,
                                "stem starts the name of each file that is written; give one with "
                                "no folder, and no dot in front");
    settings->name = values[TOP_NAME].text;
    if (settings->name && !is_symbol(settings->name))
        return task_refuse_line(task, settings->path, values[TOP_NAME].line,
                                "name becomes a symbol in C and assembly; start it with a letter, "
                                "and use only ASCII letters, digits and _");
    return true;
}

bool settings_bind(Task *task, const SettingsFile *file, const KeyTable *table, Settings *settings)
{
    *settings = settings_defaults(&task->arena, table);
    settings->path = file->path;
    Sections sections = {0};
    bool done = bind_top(task, file->toml, settings, &sections);
    for (size_t i = 0; done && i < sections.count; i++) {
        Section section = sections.items[i];
        done =
            section.keys == table
                ? bind_kind(task, settings, section.table)
                : bind_entry(task, settings, section.table, section.keys,
                             add_entry(&task->arena, settings, section.keys, section.table->line));
    }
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
    FOR_EACH (entry, settings->entries) {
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
