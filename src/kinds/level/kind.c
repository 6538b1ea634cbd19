/* [map]: a Tiled map, converted for a scene. */
#include "kinds/level/draft.h"

#include "base/file.h"
#include "formats/tiled/project.h"
#include "kinds/level/drawing.h"
#include "kinds/level/keys.h"
#include "kinds/level/objects.h"
#include "product/kind.h"
#include "snes/video.h"

enum { MODE = LEVEL_KEY_COUNT, KEY_COUNT };

static const Key KEYS[] = {
    LEVEL_KEYS(0),
    [MODE] = {"mode", KEY_INT, "The video mode; a scene gives its own", 1, 0, MODE7,
              .allowed = (const int32_t[]){0, 1, 2, 3, 4, MODE7, -1},
              .why = "a level has cells of 8x8, which Modes 5 and 6 have not"},
};

static Texts texts_of(const Value *value)
{
    return (Texts){value->texts, value->count};
}

/* Each name becomes a constant. */
static bool check_names(Task *task, const Asset *asset, size_t key, unsigned most)
{
    Arena *arena = &task->arena;
    const Value *value = &asset->settings.values[key];
    Texts symbols = {0};
    if (value->count > most)
        return task_refuse_line(task, asset_settings_place(asset), value->line,
                                "`%s` has %u names, and takes %u; list fewer", KEYS[key].name,
                                value->count, most);
    for (size_t i = 0; i < value->count; i++) {
        const char *symbol = text_upper(arena, kind_symbol(arena, value->texts[i]));
        if (!*value->texts[i] || texts_contain(&symbols, symbol))
            return task_refuse_line(task, asset_settings_place(asset), value->line,
                                    "\"%s\" in `%s` is empty, or as a constant the same as an "
                                    "earlier one; rename or remove it",
                                    value->texts[i], KEYS[key].name);
        ARRAY_PUSH(arena, &symbols, symbol);
    }
    return true;
}

static bool check_depths(Task *task, const Asset *asset)
{
    const Value *depths = &asset->settings.values[LEVEL_BPP];
    unsigned mode = (unsigned)asset->settings.values[MODE].number;
    for (size_t i = 0; i < depths->count; i++) {
        bool found = false;
        for (unsigned layer = 0; layer < LAYER_COUNT; layer++)
            found |= video_depth(mode, layer) == (unsigned)depths->numbers[i];
        if (!found || (mode == MODE7 && depths->numbers[i] != 8))
            return task_refuse_line(task, asset_settings_place(asset), depths->line,
                                    "Mode %u has no background of %d bpp; change `bpp`, or the "
                                    "mode",
                                    mode, depths->numbers[i]);
    }
    return true;
}

/* A picture that is not there stops only a conversion that needs it. */
static bool plan_level(Task *task, const Asset *asset, Plan *plan)
{
    TiledMap map;
    plan->links_nothing = plan->reorders = true;
    if (!check_names(task, asset, LEVEL_FLAGS, LEVEL_MOST_FLAGS) ||
        !check_names(task, asset, LEVEL_NUMBERS, LEVEL_MOST_NUMBERS) || !check_depths(task, asset))
        return false;
    if (!file_find(&task->arena, asset->path))
        return true;
    if (!tiled_read(task, asset->path, (TiledOptions){.outline = true}, &map))
        return false;
    plan->references = map.documents;
    plan->detail = tiled_project_find(&task->arena, asset->path, &plan->absent);
    ARRAY_PUSH(&task->arena, &plan->references, plan->detail);
    FOR_EACH (picture, map.pictures) {
        Texts *list = file_find(&task->arena, *picture) ? &plan->references : &plan->absent;
        ARRAY_PUSH(&task->arena, list, *picture);
    }
    return true;
}

static bool build_plane(LevelDraft *draft, size_t index)
{
    Task *task = draft->task;
    Level *level = &draft->level;
    const PlaneDraft *own = &draft->planes[index];
    FlatArea area = own->flat.area;
    uint16_t *words;
    if (!level_store_tiles(draft, index, &words))
        return false;
    draft->planes[index].words = words;
    size_t count = (size_t)area.columns * area.rows;
    TreeCell *cells = ARENA_RAW(&task->arena, TreeCell, count);
    for (size_t i = 0; i < count; i++) {
        bool front = own->front || (own->front_places && own->front_places[i]);
        cells[i] = (TreeCell){words[own->flat.places[i]] | (front ? MAP_PRIORITY : 0), 0};
    }
    return (index != level->record_plane ||
            level_find_records(draft, cells, area.columns, area.rows)) &&
           map_tree_build(task, draft->map->path, cells, area.columns, area.rows,
                          &level->planes.items[index].tree);
}

/* The records share a tree with the rearmost plane that lies on the level's grid, if there is one.
 */
static bool build_trees(LevelDraft *draft)
{
    Level *level = &draft->level;
    bool wanted = level->flags.count || level->numbers.count;
    level->record_plane = UINT32_MAX;
    for (uint32_t i = 0; wanted && i < level->planes.count; i++)
        if (layer_follows_view(draft->planes[i].layers.items[0]))
            level->record_plane = i;
    for (size_t i = 0; i < level->planes.count; i++)
        if (!build_plane(draft, i))
            return false;
    if (!wanted || level->record_plane != UINT32_MAX)
        return true;
    uint32_t columns = level->width / TILE_SIDE, rows = level->height / TILE_SIDE;
    TreeCell *cells = ARENA_NEW(&draft->task->arena, TreeCell, (size_t)columns * rows);
    return level_find_records(draft, cells, columns, rows) &&
           map_tree_build(draft->task, draft->map->path, cells, columns, rows, &level->record_tree);
}

