/* [plan]: a CGRAM slot for each of a game's 16-colour palettes. */
#include "base/file.h"
#include "base/path.h"
#include "formats/palette_file.h"
#include "graphics/picture_stats.h"
#include "product/kind.h"
#include "snes/tally.h"
#include "snes/tile.h"

#include <ctype.h>

enum { BG, SPRITE, HINTS, CGRAM };
enum { LISTS = 2, SLOT_COLORS = 16, MOST_FILES = 128 };

static const Key KEYS[] = {
    [BG] = {"bg", KEY_PATHS, .help = "Palettes for backgrounds, in the order of their slots"},
    [SPRITE] = {"sprite", KEY_PATHS, .help = "Palettes for sprites, in the order of their slots"},
    [HINTS] = {"hints", KEY_INT, "Point out palettes that differ in at most so many colours",
               .fallback = 2, .min = 0, .max = SLOT_COLORS},
    [CGRAM] = {"cgram", KEY_FLAG, .help = "Also link all 256 colours, to be loaded at once"},
};

typedef struct {
    const char *path;
    unsigned list, slot, count;
    bool shares; /* the slot of an earlier one */
    Color colors[SLOT_COLORS];
} Placed;

typedef struct {
    Placed palettes[MOST_FILES];
    size_t count;
    unsigned slots_used[LISTS];
} Layout;

/* The X of PAL_X_SLOT, spelled as the SDK does: a leading digit gets `_` and nothing more. */
static const char *name_of(Arena *arena, const char *path)
{
    const char *stem = path_stem(arena, path), *lead = isdigit((uint8_t)stem[0]) ? "_" : "";
    return text_upper(arena, text_symbol(arena, text_join(arena, lead, stem)));
}

static bool check_lists(Task *task, const Asset *asset)
{
    const Value *values = asset->settings.values;
    const char *place = asset_settings_place(asset), *paths[MOST_FILES], *names[MOST_FILES];
    uint32_t total = values[BG].count + values[SPRITE].count;
    if (!total)
        return task_refuse(task, place, "the plan has no palettes; list them in `bg` or `sprite`");
    if (total > MOST_FILES)
        return task_refuse(task, place, "the plan has %u palettes, and the limit is %d; split it",
                           total, MOST_FILES);
    size_t count = 0;
    for (const Value *list = values; list < values + LISTS; list++)
        for (size_t i = 0; i < list->count; i++, count++) {
            paths[count] = list->texts[i];
            names[count] = name_of(&task->arena, paths[count]);
            for (size_t other = 0; other < count; other++)
                if (text_equal(names[other], names[count]))
                    return task_refuse_line(task, place, list->line,
                                            "%s and %s would both be PAL_%s_SLOT; list each "
                                            "palette once, under a name of its own",
                                            paths[other], paths[count], names[count]);
        }
    return true;
}

static const Blob WHOLE = {"cgram",      ".pal",
                           "cgram",      "every palette in its slot, for CGRAM from 0",
                           ROLE_PALETTE, .palette = {.used = CGRAM_COLORS}};

static bool plan_plan(Task *task, const Asset *asset, Plan *plan)
{
    plan->links_nothing = !asset->settings.values[CGRAM].number;
    if (!plan->links_nothing)
        plan_add(task, plan, &WHOLE);
    return check_lists(task, asset);
}

static bool read_palette(Task *task, Placed *placed)
{
    Color entries[CGRAM_COLORS];
    if (!palette_file_read(task, placed->path, entries, &placed->count))
        return false;
    if (placed->count > SLOT_COLORS)
        return task_refuse(
            task, placed->path,
            "has %u colours%s, and a slot of a plan holds %d; set colors = %d in the "
            "settings of the picture that it comes from",
            placed->count, placed->count == CGRAM_COLORS ? " or more" : "", SLOT_COLORS,
            SLOT_COLORS);
    memcpy(placed->colors, entries, sizeof placed->colors);
    return true;
}

