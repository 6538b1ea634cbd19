#include "build/node.h"

#include "base/names.h"
#include "build/outputs.h"
#include "formats/picture.h"
#include "kinds/list.h"
#include "settings/toml.h"

#include <string.h>

static Texts present_paths(Arena *arena, const LoggedFiles *files)
{
    Texts paths = {ARENA_RAW(arena, const char *, files->count), 0, files->count};
    for (size_t i = 0; i < files->count; i++)
        if (files->items[i].stamp != STAMP_MISSING && !file_is_pattern(files->items[i].path))
            paths.items[paths.count++] = files->items[i].path;
    return paths;
}

void node_recall(Arena *arena, Node *node)
{
    node->symbol = node->record->symbol;
    node->module = node->record->module;
    node->standalone = node->record->standalone;
    node->inputs = present_paths(arena, &node->record->inputs);
    node->outputs = present_paths(arena, &node->record->outputs);
}

/* For a file that does not parse, or has its `tool` misspelt or misplaced. */
static bool mentions_our_tool(Arena *arena, const char *path, bool in_any_key)
{
    char start[8192];
    size_t length = file_peek(path, start, sizeof start), kept = 0;
    for (size_t i = 0; i < length; i++)
        if (start[i] > 0) /* so UTF-16 and a byte order mark read as ASCII */
            start[kept++] = start[i];
    start[kept] = 0;
    Texts lines = text_split(arena, start, "\r\n");
    for (size_t i = 0; i < lines.count; i++) {
        const char *line = lines.items[i] + strspn(lines.items[i], " \t");
        const char *mention = strstr(line, TOOL_PREFIX);
        if (mention && mention < line + strcspn(line, "#") &&
            (in_any_key || text_starts_with(line, "tool")))
            return true;
    }
    return false;
}

static bool is_like_our_tool(Arena *arena, const char *tool)
{
    enum { MOST_SLIPS = 3 };
    for (const Kind *const *kind = KINDS; *kind; kind++)
        if (text_equal(tool, (*kind)->tool) ||
            text_distance(tool, text_join(arena, TOOL_PREFIX, (*kind)->tool)) <= MOST_SLIPS)
            return true;
    return text_starts_with(text_upper(arena, tool), "OPENSNES");
}

static bool is_our_table(const char *table)
{
    for (const Kind *const *kind = KINDS; table && *kind; kind++)
        if (text_equal((*kind)->table.name, table))
            return true;
    return false;
}

static bool has_only_keys_of(const TomlValue *table, const KeyTable *ours)
{
    for (const TomlValue *item = table->first; item; item = item->next) {
        bool known = false;
        for (size_t i = 0; i < ours->key_count; i++)
            known |= text_equal(ours->keys[i].name, item->name);
        if (!known)
            return false;
    }
    return true;
}

/* A [table] or [[table]] with a name like that of `ours`. A game's own data may have such a name
 * too, so the keys must fit, and with no keys the file must be named for a source. */
static bool resembles(const TomlValue *item, const KeyTable *ours, bool has_source)
{
    const TomlValue *table = item->type == TOML_ARRAY ? item->first : item;
    return table && table->type == TOML_TABLE && text_is_near(item->name, ours->name) &&
           (table->first || has_source) && has_only_keys_of(table, ours);
}

/* For a file whose [table] is misspelt or left out. */
static bool has_table_like_ours(const SettingsFile *file, bool has_source)
{
    for (const TomlValue *item = file->toml ? file->toml->first : NULL; item; item = item->next)
        for (const Kind *const *kind = KINDS; *kind; kind++) {
            const KeyTable *ours = &(*kind)->table;
            if (resembles(item, ours, has_source))
                return true;
            for (size_t i = 0; i < ours->list_count; i++)
                if (item->type == TOML_ARRAY && resembles(item, &ours->lists[i], false) &&
                    toml_find(item->first, "file"))
                    return true;
        }
    return false;
}

static bool is_ours(Arena *arena, const SettingsFile *file, bool parsed, bool in_folders)
{
    if (file->tool)
        return text_starts_with(file->tool, TOOL_PREFIX) ||
               (in_folders && is_like_our_tool(arena, file->tool));
    const char *source = text_without_end(arena, file->path, SETTINGS_SUFFIX);
    if (!in_folders)
        return parsed ? is_our_table(file->table) && strchr(source, '.') && file_exists(source)
                      : mentions_our_tool(arena, file->path, false);
    return picture_has_extension(source) || is_our_table(file->table) ||
           mentions_our_tool(arena, file->path, true) ||
           has_table_like_ours(file, strchr(source, '.') && file_exists(source));
}

static bool read_settings(Task *task, const char *path, bool in_folders, Asset *asset)
{
    Bytes content;
    SettingsFile file = {.path = path};
    bool parsed = file_read(task, path, SETTINGS_LARGEST_FILE, &content) &&
                  settings_parse(task, path, content, &file);
    /* If a file that cannot be read passed for another's, its outputs would be removed. */
    bool unreadable = task->status == STATUS_FILE_SYSTEM;
    if (unreadable || is_ours(&task->arena, &file, parsed, in_folders))
        return parsed && asset_from_settings(task, KINDS, &file, asset);
    task_clear_error(task);
    return false;
}

static bool read_asset(Task *task, const char *path, bool in_folders, Asset *asset)
{
    if (text_ends_with(path, SETTINGS_SUFFIX))
        return read_settings(task, path, in_folders, asset);
    if (!text_ends_with(path, MISNAMED_SETTINGS_SUFFIX))
        return asset_read(task, KINDS, path, NULL, asset);
    return mentions_our_tool(&task->arena, path, false) &&
           task_refuse(task, path,
                       "a settings file must end in " SETTINGS_SUFFIX
                       "; take the .txt off its name");
}

static bool keep_paths(Task *task, Arena *kept, const Texts *paths, Texts *copies)
{
    *copies = (Texts){ARENA_RAW(kept, const char *, paths->count), 0, paths->count};
    for (size_t i = 0; i < paths->count; i++) {
        if (!name_check_for_make(task, paths->items[i]))
            return false;
        ARRAY_PUSH(kept, copies, text_join(kept, paths->items[i], ""));
    }
    return true;
}

/* Some names of an SDK tool's outputs depend on content, and are known only from its last run. */
static void add_last_outputs(Arena *arena, const Record *record, const Texts *inputs,
                             Texts *outputs)
{
    for (size_t i = 0; record && record->sdk && i < record->outputs.count; i++) {
        const char *path = record->outputs.items[i].path;
        if (!texts_contain(outputs, path) && !texts_contain(inputs, path))
            ARRAY_PUSH(arena, outputs, path);
    }
}

bool node_load(Task *task, Arena *kept, Node *node, bool in_folders)
{
    Asset asset;
    if (!read_asset(task, node->path, in_folders, &asset) || !asset_plan(task, &asset))
        return false;
    Texts inputs = asset_inputs(&task->arena, &asset);
    Texts outputs = outputs_plan(&task->arena, &asset, &inputs, NULL);
    if (!keep_paths(task, kept, &inputs, &node->inputs) ||
        !keep_paths(task, kept, &outputs, &node->outputs))
        return false;
    if (asset.kind->delegated)
        add_last_outputs(kept, node->record, &node->inputs, &node->outputs);
    node->symbol = text_join(kept, asset_symbol(&asset), "");
    node->standalone = asset.plan.standalone;
    node->module = asset.plan.module ? asset.plan.module : "";
    if (!asset_check_source(task, &asset))
        node->absence = message_keep(kept, &task->error);
    task_clear_error(task);
    return true;
}
