/* The backgrounds that scene_scroll moves: a level's planes, and pictures too large for a layer. */
#include "kinds/scene/levels.h"

/* As runtime/scroll.s has them. */
enum { ROOM_AT = 8, TABLE_HEAD = 14, LAYER_SIZE = 68, STRIP_SIZE = 130, MOST_STRIPS = 18 };

enum { LONGEST_STEP = 16, STEPS_SIZE = 4 * (2 * LONGEST_STEP + 1) };

/* A step of 16 pixels on both axes takes a column and a row of two strips. Spare ones mend the
 * screen sooner after a longer step; more of them would make scene_scroll too slow. */
enum { STEP_STRIPS = 3, SPARE_STRIPS = 2, WANTED_STRIPS = 7 };

/* In scene_vblank, as tests/levels measures them. */
enum { BASE_CLOCKS = 600, LAYER_CLOCKS = 1300, STRIP_CLOCKS = 2100 };

static const uint32_t SCREEN[] = {SCREEN_WIDTH, SCREEN_HEIGHT};

static bool is_large_picture(const Member *member)
{
    return !member->plane && background_is_large(member);
}

static bool take_start(Scene *scene, const Value *start, const char *key)
{
    for (unsigned axis = 0; start->given && axis < 2; axis++) {
        int32_t wanted = start->numbers[axis];
        if (wanted < 0 || (uint32_t)wanted > level_last_view(scene->extent[axis], SCREEN[axis]))
            return scene_refuse(scene, start->line,
                                "with this `%s`, the screen would pass the edge; the farthest is "
                                "[%u, %u]",
                                key, level_last_view(scene->extent[0], SCREEN_WIDTH),
                                level_last_view(scene->extent[1], SCREEN_HEIGHT));
        scene->view[axis] = (uint32_t)wanted;
    }
    return true;
}

bool scrolling_measure(Scene *scene)
{
    const Value *start = NULL;
    FOR_EACH_MEMBER (member, scene, BACKGROUNDS) {
        if (!is_large_picture(member))
            continue;
        const MapGeometry *map = background_geometry(member);
        const Value *own = &member->values[BG_SCROLL];
        if (own->given && (scene->level || start))
            return scene_refuse(scene, own->line,
                                "%s moves with scene_scroll, and %s says where that starts; remove "
                                "this key",
                                member->name,
                                scene->level ? "the level's `start`" : "an earlier `scroll`");
        start = own->given ? own : start;
        scene->extent[0] = MAX(scene->extent[0], map->width * map->cell_width);
        scene->extent[1] = MAX(scene->extent[1], map->height * map->cell_height);
    }
    if (!scene->level)
        return !start || take_start(scene, start, "scroll");
    scene->extent[0] = scene->level->width;
    scene->extent[1] = scene->level->height;
    return scene->level->is_ground ||
           take_start(scene, &scene->level_member->values[LEVEL_START], "start");
}

int32_t scrolling_start(const Scene *scene, const Member *member, unsigned axis)
{
    return (int32_t)motion_place(member->plane->motions[axis], scene->view[axis]);
}

/* The word of one quarter of a cell of 16x16. */
static uint16_t quarter(uint16_t word, size_t x, size_t y)
{
    size_t right = x % 2 ^ (word & MAP_FLIP_X ? 1 : 0), lower = y % 2 ^ (word & MAP_FLIP_Y ? 1 : 0);
    return (uint16_t)((word & ~(size_t)MAP_TILE_MASK) |
                      ((word + right + lower * TILE_ROW) & MAP_TILE_MASK));
}

static bool make_plane(Scene *scene, Member *member)
{
    Arena *arena = &scene->task->arena;
    uint32_t side = background_geometry(member)->cell_width;
    uint32_t width = MAX(scene->extent[0], SCREEN_WIDTH),
             height = MAX(scene->extent[1], SCREEN_HEIGHT);
    if (!map_unpack(scene, member, (width + side - 1) / side, (height + side - 1) / side))
        return false;
    uint32_t columns = width / TILE_SIDE, rows = height / TILE_SIDE, scale = side / TILE_SIDE;
    TreeCell *cells = ARENA_NEW(arena, TreeCell, (size_t)columns * rows);
    for (size_t y = 0; y < rows; y++)
        for (size_t x = 0; x < columns; x++) {
            uint16_t word = member->cells[map_position(MAP_SCREENS, member->columns, member->rows,
                                                       x / scale, y / scale)];
            cells[y * columns + x].word = scale > 1 ? quarter(word, x, y) : word;
        }
    Plane *plane = ARENA_NEW(arena, Plane, 1);
    plane->motions[0] = plane->motions[1] = (Motion){MOTION_ONE, 0};
    member->plane = plane;
    return map_tree_build(scene->task, member->asset->path, cells, columns, rows, &plane->tree);
}

