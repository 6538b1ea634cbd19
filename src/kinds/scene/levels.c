/* A scene's [[level]]: its planes as backgrounds, and the table of runtime/level.s. */
#include "kinds/scene/levels.h"

#include "kinds/animation/keys.h"
#include "kinds/level/objects.h"

enum { LEVEL_TABLE_SIZE = 46 };

static Blob map_of(Arena *arena, const Level *level, const Plane *plane)
{
    Blob map = {BLOB_MAP.label, .role = ROLE_MAP,
                .map = {MAP_SCREENS, SCROLL_COLUMNS, SCROLL_ROWS, TILE_SIDE, TILE_SIDE}};
    if (!level->is_ground)
        return map;
    Buffer bytes = {.arena = arena};
    map.map = (MapGeometry){MAP_BYTES, level->width / TILE_SIDE, level->height / TILE_SIDE,
                            TILE_SIDE, TILE_SIDE};
    for (size_t y = 0; y < map.map.height; y++)
        for (size_t x = 0; x < map.map.width; x++)
            buffer_add_byte(&bytes, (uint8_t)map_tree_cell(&plane->tree, x, y).word);
    map.bytes = buffer_bytes(&bytes);
    return map;
}

/* What a picture's conversion would give. Its blobs have no files, since a plan cannot know them.
 */
static const Product *product_of(Arena *arena, const Level *level, const Plane *plane,
                                 bool can_shrink)
{
    const Plane *owner = plane->palette.size ? plane : level->planes.items;
    Product *product = ARENA_NEW(arena, Product, 1);
    *product = product_new(arena);
    product_add_blob(product,
                     (Blob){BLOB_TILES.label, .role = ROLE_TILES, .bytes = plane->tiles,
                            .tiles = {(uint8_t)plane->bpp, level->is_ground,
                                      (uint32_t)(plane->tiles.size / tile_size(plane->bpp))}});
    product_add_blob(product, map_of(arena, level, plane));
    product_add_blob(
        product,
        (Blob){BLOB_PALETTE.label, .role = ROLE_PALETTE, .bytes = owner->palette,
               .palette = {.used = (uint16_t)owner->palette_used, .can_shrink = can_shrink}});
    return product;
}

/* The keys of a [[background]]. The level's pins are its first plane's. */
static const Value *values_of(const Scene *scene, size_t index)
{
    const Value *own = scene->level_member->values;
    Value *values = settings_defaults(&scene->task->arena, &SCENE_LISTS[BACKGROUNDS]).values;
    values[MEMBER_FILE] = own[MEMBER_FILE];
    values[MEMBER_MASKED] = own[LEVEL_MASKED];
    if (index == 0) {
        values[BG_LAYER] = own[LEVEL_LAYER];
        values[MEMBER_COLORS_AT] = own[LEVEL_COLORS_AT];
    }
    if (scene->level->is_ground)
        values[BG_SCROLL] = own[LEVEL_START];
    return values;
}

static void add_plane(Scene *scene, size_t index)
{
    Arena *arena = &scene->task->arena;
    const Member *level = scene->level_member;
    const Plane *plane = &scene->level->planes.items[index];
    Member *member = scene->end++;
    *member = (Member){BACKGROUNDS,
                       values_of(scene, index),
                       level->line,
                       text_printf(arena, "%s_%zu", level->name, index + 1),
                       level->asset,
                       product_of(arena, scene->level, plane, level_can_shrink(level->asset)),
                       .palette_owner = plane->palette.size ? member : member - index,
                       .tiles_owner = member,
                       .plane = plane};
    member->tiles = *product_find(member->product, ROLE_TILES);
    if (level->inherited)
        member->inherited = scene->base->end - scene->level->planes.count + index;
    unsigned step = plane->bpp == 8 ? 1 : 1U << plane->bpp;
    if (plane->last_color) {
        colors_note_use(member, plane->first_color - plane->first_color % step);
        colors_note_use(member, plane->last_color - plane->last_color % step);
    }
}

bool levels_expand(Scene *scene)
{
    FOR_EACH_MEMBER (member, scene, LEVELS) {
        if (scene->level_member)
            return scene_refuse(
                scene, member->line,
                "a scene has one level, and this one has %s; make a scene for each, "
                "on one base",
                scene->level_member->name);
        scene->level_member = member;
    }
    if (!scene->level_member)
        return true;
    Level *level = ARENA_NEW(&scene->task->arena, Level, 1);
    *level = level_of(&scene->task->arena, scene->level_member->product);
    scene->level = level;
    for (size_t i = 0; i < level->planes.count; i++)
        add_plane(scene, i);
    return true;
}

