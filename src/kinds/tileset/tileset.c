/* [convert]: a background, as tiles, a map and a palette. */
#include "graphics/background.h"
#include "graphics/remedies.h"
#include "kinds/tileset/advice.h"
#include "snes/video.h"

enum {
    SIZE = GFX_KEY_COUNT,
    MODE,
    FLIP,
    BLANK,
    NO_REDUCE,
    MAX_TILES,
    OFFSET,
    PRIORITY,
    PAGES,
    COLUMN_MAJOR,
    METATILES,
    REARRANGE,
    OPAQUE,
    KEY_COUNT
};

enum { LARGE_SIDE = 2 * TILE_SIDE };

static const Key KEYS[] = {
    GFX_KEYS,
    [SIZE] = {"size", KEY_INT, "Pixels on a side of one map entry", TILE_SIDE, TILE_SIDE,
              LARGE_SIDE, .allowed = (const int32_t[]){TILE_SIDE, LARGE_SIDE, -1}},
    [MODE] = {"mode", KEY_INT, "Video mode; 1 stands for Modes 0 to 4", 1, 1, 7,
              .allowed = (const int32_t[]){1, 5, 6, 7, -1},
              .why = "1 stands for Modes 0 to 4, which differ only in `bpp`"},
    [FLIP] = {"flip", KEY_FLAG, "Store a tile and its mirror images once"},
    [BLANK] = {"blank", KEY_FLAG, "Make tile 0 a transparent one"},
    [NO_REDUCE] = {"no-reduce", KEY_FLAG, "Store every tile, even a repeated one"},
    [MAX_TILES] = {"max-tiles", KEY_INT, "Merge the most alike tiles until so many are left",
                   .min = 1, .max = MAP_MOST_TILES, .optional = true},
    [OFFSET] = {"offset", KEY_INT, "Added to every tile number", .max = 2 * MAP_MOST_TILES - 1},
    [PRIORITY] = {"priority", KEY_FLAG, "Set the priority bit in every map word"},
    [PAGES] = {"pages", KEY_FLAG, "Write the map in screens of 32x32, at any size"},
    [COLUMN_MAJOR] = {"column-major", KEY_FLAG, "Also write the map column by column, to a .cmap"},
    [METATILES] = {"metatiles", KEY_INT, "Write metatiles of this size and their map",
                   .min = LARGE_SIDE, .max = LARGE_SIDE,
                   .allowed = (const int32_t[]){LARGE_SIDE, -1}, .optional = true},
    [REARRANGE] = {"rearrange", KEY_FLAG,
                   "Sort an indexed file's colours into banks as the SDK does"},
    [OPAQUE] = {"opaque", KEY_FLAG, "Show index 0 of an indexed file that has no transparency"},
};

static MapRules background_map_rules(const Asset *asset)
{
    const Value *values = asset->settings.values;
    return (MapRules){
        .mode = (unsigned)values[MODE].number,
        .offset = (unsigned)values[OFFSET].number,
        .most_tiles = values[MAX_TILES].given ? (unsigned)values[MAX_TILES].number : 0,
        .flip = values[FLIP].number,
        .blank = values[BLANK].number,
        .priority = values[PRIORITY].number,
        .pages = values[PAGES].number,
        .no_reduce = values[NO_REDUCE].number,
        .column_major = values[COLUMN_MAJOR].number,
        .metatiles = values[METATILES].given,
        .unpacked_to_vram = values[GFX_COMPRESS].number,
        .in_scene = asset->membership.in_scene,
    };
}

