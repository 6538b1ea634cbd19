#include "formats/tiled/flatten.h"

#include "base/catalog.h"

enum { MOST_STAMPS = 1 << 18, MOST_STACKS = 1 << 21, MOST_CELLS = 1 << 19, TALLEST_STACK = 64 };

/* A tile as one layer draws it, or an image layer. Its frames stand on its bottom left corner. */
typedef struct {
    const TiledLayer *layer;
    const TiledFrame *frames; /* NULL if it stands still */
    TiledArt *arts;           /* for each frame */
    size_t frame_count;
    uint64_t period; /* milliseconds */
    int32_t width, height;
    int32_t offset_x, offset_y;
} Stamp;

/* A stamp over another stack, as one place has it. Stack 0 is empty. */
typedef struct {
    uint32_t below, stamp;
    int32_t x, y; /* of the place's top left, in the stamp */
} Stack;

typedef struct {
    Task *task;
    TiledPictures *pictures;
    const TiledMap *map;
    Flat *flat;
    ARRAY(Stamp) stamps;
    Catalog stamp_keys, stacks, cells;
    uint8_t *heights; /* of each stack */
    Table looks;      /* by their frames, as text */
} Painter;

static const Stack *stack_at(const Painter *painter, uint32_t number)
{
    return (const Stack *)painter->stacks.items + number;
}

static bool refuse_variety(const Painter *painter)
{
    return task_refuse(painter->task, painter->map->path,
                       "has far more different 8x8 tiles than the console holds; keep layers' "
                       "offsets and tiles' sizes to multiples of 8, or split the map");
}

static int32_t floor_to_cell(int32_t pixel)
{
    return (pixel - (pixel & (TILE_SIDE - 1))) / TILE_SIDE;
}

static int32_t wrap(int32_t at, int32_t length)
{
    return (at % length + length) % length;
}

/* x and y are the stamp's top left, in the area's pixels. */
static bool press(Painter *painter, uint32_t number, int32_t x, int32_t y)
{
    const Stamp *stamp = &painter->stamps.items[number];
    const TiledLayer *layer = stamp->layer;
    bool image = layer->kind == TILED_IMAGE_LAYER;
    bool repeat_x = image && layer->repeat_x, repeat_y = image && layer->repeat_y;
    int32_t columns = (int32_t)painter->flat->area.columns,
            rows = (int32_t)painter->flat->area.rows;
    int32_t left = repeat_x ? 0 : MAX(floor_to_cell(x), 0);
    int32_t top = repeat_y ? 0 : MAX(floor_to_cell(y), 0);
    int32_t right = repeat_x ? columns : MIN(floor_to_cell(x + stamp->width - 1) + 1, columns);
    int32_t bottom = repeat_y ? rows : MIN(floor_to_cell(y + stamp->height - 1) + 1, rows);
    for (int32_t row = top; row < bottom; row++)
        for (int32_t column = left; column < right; column++) {
            uint32_t *place =
                &painter->flat->places[(size_t)row * (size_t)columns + (size_t)column];
            Stack stack = {*place, number, column * TILE_SIDE - x, row * TILE_SIDE - y};
            if (repeat_x)
                stack.x = wrap(stack.x, stamp->width);
            if (repeat_y)
                stack.y = wrap(stack.y, stamp->height);
            if (painter->heights[stack.below] == TALLEST_STACK)
                return task_refuse_line(painter->task, painter->map->path, layer->line,
                                        "with layer \"%s\", more than %d tiles lie over each other "
                                        "in one place; merge some layers",
                                        layer->name, TALLEST_STACK);
            if (painter->stacks.count == MOST_STACKS)
                return refuse_variety(painter);
            *place = catalog_add(&painter->stacks, &stack);
            painter->heights[*place] = painter->heights[stack.below] + 1;
        }
    return true;
}

