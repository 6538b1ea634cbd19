#include "cli/inspect.h"

#include "base/file.h"
#include "base/path.h"
#include "formats/aseprite/aseprite.h"
#include "formats/picture.h"
#include "kinds/list.h"
#include "product/asset.h"

#include <string.h>

/* A phrase is said if the stats have all its {keys}. {key=true} asks for that value and says
 * nothing, and {s} is the plural ending of the number before it. */
static const char *const PHRASES[] = {
    "{width}x{height} px",
    "{colors} colour{s}",
    "{distinct_colors} distinct colour{s}",
    "at most {most_colors_in_a_tile} in a tile",
    "at most {most_colors_in_a_block} in a block",
    "{fits_a_slot=true}fits a slot",
    "{fits_a_slot=false}more than a slot",
    "{hicolor=true}a HiColor screen",
    "{hicolor=false}not a HiColor screen: {why_not}",
    "busiest segment at {busiest_segment.x},{busiest_segment.y}",
    "{busiest_segment.colors} colour{s} there, {busiest_segment.colors_kept} kept",
    "{font=true}a font of {glyphs} glyph{s} in {colors_used} colour{s}",
    "{font=false}not a font: {why_not}",
    "{tiles} tile{s} at {bpp} bpp",
    "{palettes} palette{s}",
    "{bg_slots_used} background and {sprite_slots_used} sprite slot{s}",
    "{summary}",
    "cannot be converted: {problem}",
};

const Kind *inspect_kind(const char *tool)
{
    const Kind *found = NULL;
    for (Kinds kind = KINDS; *kind; kind++)
        if (text_equal((*kind)->tool, tool) && !(*kind)->delegated &&
            (!found || (!found->inspect && (*kind)->inspect)))
            found = *kind;
    return found;
}

static bool is_of_tool(const Kind *kind, const Kind *usual)
{
    return text_equal(usual->tool, "assets") || text_equal(kind->tool, usual->tool);
}

/* Of the kinds that read the file's type, the one that reads the fewest others; or NULL. */
static const Kind *kind_by_type(Arena *arena, const Kind *usual, const char *path)
{
    const Kind *found = NULL;
    size_t fewest = SIZE_MAX;
    for (Kinds kind = KINDS; *kind; kind++) {
        const char *extensions = (*kind)->reads ? (*kind)->reads : (*kind)->implied;
        if (!extensions || (*kind)->delegated || (usual->inspect && !is_of_tool(*kind, usual)))
            continue;
        Texts each = text_split(arena, extensions, " ");
        FOR_EACH (extension, each)
            if (each.count < fewest && text_ends_with(path, *extension)) {
                fewest = each.count;
                found = *kind;
            }
    }
    return found;
}

/* Settings that are broken or for another kind do not stand in the way of a look at the file. A
 * picture is looked at as the tool does, whatever else it is meant for. */
static bool find_asset(Task *task, const Kind *usual, bool has_keys, const char *path, Asset *asset)
{
    Arena *arena = &task->arena;
    const char *settings = asset_settings_path(arena, path);
    bool is_picture = picture_has_extension(path) && !aseprite_has_extension(path);
    if (file_exists(settings)) {
        bool read = asset_read(task, KINDS, settings, NULL, asset);
        if (read && is_of_tool(asset->kind, usual) && !asset->kind->delegated &&
            (asset->kind == usual || !is_picture || !usual->inspect))
            return true;
        if (!read && !usual->inspect)
            return false;
        task_clear_error(task);
    }
    bool as_usual = has_keys || (is_picture && usual->inspect);
    const Kind *kind = as_usual ? NULL : kind_by_type(arena, usual, path);
    if (!kind && !usual->inspect && !usual->source)
        return task_refuse(
            task, path, "has no settings that say what it is; name a tool, as in `sample inspect`");
    *asset = asset_new(arena, KINDS, kind ? kind : usual, path);
    asset->path = path;
    return true;
}

bool inspect_file(Task *task, const Kind *kind, const Options *options, const char *path,
                  Stats *stats)
{
    Asset asset;
    if (!find_asset(task, kind, options->keys.count, path, &asset))
        return false;
    if (asset.kind != kind && options->keys.count)
        return task_misuse(task, "--%s is not for %s, which is read as [%s]",
                           kind->table.keys[options->keys.items[0].key].name, path,
                           asset.kind->table.name);
    asset.stem = path_stem(&task->arena, asset.path);
    asset.name = kind_symbol(&task->arena, asset.stem);
    if (!options_apply(task, options, &asset))
        return false;
    if (asset.kind->inspect)
        return asset.kind->inspect(task, &asset, stats);

    Product product;
    if (!asset_plan(task, &asset) || !asset_convert(task, &asset, &product))
        return false;
    stats_text(stats, "summary", product.summary);
    stats_append(stats_group(stats, "converted"), &product.stats);
    return true;
}

/* NULL if it is not to be said. */
static const char *fill_in(const char *phrase, const Stats *stats)
{
    Buffer out = {.arena = stats->arena};
    const char *value = "";
    for (const char *open; (open = strchr(phrase, '{')); phrase = open + strcspn(open, "}") + 1) {
        buffer_add(&out, phrase, (size_t)(open - phrase));
        Texts words = text_split(out.arena, text_copy(out.arena, open, strcspn(open, "}")), "{=");
        if (text_equal(words.items[0], "s"))
            value = text_equal(value, "1") ? "" : "s";
        else
            value = stats_value(stats, words.items[0]);
        if (!value || (words.count > 1 && !text_equal(value, words.items[1])))
            return NULL;
        buffer_add_text(&out, words.count > 1 ? "" : value);
    }
    buffer_add_text(&out, phrase);
    return buffer_text(&out);
}

const char *inspect_line(const Stats *stats)
{
    Buffer line = {.arena = stats->arena};
    for (size_t i = 0; i < COUNT_OF(PHRASES); i++) {
        const char *phrase = fill_in(PHRASES[i], stats);
        if (phrase)
            buffer_printf(&line, "%s%s", line.size ? ", " : "", phrase);
    }
    for (size_t i = 0; i < line.size; i++)
        line.data[i] = line.data[i] == '\n' ? ' ' : line.data[i];
    return buffer_text(&line);
}