static void add_constants(Scene *scene)
{
    Arena *arena = scene->product->arena;
    const Level *level = scene->level;
    const Member *member = scene->level_member;
    scene_add_number(scene, member, "WIDTH", level->width, "in pixels");
    scene_add_number(scene, member, "HEIGHT", level->height, NULL);
    for (size_t i = 0; i < level->flags.count; i++)
        scene_add_hex(scene, member,
                      kind_symbol(arena, text_join(arena, "FLAG_", level->flags.items[i])), 1 << i,
                      i ? NULL : "its bit in what scene_cell gives");
    for (size_t i = 0; i < level->numbers.count; i++)
        scene_add_number(scene, member,
                         kind_symbol(arena, text_join(arena, "NUMBER_", level->numbers.items[i])),
                         (int64_t)i, i ? NULL : "for scene_cell_number");
}

/* `tree` is NULL if there are no records. */
static void add_table(Scene *scene, const TreeAddresses *tree)
{
    Blob records = {0};
    if (tree)
        records = trees_add_data(scene, scene->level_member, "records", scene->level->records, 0);
    DataTable *table = product_add_table(scene->product, "level_table", NULL);
    table_add(table, FIELD_U16, (int32_t)scene->extent[0]);
    table_add(table, FIELD_U16, (int32_t)scene->extent[1]);
    if (tree) {
        table_add(table, FIELD_U16, (int32_t)level_record_size(scene->level));
        table_add_address(table, FIELD_POINTER, blob_address(scene->product->arena, &records, 0));
        table_add_address(table, FIELD_POINTER, tree->rows);
        for (size_t i = 0; i < TREE_CORNERS; i++)
            table_add_address(table, FIELD_POINTER, tree->blocks[i]);
        for (size_t i = 0; i < TREE_CORNERS; i++)
            table_add_address(table, FIELD_POINTER, tree->records[i]);
    }
    while (table->bytes.size < LEVEL_TABLE_SIZE)
        table_add(table, FIELD_U16, 0);
    product_add_routine(scene->product, "level");
    load_call(scene->list, "osa_level_start", (Address){table->label});
}

/* Capitals do not count, as in the classes' numbers. */
static int count_class(Arena *arena, const LevelObjects *all, const char *class_name)
{
    const char *wanted = text_upper(arena, class_name);
    int count = 0;
    FOR_EACH (object, all->objects)
        count += text_equal(text_upper(arena, object->class_name), wanted);
    return count;
}

/* Holds the level's objects to its `needs`, and to each sprite's `class`. */
static bool check_objects(Scene *scene, const LevelObjects *all)
{
    Arena *arena = &scene->task->arena;
    const Member *level = scene->level_member;
    const Value *needs = &level->values[LEVEL_NEEDS];
    for (size_t i = 0; i < needs->count; i++)
        if (!count_class(arena, all, needs->texts[i]))
            return scene_refuse(scene, level->line,
                                "%s needs an object of the class \"%s\"; add one in Tiled, with "
                                "that as its Class (or Type), not its Name",
                                level->asset->path, needs->texts[i]);
    FOR_EACH_MEMBER (sprite, scene, SPRITES) {
        const char *class_name = sprite->values[SPRITE_CLASS].text;
        if (!class_name)
            continue;
        if (!sprite->rooms)
            return scene_refuse(scene, sprite->line,
                                "%s is a [sheet], which has no actors; remove its class key",
                                sprite->asset->path);
        int objects = count_class(arena, all, class_name);
        int actors = sprite->asset->settings.values[ANIMATION_COUNT].number;
        if (objects > actors)
            return scene_refuse(
                scene, level->line,
                "%s has %d objects of the class \"%s\", and the [[sprite]] %s%s has "
                "count = %d; raise that, or remove %d in Tiled",
                level->asset->path, objects, class_name, sprite->name,
                sprite->inherited ? " of the base" : "", actors, objects - actors);
    }
    return true;
}

bool levels_load(Scene *scene)
{
    const Level *level = scene->level;
    if (!scene->extent[0])
        return true;
    const MapTree *record_tree = level && level->records.size ? level_record_tree(level) : NULL;
    TreeAddresses trees[LAYER_COUNT] = {0}, apart;
    const TreeAddresses *records = NULL;
    size_t size = 0;
    FOR_EACH_MEMBER (member, scene, BACKGROUNDS) {
        if (!scrolling_moves(member))
            continue;
        bool has_records = &member->plane->tree == record_tree;
        trees[member->layer] = trees_add(scene, member, &member->plane->tree,
                                         has_records ? level_record_size(level) : 0, &size);
        records = has_records ? &trees[member->layer] : records;
    }
    if (record_tree && !records) {
        apart = trees_add(scene, scene->level_member, record_tree, level_record_size(level), &size);
        records = &apart;
    }
    if (level) {
        add_constants(scene);
        LevelObjects objects = objects_of(&scene->task->arena, scene->level_member->product);
        if (!check_objects(scene, &objects))
            return false;
        load_call(scene->list, "osa_objects_start",
                  objects_add_tables(scene->product, scene->level_member->name, &objects));
    }
    stats_int(&scene->product->stats, "map_bytes", (int64_t)size);
    add_table(scene, records);
    return scrolling_load(scene, trees) && tile_animations_load(scene);
}
