#include "build/asset.h"

#include "base/file.h"
#include "base/path.h"
#include "build/delegate.h"
#include "build/members.h"
#include "build/names.h"
#include "formats/picture.h"
#include "kinds/scene/scene.h"

#include <string.h>

const char *asset_settings_path(Arena *arena, const char *path)
{
    return text_ends_with(path, SETTINGS_SUFFIX) ? path : text_join(arena, path, SETTINGS_SUFFIX);
}

static void place(Arena *arena, Asset *asset, const char *path)
{
    const char *settings = asset_settings_path(arena, path), *wanted = asset->kind->source;
    const char *source = text_without_end(arena, settings, SETTINGS_SUFFIX);
    bool has_source = wanted && (wanted[0] != '[' || picture_has_extension(source));
    asset->path = has_source ? source : settings;
    asset->stem = path_stem(arena, asset->path);
}

Asset asset_new(Arena *arena, const Kind *kind, const char *path)
{
    Asset asset = {.kind = kind, .settings = settings_defaults(arena, &kind->table)};
    place(arena, &asset, path);
    return asset;
}

static bool refuse_kind(Task *task, const SettingsFile *file)
{
    Arena *arena = &task->arena;
    Texts tools = {0}, tables = {0};
    const char *fitting = NULL;
    for (const Kind *const *kind = KINDS; *kind; kind++) {
        const char *tool = text_join(arena, TOOL_PREFIX, (*kind)->tool);
        ARRAY_PUSH(arena, &tools, tool);
        if (file->tool && text_equal(tool, file->tool))
            ARRAY_PUSH(arena, &tables, (*kind)->table.name);
        if (!fitting && file->table && text_equal((*kind)->table.name, file->table))
            fitting = tool;
    }
    if (!file->tool)
        return task_refuse(task, file->path,
                           "has no `tool`; make its first line tool = \"%s\", or list the file in "
                           "ASSET_IGNORE",
                           fitting ? fitting : TOOL_PREFIX "tileset");
    if (!tables.count)
        return task_refuse_line(task, file->path, file->tool_line,
                                "there is no tool \"%s\"; did you mean \"%s\"?", file->tool,
                                text_nearest(file->tool, tools.items, tools.count));
    Buffer choices = {.arena = arena};
    for (size_t i = 0; i < tables.count; i++)
        buffer_printf(&choices, "%s[%s]", i ? i + 1 < tables.count ? ", " : " or " : "",
                      tables.items[i]);
    if (!file->table)
        return task_refuse_line(task, file->path, file->tool_line,
                                "no table says what %s is to do; add the line %s", file->tool,
                                buffer_text(&choices));
    if (fitting)
        return task_refuse_line(task, file->path, file->table_line,
                                "[%s] belongs to \"%s\"; change `tool`, or use %s", file->table,
                                fitting, buffer_text(&choices));
    return task_refuse_line(task, file->path, file->table_line,
                            "%s has no table [%s]; did you mean [%s]?", file->tool, file->table,
                            text_nearest(file->table, tables.items, tables.count));
}

bool asset_from_settings(Task *task, const SettingsFile *file, Asset *asset)
{
    bool named = file->tool && file->table && text_starts_with(file->tool, TOOL_PREFIX);
    *asset = (Asset){.kind = named ? kind_find(file->tool + strlen(TOOL_PREFIX), file->table) : 0};
    if (!asset->kind)
        return refuse_kind(task, file);
    place(&task->arena, asset, file->path);
    return settings_bind(task, file, &asset->kind->table, &asset->settings);
}

bool asset_read(Task *task, const char *settings_path, Asset *asset)
{
    Bytes content;
    SettingsFile file;
    return file_read(task, settings_path, SETTINGS_LARGEST_FILE, &content) &&
           settings_parse(task, settings_path, content, &file) &&
           asset_from_settings(task, &file, asset);
}

bool asset_from_picture(Task *task, const char *path, Asset *asset)
{
    *asset = asset_new(&task->arena, kind_find("tileset", "convert"), path);
    return kind_set_key(task, asset, "flip", "true") && kind_set_key(task, asset, "colors", "auto");
}

static bool read_unplanned(Task *task, const char *path, Asset *asset)
{
    const char *settings = asset_settings_path(&task->arena, path);
    return settings == path || file_exists(settings) ? asset_read(task, settings, asset)
                                                     : asset_from_picture(task, path, asset);
}