/* In how many entries; more than any slot has if the two could never share one. */
static unsigned difference(const Placed *a, const Placed *b)
{
    if (a->list != b->list || a->count != b->count)
        return SLOT_COLORS + 1;
    unsigned count = 0;
    for (size_t i = 0; i < a->count; i++)
        count += a->colors[i] != b->colors[i];
    return count;
}

static void give_slot(Layout *layout, Placed *placed)
{
    const Placed *same = layout->palettes;
    while (difference(same, placed))
        same++;
    placed->shares = same != placed;
    placed->slot = placed->shares ? same->slot : layout->slots_used[placed->list]++;
}

/* Lists the pairs that are nearly one palette. Returns the closest, as the end of a sentence. */
static const char *add_hints(const Layout *layout, unsigned most, Stats *hints)
{
    const char *closest = "";
    unsigned least = most + 1;
    for (const Placed *b = layout->palettes; b < layout->palettes + layout->count; b++)
        for (const Placed *a = layout->palettes; a < b; a++) {
            unsigned count = difference(a, b);
            if (a->shares || b->shares || count > most)
                continue;
            Stats *hint = stats_group(hints, NULL);
            stats_text(hint, "first", a->path);
            stats_text(hint, "second", b->path);
            stats_int(hint, "differing_colors", count);
            if (count < least)
                closest = text_printf(hints->arena, " (%s and %s differ in only %u colour%s)",
                                      a->path, b->path, count, count == 1 ? "" : "s");
            least = MIN(least, count);
        }
    return closest;
}

static bool lay_out(Task *task, const Asset *asset, Layout *layout)
{
    const Value *values = asset->settings.values;
    for (unsigned list = 0; list < LISTS; list++)
        for (size_t i = 0; i < values[list].count; i++) {
            Placed *placed = &layout->palettes[layout->count++];
            *placed = (Placed){.path = values[list].texts[i], .list = list};
            if (!read_palette(task, placed))
                return false;
            give_slot(layout, placed);
        }
    for (const Placed *placed = layout->palettes; placed < layout->palettes + layout->count;
         placed++)
        if (placed->slot == PALETTE_BANKS)
            return task_refuse_line(
                task, asset_settings_place(asset), values[placed->list].line,
                "no slot is left for %s: `%s` has %u different palettes, and the console %d; merge "
                "some, or make a plan for each screen%s",
                placed->path, KEYS[placed->list].name, layout->slots_used[placed->list],
                PALETTE_BANKS,
                add_hints(layout, (unsigned)values[HINTS].number, &(Stats){.arena = &task->arena}));
    return true;
}

static unsigned cgram_index(const Placed *placed)
{
    return (placed->list * PALETTE_BANKS + placed->slot) * SLOT_COLORS;
}

/* Returns the line for the build. */
static const char *describe_layout(const Asset *asset, const Layout *layout, Stats *stats)
{
    const unsigned *used = layout->slots_used;
    stats_int(stats, "palettes", (int64_t)layout->count);
    stats_int(stats, "distinct", used[BG] + used[SPRITE]);
    stats_int(stats, "bg_slots_used", used[BG]);
    stats_int(stats, "sprite_slots_used", used[SPRITE]);
    Stats *plan = stats_list(stats, "plan");
    for (size_t i = 0; i < layout->count; i++) {
        const Placed *placed = &layout->palettes[i];
        Stats *entry = stats_group(plan, NULL);
        stats_text(entry, "path", placed->path);
        stats_text(entry, "type", KEYS[placed->list].name);
        stats_int(entry, "slot", placed->slot);
        stats_int(entry, "cgram", cgram_index(placed));
        stats_int(entry, "colors", placed->count);
    }
    const char *hint = add_hints(layout, (unsigned)asset->settings.values[HINTS].number,
                                 stats_list(stats, "hints"));
    return text_printf(stats->arena, "%u of %d background slots, %u of %d sprite slots%s", used[BG],
                       PALETTE_BANKS, used[SPRITE], PALETTE_BANKS, hint);
}

static void add_constant(Product *product, const char *name, const char *field, unsigned value)
{
    Constant constant = {.name = text_printf(product->arena, "PAL_%s_%s", name, field),
                         .value = (int32_t)value,
                         .whole_name = true};
    ARRAY_PUSH(product->arena, &product->constants, constant);
}