static bool add_tile_stamp(Painter *painter, const TiledLayer *layer, size_t place)
{
    Task *task = painter->task;
    const TiledMap *map = painter->map;
    TiledTileRef tile = tiled_resolve(map, layer->cells[place]);
    if (!tile.tileset)
        return task_refuse_line(task, map->path, layer->line,
                                "cell %zu,%zu of layer \"%s\" is a tile of no tileset; erase it, "
                                "or add the tileset to the map",
                                place % map->columns, place / map->columns, layer->name);
    Stamp stamp = {layer, .frame_count = 1, .offset_x = tile.tileset->offset_x,
                   .offset_y = tile.tileset->offset_y};
    const TiledTile *own = tiled_tile(tile.tileset, tile.id);
    if (own && own->frame_count) {
        stamp.frames = own->frames;
        stamp.frame_count = own->frame_count;
    }
    stamp.arts = ARENA_NEW(&task->arena, TiledArt, stamp.frame_count);
    for (size_t i = 0; i < stamp.frame_count; i++) {
        if (stamp.frames) {
            tile.id = stamp.frames[i].tile;
            stamp.period += stamp.frames[i].milliseconds;
        }
        if (!tiled_tile_art(task, painter->pictures, map, layer, tile, &stamp.arts[i]))
            return false;
        stamp.width = MAX(stamp.width, (int32_t)stamp.arts[i].width);
        stamp.height = MAX(stamp.height, (int32_t)stamp.arts[i].height);
    }
    ARRAY_PUSH(&task->arena, &painter->stamps, stamp);
    return true;
}

static bool paint_tiles(Painter *painter, const TiledLayer *layer, uint32_t index)
{
    const TiledMap *map = painter->map;
    int32_t left = tiled_round(layer->offset.x) - painter->flat->area.x;
    int32_t top = tiled_round(layer->offset.y) - painter->flat->area.y;
    for (uint32_t i = 0; i < map->rows; i++)
        for (uint32_t j = 0; j < map->columns; j++) {
            uint32_t row = map->draws_upwards ? map->rows - 1 - i : i;
            uint32_t column = map->draws_leftwards ? map->columns - 1 - j : j;
            size_t place = (size_t)row * map->columns + column;
            if (!(layer->cells[place] & TILED_NUMBER))
                continue;
            if (painter->stamp_keys.count >= MOST_STAMPS)
                return refuse_variety(painter);
            uint32_t number =
                catalog_add(&painter->stamp_keys, (uint32_t[]){index, layer->cells[place]});
            if (number == painter->stamps.count && !add_tile_stamp(painter, layer, place))
                return false;
            const Stamp *stamp = &painter->stamps.items[number];
            if (!press(painter, number,
                       left + (int32_t)(column * map->tile_width) + stamp->offset_x,
                       top + (int32_t)((row + 1) * map->tile_height) - stamp->height +
                           stamp->offset_y))
                return false;
        }
    return true;
}

static bool paint_image(Painter *painter, const TiledLayer *layer, uint32_t index)
{
    Task *task = painter->task;
    TiledArt *art = ARENA_NEW(&task->arena, TiledArt, 1);
    if (!tiled_image_art(task, painter->pictures, painter->map, layer, art))
        return false;
    ARRAY_PUSH(&task->arena, &painter->stamps,
               (Stamp){layer, .arts = art, .frame_count = 1, .width = (int32_t)art->width,
                       .height = (int32_t)art->height});
    return press(painter, catalog_add(&painter->stamp_keys, (uint32_t[]){index, 0}),
                 tiled_round(layer->offset.x) - painter->flat->area.x,
                 tiled_round(layer->offset.y) - painter->flat->area.y);
}

static uint8_t scale(unsigned value, unsigned by)
{
    return (uint8_t)((value * by + UINT8_MAX / 2) / UINT8_MAX);
}

static Rgba over(Rgba top, Rgba below)
{
    if (top.a == UINT8_MAX || !top.a)
        return top.a ? top : below;
    unsigned kept = scale(below.a, UINT8_MAX - top.a), all = top.a + kept;
    return (Rgba){(uint8_t)((top.r * (unsigned)top.a + below.r * kept + all / 2) / all),
                  (uint8_t)((top.g * (unsigned)top.a + below.g * kept + all / 2) / all),
                  (uint8_t)((top.b * (unsigned)top.a + below.b * kept + all / 2) / all),
                  (uint8_t)all};
}