static bool load_members(Task *task, Asset *asset)
{
    const Settings *settings = &asset->settings;
    asset->members = ARENA_NEW(&task->arena, Asset, settings->entries.count);
    for (size_t i = 0; i < settings->entries.count; i++) {
        const SettingsEntry *entry = &settings->entries.items[i];
        Asset *member = &asset->members[i];
        const char *path = name_in_project(&task->arena, entry->values[0].text);
        if (text_ends_with(path, SETTINGS_SUFFIX) && !scene_check_file(task, asset, i))
            return false;
        if (!read_unplanned(task, path, member))
            return false;
        if (member->kind->has_members || member->kind->delegated)
            return task_refuse_line(task, settings->path, entry->line,
                                    "%s is a [%s], which cannot be part of a [%s]; remove it",
                                    member->path, member->kind->table.name, settings->table->name);
        if (!asset_plan(task, member))
            return false;
    }
    return true;
}

bool asset_plan(Task *task, Asset *asset)
{
    const Settings *settings = &asset->settings;
    asset->name = kind_symbol(&task->arena, settings->name ? settings->name : asset->stem);
    return name_check_for_source(task, asset->path, path_name(asset->path)) &&
           settings_check_required(task, settings, asset_settings_place(asset)) &&
           (!asset->kind->has_members || load_members(task, asset)) &&
           asset->kind->plan(task, asset, &asset->plan);
}

bool asset_load(Task *task, const char *path, Asset *asset)
{
    return read_unplanned(task, path, asset) && asset_plan(task, asset);
}

static void add_input(Arena *arena, Texts *inputs, const char *path)
{
    if (path && !texts_contain(inputs, path = name_in_project(arena, path)))
        ARRAY_PUSH(arena, inputs, path);
}

static void add_path_keys(Arena *arena, Texts *inputs, const KeyTable *table, const Value *values)
{
    for (size_t key = 0; key < table->key_count; key++) {
        if (table->keys[key].type == KEY_PATH)
            add_input(arena, inputs, values[key].text);
        for (size_t i = 0; table->keys[key].type == KEY_PATHS && i < values[key].count; i++)
            add_input(arena, inputs, values[key].texts[i]);
    }
}

static void add_inputs(Arena *arena, Texts *inputs, const Asset *asset)
{
    const Settings *settings = &asset->settings;
    add_input(arena, inputs, asset->path);
    add_input(arena, inputs, settings->path);
    add_path_keys(arena, inputs, settings->table, settings->values);
    for (size_t i = 0; i < settings->entries.count; i++) {
        const SettingsEntry *entry = &settings->entries.items[i];
        add_path_keys(arena, inputs, &settings->table->lists[entry->list], entry->values);
        if (asset->members)
            add_inputs(arena, inputs, &asset->members[i]);
    }
    if (asset->kind->delegated)
        add_input(arena, inputs, delegate_program(arena, asset->kind));
}

Texts asset_inputs(Arena *arena, const Asset *asset)
{
    Texts inputs = {0};
    add_inputs(arena, &inputs, asset);
    return inputs;
}

const char *asset_symbol(const Asset *asset)
{
    bool nameless = asset->plan.headless || (asset->kind->delegated && asset->plan.links_nothing);
    return nameless ? "" : asset->name;
}

bool asset_check_source(Task *task, const Asset *asset)
{
    if (!asset->settings.path || text_equal(asset->path, asset->settings.path) ||
        file_exists(asset->path))
        return true;
    const char *name = path_name(asset->path);
    if (!strchr(name, '.'))
        return task_refuse(task, asset->settings.path,
                           "there is no source %s; a settings file takes its source's whole name, "
                           "as in %s.png" SETTINGS_SUFFIX,
                           asset->path, name);
    return task_refuse(task, asset->settings.path,
                       "its source %s is missing; restore it, or remove this file", asset->path);
}

/* A label's _end ends only its own part, which a game that copies by hand has to know. */
static void mention_parts(Product *product)
{
    for (size_t i = 0; i < product->blobs.count; i++) {
        const Blob *blob = &product->blobs.items[i];
        if (blob_part_count(blob) > 1)
            product->summary = text_printf(product->arena, "%s, %s in %zu parts", product->summary,
                                           blob->label, blob_part_count(blob));
    }
}

bool asset_convert(Task *task, const Asset *asset, Product *product)
{
    *product = product_new(&task->arena);
    if (asset->kind->has_members)
        return members_convert(task, asset, product);
    if (!asset_check_source(task, asset) || !asset->kind->convert(task, asset, product))
        return false;
    mention_parts(product);
    return true;
}