static GfxRules background_gfx_rules(const Asset *asset)
{
    const Value *values = asset->settings.values;
    unsigned mode = (unsigned)values[MODE].number, size = (unsigned)values[SIZE].number;
    GfxRules rules = gfx_rules(asset);
    rules.shape = (CellShape){video_is_wide(mode) ? LARGE_SIDE : size, size};
    rules.grid = values[METATILES].given ? LARGE_SIDE : 0;
    rules.rearrange = values[REARRANGE].number;
    rules.opaque = values[OPAQUE].number;
    rules.opaque_given = values[OPAQUE].given;
    if (mode == MODE7) {
        rules.bpp = 8;
        rules.packed = true;
        rules.palette_entry = 0;
    }
    return rules;
}

static bool check_pairs(Task *task, const Asset *asset, const GfxRules *gfx, const MapRules *map)
{
    bool mode7 = map->mode == MODE7, large = gfx->shape.height == LARGE_SIDE;
    const struct {
        bool found;
        size_t key;
        const char *text;
    } clashes[] = {
        {mode7 && map->flip, FLIP, "Mode 7 cannot mirror a tile; remove `flip`"},
        {mode7 && large, SIZE, "Mode 7 has only 8x8 tiles; remove `size`"},
        {mode7 && map->pages, PAGES, "a Mode 7 map has no screens; remove `pages`"},
        {mode7 && map->metatiles, METATILES, "a Mode 7 map has no words; remove `metatiles`"},
        {map->mode == 5 && gfx->bpp == 8, GFX_BPP,
         "Mode 5 has no 8 bpp layer; set `bpp` to 2 or 4"},
        {map->mode == 6 && gfx->bpp != 4, GFX_BPP, "Mode 6 has only a 4 bpp layer; set `bpp = 4`"},
        {map->metatiles && gfx->shape.width == LARGE_SIDE, METATILES,
         "a map word covers 16 pixels across already, by `size` or `mode`; remove `metatiles`"},
        {map->metatiles && map->pages, PAGES, "`metatiles` writes no screens; remove `pages`"},
        {map->column_major && map->pages, COLUMN_MAJOR,
         "`column-major` and `pages` are two ways to stream a map; remove one"},
        {map->column_major && gfx->packed, COLUMN_MAJOR,
         "`column-major` is not for Mode 7 or `pack`; remove it"},
        {map->most_tiles && map->no_reduce, MAX_TILES,
         "`max-tiles` merges tiles and `no-reduce` keeps them all; remove one"},
    };
    for (size_t i = 0; i < COUNT_OF(clashes); i++)
        if (clashes[i].found)
            return gfx_refuse_key(task, asset, clashes[i].key, "%s", clashes[i].text);
    return true;
}

static bool check_room(Task *task, const Asset *asset, const GfxRules *gfx, const MapRules *map)
{
    size_t limit = background_tile_limit(map);
    size_t least = cells_tile_count(gfx->shape, 1);
    if (map->offset + least > limit)
        return gfx_refuse_key(task, asset, OFFSET,
                              "tile numbers end at %zu here, so `offset` can be %zu at most",
                              limit - 1, limit - least);
    if (map->most_tiles && map->most_tiles < least)
        return gfx_refuse_key(
            task, asset, MAX_TILES,
            "`max-tiles` counts 8x8 tiles, and one %ux%u cell spans %zu; raise it",
            gfx->shape.width, gfx->shape.height, least);
    return true;
}

static bool plan_tileset(Task *task, const Asset *asset, Plan *plan)
{
    GfxRules gfx = background_gfx_rules(asset);
    MapRules map = background_map_rules(asset);
    if (!check_pairs(task, asset, &gfx, &map) || !check_room(task, asset, &gfx, &map) ||
        !gfx_plan(task, asset, &gfx, plan))
        return false;
    background_plan(task, &map, plan);
    plan->reorders = true;
    return true;
}

static const char *tile_form(Arena *arena, const Background *background)
{
    const GfxRules *rules = &background->gfx->rules;
    return text_printf(arena, "%s%ux%u tiles of %u bpp at offset %u",
                       rules->packed ? "packed " : "", rules->shape.width, rules->shape.height,
                       rules->bpp, background->rules.offset);
}