/* The frame that shows at `time`. Lowers `until` to the time at which it ends. */
static const TiledArt *art_at(const Stamp *stamp, uint64_t time, uint64_t *until)
{
    if (!stamp->period)
        return stamp->arts;
    size_t frame = 0;
    uint64_t end = time - time % stamp->period + stamp->frames[0].milliseconds;
    while (end <= time)
        end += stamp->frames[++frame].milliseconds;
    *until = MIN(*until, end);
    return &stamp->arts[frame];
}

static void draw(const Painter *painter, uint32_t number, uint64_t time, uint64_t *until,
                 FlatCell *cell, const TiledLayer **faint)
{
    if (!number)
        return;
    const Stack *stack = stack_at(painter, number);
    draw(painter, stack->below, time, until, cell, faint);
    const Stamp *stamp = &painter->stamps.items[stack->stamp];
    const TiledLayer *layer = stamp->layer;
    const TiledArt *art = art_at(stamp, time, until);
    bool image = layer->kind == TILED_IMAGE_LAYER;
    Rgba tint = layer->tint;
    tint.a = (uint8_t)tiled_round(tint.a * layer->opacity);
    if (tint.a < UINT8_MAX)
        *faint = layer;
    for (int32_t i = 0; i < TILE_PIXELS; i++) {
        int32_t x = stack->x + i % TILE_SIDE;
        int32_t y = stack->y + i / TILE_SIDE - (stamp->height - (int32_t)art->height);
        if (image && layer->repeat_x)
            x %= stamp->width;
        if (image && layer->repeat_y)
            y %= stamp->height;
        if ((uint32_t)x >= art->width || (uint32_t)y >= art->height)
            continue;
        Rgba pixel = tiled_art_pixel(art, (uint32_t)x, (uint32_t)y);
        pixel = (Rgba){scale(pixel.r, tint.r), scale(pixel.g, tint.g), scale(pixel.b, tint.b),
                       scale(pixel.a, tint.a)};
        cell->pixels[i] = over(pixel, cell->pixels[i]);
    }
}

/* Whether all of a stack's animations start anew at `time`. */
static bool loops_at(const Painter *painter, uint32_t number, uint64_t time)
{
    for (; number; number = stack_at(painter, number)->below) {
        uint64_t period = painter->stamps.items[stack_at(painter, number)->stamp].period;
        if (period && time % period)
            return false;
    }
    return true;
}

static bool is_translucent(const FlatCell *cell)
{
    for (size_t i = 0; i < TILE_PIXELS; i++)
        if (cell->pixels[i].a && cell->pixels[i].a < UINT8_MAX)
            return true;
    return false;
}

static uint32_t add_look(Painter *painter, FlatLook look)
{
    Arena *arena = &painter->task->arena;
    Buffer key = {.arena = arena};
    for (size_t i = 0; i < look.frame_count; i++)
        buffer_printf(&key, "%x:%x ", look.frames[i].cell, look.frames[i].milliseconds);
    void **slot = table_slot(arena, &painter->looks, buffer_text(&key));
    if (!*slot) {
        uint32_t *number = *slot = ARENA_NEW(arena, uint32_t, 1);
        *number = (uint32_t)painter->flat->looks.count;
        ARRAY_PUSH(arena, &painter->flat->looks, look);
    }
    return *(uint32_t *)*slot;
}