static void describe(const LevelDraft *draft, Product *product)
{
    const Level *level = &draft->level;
    Buffer summary = {.arena = product->arena};
    buffer_printf(&summary, "%ux%u pixels", level->width, level->height);
    stats_int(&product->stats, "width", level->width);
    stats_int(&product->stats, "height", level->height);
    Stats *list = stats_list(&product->stats, "backgrounds");
    FOR_EACH (plane, level->planes) {
        size_t tiles = plane->tiles.size / tile_size(plane->bpp);
        Stats *stats = stats_group(list, NULL);
        stats_text(stats, "layer", plane->layer_name);
        stats_int(stats, "bpp", plane->bpp);
        stats_int(stats, "tiles", (int64_t)tiles);
        FlatArea area = draft->planes[plane - level->planes.items].flat.area;
        stats_int(stats, "cells", (int64_t)area.columns * area.rows);
        buffer_printf(&summary, "%s %zu", plane == level->planes.items ? "," : " +", tiles);
    }
    buffer_add_text(&summary, " tiles");
    product->summary = buffer_text(&summary);
    product_add_constant(product, "WIDTH", (int32_t)level->width, "in pixels");
    product_add_constant(product, "HEIGHT", (int32_t)level->height, NULL);
    ARRAY_PUSH(product->arena, &product->usage,
               "A level goes into the ROM through a scene that lists it as a [[level]].");
    if (draft->psnr > 0)
        product_set_loss(product, draft->psnr);
}

bool level_can_shrink(const Asset *asset)
{
    return asset->settings.values[LEVEL_QUANTIZE].number;
}

static bool convert_level(Task *task, const Asset *asset, Product *product)
{
    const Value *values = asset->settings.values;
    TiledMap map;
    if (!tiled_read(task, asset->path, (TiledOptions){0}, &map) ||
        (asset->plan.detail && !tiled_project_read(task, asset->plan.detail, &map.classes)))
        return false;
    LevelDraft draft = {
        task, &map,
        .rules = {(unsigned)values[MODE].number, values[LEVEL_BPP].numbers, values[LEVEL_BPP].count,
                  values[LEVEL_FRONT].text, (unsigned)values[LEVEL_PALETTES].number,
                  values[LEVEL_QUANTIZE].number, asset->membership.room},
        .level = {map.columns * map.tile_width, map.rows * map.tile_height,
                  values[MODE].number == MODE7, map.has_background, color_from_rgba(map.background),
                  .flags = texts_of(&values[LEVEL_FLAGS]),
                  .numbers = texts_of(&values[LEVEL_NUMBERS])}};
    if (draft.level.is_ground && draft.rules.front)
        return task_refuse_line(task, asset_settings_place(asset), values[LEVEL_FRONT].line,
                                "a Mode 7 ground cannot lie in front of sprites; remove `front`");
    if (!level_find_planes(&draft) || !level_color(&draft) || !build_trees(&draft) ||
        !objects_attach(task, &map, product))
        return false;
    if (asset->plan.compress && asset->plan.reorders)
        level_reorder(&draft);
    level_attach(product, &draft.level);
    describe(&draft, product);
    return true;
}

static bool draw_level(Task *task, const Asset *asset, const Product *product, Picture *picture)
{
    (void)asset;
    Level level = level_of(&task->arena, product);
    LevelObjects objects = objects_of(&task->arena, product);
    *picture = objects_draw(&task->arena, &objects, level_draw(&task->arena, &level),
                            level_drawing_scale(&level))
                   .picture;
    return true;
}

static bool show_level(Task *task, const Asset *asset, const Product *product, Figures *figures)
{
    Arena *arena = &task->arena;
    Level level = level_of(arena, product);
    Picture picture = level_draw(arena, &level);
    uint32_t scale = level_drawing_scale(&level);
    /* By itself, its card has the preview already. */
    if (asset->membership.in_scene)
        ARRAY_PUSH(
            arena, figures,
            (Figure){scale > 1 ? text_printf(arena, "The level, at 1:%u", scale) : "The level",
                     picture});
    if (level.flags.count)
        ARRAY_PUSH(arena, figures, level_draw_flags(arena, &level, picture));
    LevelObjects objects = objects_of(arena, product);
    if (objects.objects.count)
        ARRAY_PUSH(arena, figures, objects_draw(arena, &objects, picture, scale));
    return true;
}

const Kind KIND_SCENE_LEVEL = {
    .tool = "assets",
    .table = {.name = "map", .keys = KEYS, .key_count = KEY_COUNT},
    .summary = "A Tiled map, as the backgrounds and tile flags of a scene's [[level]]",
    .source = "MAP",
    .json_list = "levels",
    .reads = ".tmx .tmj .json",
    .implied = ".tmx .tmj .json",
    .scene_list = "level",
    .plan = plan_level,
    .convert = convert_level,
    .draw = draw_level,
    .show = show_level,
};