/* Stores the tiles of the asset and of those among the next `count` that share them. They are held
 * to the lowest `max-tiles`. */
static bool finish_group(Task *task, const Asset *asset, size_t count, Gfx *gfx,
                         const GfxPalette *palette, Product *product)
{
    Arena *arena = &task->arena;
    ARRAY(Background) group = {0};
    for (size_t i = 0; i <= count; i++) {
        const Value *values = asset[i].settings.values;
        Background next = {&gfx[i], palette, background_map_rules(&asset[i]), &product[i], NULL};
        if (asset[i].membership.tiles_group != asset->membership.tiles_group)
            continue;
        if (next.rules.mode == MODE7 &&
            (values[PRIORITY].number || values[GFX_PALETTE_ENTRY].number))
            task_warn(task, asset[i].path,
                      "a Mode 7 map has no room for `priority` or `palette-entry`");
        if (i && !text_equal(tile_form(arena, &next), tile_form(arena, group.items)))
            return task_refuse(task, asset[i].path,
                               "has %s, and %s has %s; give them the same settings, or do not "
                               "share their tiles",
                               tile_form(arena, &next), asset->path, tile_form(arena, group.items));
        ARRAY_PUSH(arena, &group, next);
    }
    Blob tiles;
    bool done = background_store(task, group.items, group.count, &tiles);
    FOR_EACH (background, group)
        done = done && background_finish(task, background, &tiles);
    return done;
}

static bool finish(Task *task, const Asset *asset, Gfx *gfx, const GfxPalette *palette,
                   Product *product)
{
    size_t partners = asset->membership.partners;
    for (size_t i = 0; i <= partners; i++)
        if (!product[i].blobs.count &&
            !finish_group(task, &asset[i], partners - i, &gfx[i], palette, &product[i]))
            return false;
    return true;
}

/* Whether nobody has said what the picture is. The build gives such a one `flip`. */
static bool is_unexplained(const Asset *asset)
{
    const Value *values = asset->settings.values;
    for (size_t key = 0; key < KEY_COUNT; key++)
        if (values[key].given && key != FLIP)
            return false;
    return !asset->settings.path && !asset->membership.in_scene && !asset->membership.partners;
}

static bool convert(Task *task, const Asset *asset, Product *product)
{
    Gfx *gfx;
    GfxPalette palette;
    return gfx_color_partners(task, asset, background_gfx_rules, &gfx, &palette) &&
           finish(task, asset, gfx, &palette, product);
}

static bool convert_tileset(Task *task, const Asset *asset, Product *product)
{
    static const Remedy REMEDIES[] = {{"opaque", "true", ", which shows index 0 as a colour,"},
                                      {"flip", "true", ""},
                                      {"size", "8", ""},
                                      {"bpp", "4", ""},
                                      {"bpp", "8", ", on BG1 of Mode 3 or 4,"}};
    if (convert(task, asset, product))
        return true;
    GfxRules rules = background_gfx_rules(asset);
    if (is_unexplained(asset))
        background_advise(task, asset, &rules);
    else
        remedies_suggest(task, asset, convert, REMEDIES, COUNT_OF(REMEDIES));
    return false;
}

static bool inspect_tileset(Task *task, const Asset *asset, Stats *stats)
{
    GfxRules rules = background_gfx_rules(asset);
    return gfx_inspect(task, asset, &rules, finish, stats);
}

const Kind KIND_TILESET = {
    .tool = "tileset",
    .table = {.name = "convert", .keys = KEYS, .key_count = KEY_COUNT},
    .summary = "A background: tiles, a map and a palette",
    .source = "PICTURE",
    .json_list = "pictures",
    .reads = PICTURE_EXTENSIONS,
    .implied = PICTURE_EXTENSIONS,
    .implied_flag = "flip",
    .scene_list = "background",
    .plan = plan_tileset,
    .convert = convert_tileset,
    .inspect = inspect_tileset,
};