static bool convert_plan(Task *task, const Asset *asset, Product *product)
{
    Arena *arena = &task->arena;
    Layout *layout = ARENA_NEW(arena, Layout, 1);
    if (!lay_out(task, asset, layout))
        return false;
    Color cgram[CGRAM_COLORS] = {0};
    for (size_t i = 0; i < layout->count; i++) {
        const Placed *placed = &layout->palettes[i];
        const char *name = name_of(arena, placed->path);
        memcpy(cgram + cgram_index(placed), placed->colors, sizeof placed->colors);
        add_constant(product, name, "CGRAM", cgram_index(placed));
        add_constant(product, name, "SLOT", placed->slot);
        add_constant(product, name, "COLORS", placed->count);
    }
    if (!asset->plan.links_nothing) {
        product_add(product, &WHOLE, palette_encode(arena, cgram, CGRAM_COLORS), NULL);
        product_add_constant(product, "CGRAM_SIZE", (int32_t)sizeof cgram, NULL);
    }
    ARRAY_PUSH(arena, &product->usage,
               "Load a palette at colour PAL_x_CGRAM; put PAL_x_SLOT in map words or in OAM.");
    product->summary = describe_layout(asset, layout, &product->stats);
    return true;
}

/* Reads the settings anew, since here a fault in them is the answer. */
static bool inspect_plan(Task *task, Asset asset, Stats *stats)
{
    Bytes content;
    SettingsFile file;
    Layout *layout = ARENA_NEW(&task->arena, Layout, 1);
    if (!asset.settings.path && !(file_read(task, asset.path, SETTINGS_LARGEST_FILE, &content) &&
                                  settings_parse(task, asset.path, content, &file) &&
                                  settings_bind(task, &file, &asset.kind->table, &asset.settings)))
        return false;
    if (!check_lists(task, &asset) || !lay_out(task, &asset, layout))
        return false;
    describe_layout(&asset, layout, stats);
    return true;
}

static bool inspect_words(Task *task, const char *path, Stats *stats)
{
    /* The first call refuses what is no palette, but gives no more entries than CGRAM has. */
    Color entries[CGRAM_COLORS];
    unsigned entry_count;
    Bytes words;
    if (!palette_file_read(task, path, entries, &entry_count) ||
        !file_read(task, path, COLOR_COUNT * sizeof(Color), &words))
        return false;
    size_t count = words.size / sizeof(Color);
    ColorTally tally = {0};
    for (size_t i = 0; i < count; i++)
        tally_add(&tally, palette_decode(words, i));
    stats_int(stats, "colors", (int64_t)count);
    stats_int(stats, "distinct_colors", tally.count);
    stats_flag(stats, "fits_a_slot", count <= SLOT_COLORS);
    Stats *banks = stats_list(stats, "banks");
    for (size_t first = 0; first < count; first += SLOT_COLORS) {
        Buffer line = {.arena = &task->arena};
        for (size_t i = first; i < MIN(first + SLOT_COLORS, count); i++)
            buffer_printf(&line, "%s%s", i == first ? "" : " ",
                          color_text(&task->arena, palette_decode(words, i)));
        stats_text(banks, NULL, buffer_text(&line));
    }
    return true;
}

static bool inspect_palette(Task *task, const Asset *asset, Stats *stats)
{
    if (text_ends_with(asset->path, ".toml"))
        return inspect_plan(task, *asset, stats);
    if (!picture_has_extension(asset->path))
        return inspect_words(task, asset->path, stats);
    Picture picture;
    if (!picture_read(task, asset->path, &picture))
        return false;
    picture_describe(&task->arena, &picture, stats);
    return true;
}

const Kind KIND_PALETTE_PLAN = {
    .tool = "palette",
    .table = {.name = "plan", .keys = KEYS, .key_count = COUNT_OF(KEYS)},
    .summary = "A CGRAM slot for each 16-colour palette",
    .plan = plan_plan,
    .convert = convert_plan,
    .inspect = inspect_palette,
};