bool scrolling_unpack(Scene *scene, Member *member)
{
    if (!member->plane && !make_plane(scene, member))
        return false;
    const MapTree *tree = &member->plane->tree;
    member->columns = SCROLL_COLUMNS;
    member->rows = SCROLL_ROWS;
    member->cells = ARENA_NEW(&scene->task->arena, uint16_t, (size_t)SCROLL_COLUMNS * SCROLL_ROWS);
    size_t left = (size_t)scrolling_start(scene, member, 0) / TILE_SIDE;
    size_t top = (size_t)scrolling_start(scene, member, 1) / TILE_SIDE;
    for (size_t y = top; y < MIN(top + SCROLL_ROWS, (size_t)tree->rows * TREE_PAGE_CELLS); y++)
        for (size_t x = left;
             x < MIN(left + SCROLL_COLUMNS, (size_t)tree->columns * TREE_PAGE_CELLS); x++)
            member->cells[map_position(MAP_SCREENS, SCROLL_COLUMNS, SCROLL_ROWS, x % SCROLL_COLUMNS,
                                       y % SCROLL_ROWS)] = map_tree_cell(tree, x, y).word;
    return true;
}

static void add_long(DataTable *table, uint32_t value)
{
    table_add(table, FIELD_U16, (int32_t)(value & UINT16_MAX));
    table_add(table, FIELD_U16, (int32_t)(value >> 16));
}

static bool has_parallax(const Member *member)
{
    const Motion *motions = member->plane->motions;
    return motions[0].factor != MOTION_ONE || motions[1].factor != MOTION_ONE ||
           motions[0].addend || motions[1].addend;
}

static void add_steps(DataTable *table, const Member *member)
{
    for (size_t axis = 0; axis < 2; axis++)
        for (int32_t step = -LONGEST_STEP; step <= LONGEST_STEP; step++)
            add_long(table, (uint32_t)step * member->plane->motions[axis].factor);
}

/* `steps` is where in the table the layer's will be, or 0. */
static void add_layer(const Scene *scene, DataTable *table, const Member *member,
                      const TreeAddresses *tree, uint32_t steps)
{
    static const uint8_t CORNERS_MET[] = {0, 1, 2, 3, 0, 2, 1, 3};
    size_t end = table->bytes.size + LAYER_SIZE;
    const Motion *motions = member->plane->motions;
    for (size_t i = 0; i < TREE_CORNERS; i++)
        table_add_address(table, FIELD_FAR, tree->words[i]);
    table_add_address(table, FIELD_POINTER, tree->rows);
    for (size_t i = 0; i < COUNT_OF(CORNERS_MET); i++)
        table_add_address(table, FIELD_FAR, tree->blocks[CORNERS_MET[i]]);
    table_add(table, FIELD_U16, (int32_t)member->map_claim->start);
    table_add(table, FIELD_U16, 2 * (int32_t)member->layer);
    for (uint32_t axis = 0; axis < 2; axis++)
        table_add(table, FIELD_U16, (int32_t)(steps ? steps + axis * STEPS_SIZE : 0));
    for (unsigned axis = 0; axis < 2; axis++)
        table_add(table, FIELD_S16, (int32_t)scene->view[axis] - LONGEST_STEP);
    for (unsigned axis = 0; axis < 2; axis++)
        table_add(table, FIELD_U16,
                  (uint16_t)(scene->view[axis] * motions[axis].factor + motions[axis].addend));
    for (unsigned axis = 0; axis < 2; axis++)
        table_add(table, FIELD_U16, scrolling_start(scene, member, axis));
    while (table->bytes.size < end)
        table_add(table, FIELD_U16, 0);
}

