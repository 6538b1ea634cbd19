#include "product/asset.h"

#include "base/file.h"
#include "base/names.h"
#include "base/path.h"
#include "base/table.h"
#include "product/packing.h"
#include "product/reorder.h"
#include "settings/toml.h"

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

Asset asset_new(Arena *arena, Kinds kinds, const Kind *kind, const char *path)
{
    Asset asset = {kinds, kind, .settings = settings_defaults(arena, &kind->table)};
    place(arena, &asset, path);
    return asset;
}

/* The candidate that `word` may be a slip for, or else all of them. */
static const char *suggest(Arena *arena, const char *word, const Texts *candidates, bool table)
{
    const char *nearest = text_nearest(word, candidates->items, candidates->count);
    if (text_is_near(word, nearest) || candidates->count == 1)
        return text_printf(arena, table ? "the nearest is [%s]" : "did you mean \"%s\"?", nearest);
    Buffer all = {.arena = arena};
    Texts seen = {0};
    FOR_EACH (candidate, *candidates)
        if (!texts_contain(&seen, *candidate)) {
            buffer_printf(&all, table ? "%s[%s]" : "%s\"%s\"", seen.count ? ", " : "use one of ",
                          *candidate);
            ARRAY_PUSH(arena, &seen, *candidate);
        }
    return buffer_text(&all);
}

/* For a file with no [table]: the one that its [[tables]] belong to. */
static const char *advise_table(Arena *arena, Kinds kinds, const SettingsFile *file)
{
    for (Kinds kind = kinds; *kind; kind++)
        for (size_t i = 0; i < (*kind)->table.list_count; i++)
            if (toml_find(file->toml, (*kind)->table.lists[i].name))
                return text_printf(arena, "add the line [%s]", (*kind)->table.name);
    return "add one, such as [convert] for a background";
}

static bool refuse_kind(Task *task, Kinds kinds, const SettingsFile *file)
{
    Arena *arena = &task->arena;
    Texts tools = {0}, tables = {0};
    const char *fitting = NULL;
    for (Kinds kind = kinds; *kind; kind++) {
        const char *tool = text_join(arena, TOOL_PREFIX, (*kind)->tool);
        ARRAY_PUSH(arena, &tools, tool);
        if (!file->tool || text_equal(tool, file->tool))
            ARRAY_PUSH(arena, &tables, (*kind)->table.name);
        if (!fitting && file->table && text_equal((*kind)->table.name, file->table))
            fitting = tool;
    }
    Texts of_tool = {0}; /* for a tool's name in a table's place, as in [tileset] */
    for (Kinds kind = kinds; *kind && file->table; kind++)
        if (text_equal((*kind)->tool, file->table))
            ARRAY_PUSH(arena, &of_tool, (*kind)->table.name);
    if (!file->tool)
        return task_refuse(
            task, file->path, "%s; %s, or list the file in ASSET_IGNORE",
            fitting       ? "has no `tool`, and its source's type does not say which"
            : file->table ? text_printf(arena, "no tool has a table [%s]", file->table)
                          : "has no table that says what to do",
            fitting       ? text_printf(arena, "make its first line tool = \"%s\"", fitting)
            : file->table ? suggest(arena, file->table, of_tool.count ? &of_tool : &tables, true)
                          : advise_table(arena, kinds, file));
    if (!tables.count)
        return task_refuse_line(task, file->path, file->tool_line, "there is no tool \"%s\"; %s",
                                file->tool, suggest(arena, file->tool, &tools, false));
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
    return task_refuse_line(task, file->path, file->table_line, "%s has no table [%s]; %s",
                            file->tool, file->table, suggest(arena, file->table, &tables, true));
}

static bool has_extension(Arena *arena, const char *path, const char *extensions)
{
    Texts each = text_split(arena, extensions ? extensions : "", " ");
    FOR_EACH (extension, each)
        if (text_ends_with(path, *extension))
            return true;
    return false;
}

static const Kind *kind_of(Arena *arena, Kinds kinds, const SettingsFile *file)
{
    if (file->table && file->tool && text_starts_with(file->tool, TOOL_PREFIX))
        return kind_find(kinds, file->tool + strlen(TOOL_PREFIX), file->table);
    const char *source = text_without_end(arena, file->path, SETTINGS_SUFFIX);
    for (Kinds kind = kinds; *kind && file->table && !file->tool; kind++)
        if (text_equal((*kind)->table.name, file->table) &&
            (!(*kind)->reads || has_extension(arena, source, (*kind)->reads)))
            return *kind;
    return NULL;
}

bool asset_from_settings(Task *task, Kinds kinds, const SettingsFile *file, Asset *asset)
{
    *asset = (Asset){kinds, kind_of(&task->arena, kinds, file)};
    if (!asset->kind)
        return refuse_kind(task, kinds, file);
    place(&task->arena, asset, file->path);
    return settings_bind(task, file, &asset->kind->table, &asset->settings);
}