static bool draw_look(Painter *painter, uint32_t stack, size_t place, uint32_t *number)
{
    enum { LONGEST_LOOP = 1000 * 1000 * 1000 };
    const FlatArea *area = &painter->flat->area;
    ARRAY(FlatFrame) frames = {0};
    FlatLook look = {.first_place = place};
    uint64_t time = 0;
    for (unsigned steps = 0; !steps || (time != UINT64_MAX && !loops_at(painter, stack, time));
         steps++) {
        FlatCell cell = {0};
        const TiledLayer *faint = NULL;
        uint64_t until = UINT64_MAX;
        draw(painter, stack, time, &until, &cell, &faint);
        if (steps == TILED_MOST_FRAMES || (until > LONGEST_LOOP && until != UINT64_MAX))
            return task_refuse(painter->task, painter->map->path,
                               "the animated tiles at pixel %d,%d take too long to come round "
                               "together; give those that overlap loops of one length",
                               area->x + (int32_t)(place % area->columns) * TILE_SIDE,
                               area->y + (int32_t)(place / area->columns) * TILE_SIDE);
        if (painter->cells.count == MOST_CELLS)
            return refuse_variety(painter);
        if (faint && is_translucent(&cell))
            look.translucent = faint;
        uint32_t drawn = catalog_add(&painter->cells, &cell);
        if (!frames.count || frames.items[frames.count - 1].cell != drawn)
            ARRAY_PUSH(&painter->task->arena, &frames, (FlatFrame){drawn, 0});
        frames.items[frames.count - 1].milliseconds += (uint32_t)(until - time);
        time = until;
    }
    if (frames.count == 1)
        frames.items[0].milliseconds = 0;
    look.frames = frames.items;
    look.frame_count = (uint32_t)frames.count;
    *number = add_look(painter, look);
    return true;
}

static bool draw_looks(Painter *painter)
{
    Arena *arena = &painter->task->arena;
    Flat *flat = painter->flat;
    uint32_t *look_of = ARENA_NEW(arena, uint32_t, painter->stacks.count);
    bool *drawn = ARENA_NEW(arena, bool, painter->stacks.count);
    if (!draw_look(painter, 0, 0, look_of))
        return false;
    for (size_t place = 0; place < (size_t)flat->area.columns * flat->area.rows; place++) {
        uint32_t stack = flat->places[place];
        if (!drawn[stack] && !draw_look(painter, stack, place, &look_of[stack]))
            return false;
        drawn[stack] = true;
        flat->places[place] = look_of[stack];
    }
    flat->cells = (const FlatCell *)painter->cells.items;
    flat->cell_count = painter->cells.count;
    return true;
}

bool tiled_flatten(Task *task, TiledPictures *pictures, const TiledMap *map,
                   const TiledLayer *const *layers, size_t count, FlatArea area, Flat *flat)
{
    Arena *arena = &task->arena;
    size_t places = (size_t)area.columns * area.rows;
    size_t stamps = MIN(MOST_STAMPS, count * map->columns * map->rows) + count;
    size_t stacks = MIN(MOST_STACKS, 1 + places * TALLEST_STACK);
    size_t cells = MIN(MOST_CELLS, 1 + places * TILED_MOST_FRAMES);
    *flat = (Flat){area, ARENA_NEW(arena, uint32_t, places)};
    Painter painter = {task,
                       pictures,
                       map,
                       flat,
                       .stamp_keys = catalog_new(arena, 2 * sizeof(uint32_t), stamps),
                       .stacks = catalog_new(arena, sizeof(Stack), stacks),
                       .cells = catalog_new(arena, sizeof(FlatCell), cells),
                       .heights = ARENA_RAW(arena, uint8_t, stacks)};
    painter.heights[catalog_add(&painter.stacks, &(Stack){.stamp = UINT32_MAX})] = 0;
    for (uint32_t i = 0; i < count; i++) {
        const TiledLayer *layer = layers[i];
        if (!layer->cells && !layer->image.path)
            continue;
        if (!text_equal(layer->blend_mode, "normal"))
            return task_refuse_line(task, map->path, layer->line,
                                    "layer \"%s\" has the blend mode \"%s\", which a background "
                                    "cannot show; set it to Normal, or hide the layer",
                                    layer->name, layer->blend_mode);
        if (!(layer->cells ? paint_tiles(&painter, layer, i) : paint_image(&painter, layer, i)))
            return false;
    }
    return draw_looks(&painter);
}