static bool check_effects(Scene *scene, const Member *member)
{
    for (unsigned axis = 0; axis < 2; axis++) {
        const Member *effect = effects_find(scene, PPU_BG1HOFS + 2 * member->layer + axis);
        if (effect)
            return scene_refuse(scene, effect->line,
                                "%s sets the scroll of BG%u, where scene_scroll moves %s; give the "
                                "effect another layer",
                                effect->name, member->layer + 1, member->name);
    }
    return true;
}

static uint32_t metatiles_a_step(Motion motion)
{
    return (motion.factor + MOTION_ONE - 1) / MOTION_ONE;
}

static uint32_t strips_a_step(const Scene *scene)
{
    uint32_t strips = 0;
    FOR_EACH_MEMBER (member, scene, BACKGROUNDS) {
        if (scrolling_moves(member))
            strips += metatiles_a_step(member->plane->motions[0]) +
                      (STEP_STRIPS - 1) * metatiles_a_step(member->plane->motions[1]);
    }
    return MAX(strips, STEP_STRIPS);
}

bool scrolling_load(Scene *scene, const TreeAddresses *trees)
{
    uint32_t layers = 0, with_parallax = 0, strips = strips_a_step(scene);
    FOR_EACH_MEMBER (member, scene, BACKGROUNDS) {
        if (!scrolling_moves(member))
            continue;
        if (!check_effects(scene, member))
            return false;
        layers++;
        with_parallax += has_parallax(member);
    }
    if (!layers)
        return true;
    if (strips + SPARE_STRIPS > MOST_STRIPS)
        return scene_refuse(
            scene, 0,
            "its layers move too fast together for scene_vblank; give fewer of them "
            "a parallax factor above 1");
    DataTable *table = scene->scroll_table =
        product_add_table(scene->product, "scroll_table", NULL);
    for (size_t axis = 0; axis < 2; axis++)
        table_add(table, FIELD_U16, (int32_t)scene->view[axis]);
    for (size_t axis = 0; axis < 2; axis++)
        table_add(table, FIELD_U16, (int32_t)level_last_view(scene->extent[axis], SCREEN[axis]));
    table_add(table, FIELD_U16, (int32_t)(strips * STRIP_SIZE + 1));
    uint32_t steps = TABLE_HEAD + layers * LAYER_SIZE;
    table_add(table, FIELD_U16, (int32_t)steps);
    table_add(table, FIELD_U16, (int32_t)(steps + with_parallax * 2 * STEPS_SIZE));
    FOR_EACH_MEMBER (member, scene, BACKGROUNDS) {
        if (scrolling_moves(member))
            add_layer(scene, table, member, &trees[member->layer],
                      has_parallax(member) ? steps : 0);
        steps += scrolling_moves(member) && has_parallax(member) ? 2 * STEPS_SIZE : 0;
    }
    FOR_EACH_MEMBER (member, scene, BACKGROUNDS) {
        if (scrolling_moves(member) && has_parallax(member))
            add_steps(table, member);
    }
    product_add_routine(scene->product, "scroll");
    load_call(scene->list, "osa_scroll_start", (Address){table->label});
    scene_spend_vblank(scene, "scrolling",
                       BASE_CLOCKS + layers * LAYER_CLOCKS + strips * STRIP_CLOCKS);
    return true;
}

bool scrolling_take_spare(Scene *scene)
{
    int32_t affordable = (scene_vblank_left(scene) - text_least_clocks(scene)) / STRIP_CLOCKS;
    if (!scene->scroll_table || affordable <= 0)
        return true;
    uint32_t strips = strips_a_step(scene);
    uint32_t spare = MIN((uint32_t)affordable, MAX(strips + SPARE_STRIPS, WANTED_STRIPS) - strips);
    uint32_t room = (strips + spare) * STRIP_SIZE + 1;
    scene->scroll_table->bytes.data[ROOM_AT] = (uint8_t)room;
    scene->scroll_table->bytes.data[ROOM_AT + 1] = (uint8_t)(room >> 8);
    scene_spend_vblank(scene, "redrawing", spare * STRIP_CLOCKS);
    return true;
}