/* The first kind stands in where no kind implies the extension, and goes by the file's content. */
static const Kind *implied_kind(Arena *arena, Kinds kinds, const char *path, const char *list)
{
    const Kind *found = NULL;
    for (Kinds kind = kinds; kind == kinds || *kind; kind++) {
        if (!has_extension(arena, path, (*kind)->implied))
            continue;
        if (list && (*kind)->scene_list && text_equal((*kind)->scene_list, list))
            return *kind;
        found = found ? found : *kind;
    }
    return found ? found : kinds[0];
}

bool asset_read(Task *task, Kinds kinds, const char *path, const char *list, Asset *asset)
{
    const char *settings = asset_settings_path(&task->arena, path);
    Bytes content;
    SettingsFile file;
    if (settings == path || (list ? !!file_find(&task->arena, settings) : file_exists(settings)))
        return file_read(task, settings, SETTINGS_LARGEST_FILE, &content) &&
               settings_parse(task, settings, content, &file) &&
               asset_from_settings(task, kinds, &file, asset);
    const Kind *kind = implied_kind(&task->arena, kinds, path, list);
    *asset = asset_new(&task->arena, kinds, kind, path);
    return !kind->implied_flag || kind_set_key(task, asset, kind->implied_flag, "true");
}

bool asset_plan(Task *task, Asset *asset)
{
    const Settings *settings = &asset->settings;
    asset->stem = settings->stem ? settings->stem : asset->stem;
    asset->name = kind_symbol(&task->arena, settings->name ? settings->name : asset->stem);
    return name_check_for_source(task, asset->path, path_name(asset->path)) &&
           settings_check_required(task, settings, asset_settings_place(asset)) &&
           asset->kind->plan(task, asset, &asset->plan);
}

bool asset_load(Task *task, Kinds kinds, const char *path, Asset *asset)
{
    return asset_read(task, kinds, path, NULL, asset) && asset_plan(task, asset);
}

typedef struct {
    Arena *arena;
    Texts paths;
    Table seen;
} Inputs;

static void add_input(Inputs *inputs, const char *path)
{
    if (!path)
        return;
    path = name_in_project(inputs->arena, path);
    void **seen = table_slot(inputs->arena, &inputs->seen, path);
    if (!*seen)
        ARRAY_PUSH(inputs->arena, &inputs->paths, path);
    *seen = inputs;
}

static void add_path_keys(Inputs *inputs, const KeyTable *table, const Value *values)
{
    for (size_t key = 0; key < table->key_count; key++) {
        if (table->keys[key].type == KEY_PATH)
            add_input(inputs, values[key].text);
        for (size_t i = 0; table->keys[key].type == KEY_PATHS && i < values[key].count; i++)
            add_input(inputs, values[key].texts[i]);
    }
}

Texts asset_inputs(Arena *arena, const Asset *asset)
{
    const Settings *settings = &asset->settings;
    Inputs inputs = {arena};
    add_input(&inputs, asset->path);
    add_input(&inputs, settings->path);
    add_path_keys(&inputs, settings->table, settings->values);
    FOR_EACH (entry, settings->entries)
        add_path_keys(&inputs, &settings->table->lists[entry->list], entry->values);
    FOR_EACH (reference, asset->plan.references)
        add_input(&inputs, *reference);
    return inputs.paths;
}

void plan_add_member(Task *task, Plan *plan, const Asset *member)
{
    Texts inputs = asset_inputs(&task->arena, member);
    FOR_EACH (input, inputs)
        ARRAY_PUSH(&task->arena, &plan->references, *input);
    FOR_EACH (absent, member->plan.absent)
        ARRAY_PUSH(&task->arena, &plan->absent, *absent);
    if (!member->settings.path)
        ARRAY_PUSH(&task->arena, &plan->absent, asset_settings_path(&task->arena, member->path));
}

const char *asset_symbol(const Asset *asset)
{
    bool nameless = asset->plan.headless || (asset->plan.own_glue && asset->plan.links_nothing);
    return nameless ? "" : asset->name;
}

bool asset_check_source(Task *task, const Asset *asset)
{
    if (!asset->settings.path || text_equal(asset->path, asset->settings.path) ||
        file_find(&task->arena, asset->path))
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
    bool reorders = true;
    for (size_t i = 0; i <= asset->membership.partners; i++) {
        product[i] = product_new(&task->arena);
        reorders &= asset[i].plan.compress && asset[i].plan.reorders;
        if (!asset_check_source(task, &asset[i]))
            return false;
    }
    if (!asset->kind->convert(task, asset, product))
        return false;
    if (reorders)
        products_reorder(task, product, asset->membership.partners + 1);
    if (asset->plan.compress && !asset->membership.in_scene &&
        !packing_pack_asset(task, asset, product))
        return false;
    if (!product->load_list)
        mention_parts(product);
    return true;
}
