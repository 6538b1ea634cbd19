/* Which of a map's layers become one background, and how much of each can come into view. */
#include "kinds/level/draft.h"
#include "snes/video.h"

enum { METATILE_SIDE = 16, MOST_PARALLAX = 2, MODE7_PIXELS = MODE7_SIDE * TILE_SIDE };

typedef ARRAY(PlaneDraft) Drafts;

static const TiledLayer *highest(const PlaneDraft *plane)
{
    return plane->layers.items[plane->layers.count - 1];
}

static bool move_together(const TiledLayer *a, const TiledLayer *b)
{
    return a->parallax.x == b->parallax.x && a->parallax.y == b->parallax.y;
}

static bool shows_anything(const TiledMap *map, const TiledLayer *layer)
{
    if (!layer->visible || layer->opacity == 0)
        return false;
    for (size_t i = 0; layer->cells && i < (size_t)map->columns * map->rows; i++)
        if (layer->cells[i] & TILED_NUMBER)
            return true;
    return layer->image.path;
}

static bool check_parallax(const LevelDraft *draft, const TiledLayer *layer)
{
    TiledPoint factor = layer->parallax;
    bool ground = draft->level.is_ground;
    if (ground ? layer_follows_view(layer)
               : MIN(factor.x, factor.y) >= 0 && MAX(factor.x, factor.y) <= MOST_PARALLAX)
        return true;
    return task_refuse_line(
        draft->task, draft->map->path, layer->line,
        "layer \"%s\" has a parallax factor of %g, %g; %s", layer->name, factor.x, factor.y,
        ground ? "a Mode 7 ground is one plane, so set it to 1" : "set it from 0 to 2");
}

static bool refuse_front(const LevelDraft *draft)
{
    Buffer names = {.arena = &draft->task->arena};
    FOR_EACH (layer, draft->map->layers)
        buffer_printf(&names, "%s\"%s\"", names.size ? ", " : "", (*layer)->name);
    return task_refuse(draft->task, draft->map->path,
                       "has no layer \"%s\", which `front` names; its layers are %s",
                       draft->rules.front, buffer_text(&names));
}

/* From the back. */
static bool group_layers(const LevelDraft *draft, Drafts *groups)
{
    Arena *arena = &draft->task->arena;
    bool front = false;
    FOR_EACH (each, draft->map->layers) {
        const TiledLayer *layer = *each;
        front |= draft->rules.front && text_equal(layer->name, draft->rules.front);
        if (!shows_anything(draft->map, layer))
            continue;
        if (!check_parallax(draft, layer))
            return false;
        const PlaneDraft *last = groups->count ? &groups->items[groups->count - 1] : NULL;
        if (!last || last->front != front || !move_together(highest(last), layer))
            ARRAY_PUSH(arena, groups, (PlaneDraft){.front = front});
        ARRAY_PUSH(arena, &groups->items[groups->count - 1].layers, layer);
    }
    return front || !draft->rules.front || refuse_front(draft);
}

static int64_t round_down(int64_t value, int64_t step)
{
    return value - (value % step + step) % step;
}

typedef struct {
    Motion motion;
    int32_t start;
    uint32_t cells;
} Span;

/* Tiled shifts a layer by (1 - factor) * (the view's middle - origin), and rounds its place on the
 * screen half up. The span starts on the lowest layer's grid, so that its tiles are not cut. */
static Span find_span(double factor, double offset, double origin, uint32_t length, uint32_t screen)
{
    double rest = offset - tiled_round(offset);
    double at_start = (factor - 1) * (screen / 2.0 - origin) - rest + 0.5;
    int64_t addend = (int64_t)(at_start * MOTION_ONE) - 1;
    if ((double)addend >= at_start * MOTION_ONE)
        addend--;
    int64_t first = round_down(addend, MOTION_ONE) / MOTION_ONE;
    int64_t grid = tiled_round(offset);
    int64_t start = factor == 1 && length > TILED_LONGEST_SIDE - METATILE_SIDE
                        ? first
                        : grid + round_down(first - grid, METATILE_SIDE);
    Motion motion = {(uint32_t)(factor * MOTION_ONE), (uint32_t)(addend - start * MOTION_ONE)};
    uint32_t end = motion_place(motion, level_last_view(length, screen)) + screen;
    return (Span){motion, (int32_t)MIN(MAX(start, INT32_MIN / 2), INT32_MAX / 2),
                  (end + TILE_SIDE - 1) / TILE_SIDE};
}

/* A plane that follows the view lies on the level's own grid, which the tiles' flags have too. */
static FlatArea find_area(const LevelDraft *draft, const PlaneDraft *plane, Motion motions[2])
{
    const Level *level = &draft->level;
    const TiledLayer *layer = plane->layers.items[0];
    motions[0] = motions[1] = (Motion){MOTION_ONE, 0};
    if (level->is_ground)
        return (FlatArea){0, 0, level->width / TILE_SIDE, level->height / TILE_SIDE};
    if (layer_follows_view(layer))
        return (FlatArea){0, 0, MAX(level->width, SCREEN_WIDTH) / TILE_SIDE,
                          MAX(level->height, SCREEN_HEIGHT) / TILE_SIDE};
    TiledPoint origin = draft->map->parallax_origin;
    Span x = find_span(layer->parallax.x, layer->offset.x, origin.x, level->width, SCREEN_WIDTH);
    Span y = find_span(layer->parallax.y, layer->offset.y, origin.y, level->height, SCREEN_HEIGHT);
    motions[0] = x.motion;
    motions[1] = y.motion;
    return (FlatArea){x.start, y.start, x.cells, y.cells};
}

static bool flatten(LevelDraft *draft, PlaneDraft *plane, FlatArea area)
{
    const TiledMap *map = draft->map;
    if (MAX(area.columns, area.rows) > TILED_LONGEST_SIDE / TILE_SIDE)
        return task_refuse_line(draft->task, map->path, highest(plane)->line,
                                "with its parallax, layer \"%s\" is over %d pixels long; lower its "
                                "factor, or split the map",
                                highest(plane)->name, TILED_LONGEST_SIDE);
    if (!tiled_flatten(draft->task, &draft->pictures, map, plane->layers.items, plane->layers.count,
                       area, &plane->flat))
        return false;
    FOR_EACH (look, plane->flat.looks) {
        if (look->translucent)
            return task_refuse_line(
                draft->task, map->path, look->translucent->line,
                "layer \"%s\" is translucent at pixel %d,%d, where nothing that moves with it lies "
                "behind it; set its opacity to 1, or hide it",
                look->translucent->name,
                area.x + (int32_t)(look->first_place % area.columns) * TILE_SIDE,
                area.y + (int32_t)(look->first_place / area.columns) * TILE_SIDE);
    }
    return true;
}

static bool looks_equal(const Flat *a, uint32_t in_a, const Flat *b, uint32_t in_b)
{
    const FlatLook *first = &a->looks.items[in_a], *second = &b->looks.items[in_b];
    for (size_t i = 0; first->frame_count == second->frame_count; i++) {
        if (i == first->frame_count)
            return true;
        if (first->frames[i].milliseconds != second->frames[i].milliseconds ||
            memcmp(&a->cells[first->frames[i].cell], &b->cells[second->frames[i].cell],
                   sizeof(FlatCell)) != 0)
            break;
    }
    return false;
}

/* A map word puts a whole cell in front of sprites. So layers on both sides of the sprites can be
 * one plane if nothing of those behind shows in any cell that those in front touch. */
static bool join_across_sprites(LevelDraft *draft, PlaneDraft *back, const PlaneDraft *front,
                                bool *joined)
{
    Arena *arena = &draft->task->arena;
    PlaneDraft both = {0}, alone = *front;
    FOR_EACH (layer, back->layers)
        ARRAY_PUSH(arena, &both.layers, *layer);
    FOR_EACH (layer, front->layers)
        ARRAY_PUSH(arena, &both.layers, *layer);
    Motion motions[2];
    FlatArea area = find_area(draft, back, motions);
    if (!flatten(draft, &both, area) || !flatten(draft, &alone, area))
        return false;
    uint32_t *known = ARENA_NEW(arena, uint32_t, alone.flat.looks.count);
    for (size_t place = 0; place < (size_t)area.columns * area.rows; place++) {
        uint32_t own = alone.flat.places[place], all = both.flat.places[place];
        if (own && known[own] != all && !looks_equal(&alone.flat, own, &both.flat, all))
            return true;
        known[own] = all;
    }
    both.front_places = alone.flat.places;
    *back = both;
    *joined = true;
    return true;
}

static unsigned depth_at(const LevelRules *rules, size_t index)
{
    if (index >= LAYER_COUNT || !video_depth(rules->mode, (unsigned)index))
        return 0;
    return index < rules->depth_count ? (unsigned)rules->depths[index]
                                      : video_depth(rules->mode, (unsigned)index);
}

static bool refuse_count(const LevelDraft *draft, const Drafts *groups)
{
    Buffer names = {.arena = &draft->task->arena};
    bool split = false;
    for (size_t i = 0; i < groups->count; i++) {
        const PlaneDraft *group = &groups->items[i];
        buffer_printf(&names, "%s\"%s\"", i ? ", " : "", group->layers.items[0]->name);
        split |= i && move_together(highest(group), highest(group - 1));
    }
    unsigned most = 0;
    while (depth_at(&draft->rules, most))
        most++;
    return task_refuse(draft->task, draft->map->path,
                       "needs %zu backgrounds, from the layers %s up, and Mode %u has %u; give "
                       "neighbouring layers the same parallax%s, or hide some",
                       groups->count, buffer_text(&names), draft->rules.mode, most,
                       split ? ", make those in `front` fill each 8x8 cell that they share with "
                               "the layers behind"
                             : "");
}

static bool check_size(const LevelDraft *draft)
{
    const TiledMap *map = draft->map;
    if (map->tile_width % TILE_SIDE || map->tile_height % TILE_SIDE)
        return task_refuse(draft->task, map->path,
                           "has tiles of %ux%u pixels, and the console's are 8x8; use a size that "
                           "is a multiple of 8",
                           map->tile_width, map->tile_height);
    if (draft->level.is_ground && MAX(draft->level.width, draft->level.height) > MODE7_PIXELS)
        return task_refuse(draft->task, map->path,
                           "is %ux%u pixels, and a Mode 7 ground is at most %d a side; make the "
                           "map smaller",
                           draft->level.width, draft->level.height, MODE7_PIXELS);
    return true;
}

bool level_find_planes(LevelDraft *draft)
{
    Arena *arena = &draft->task->arena;
    Drafts groups = {0}, kept = {0};
    if (!check_size(draft) || !group_layers(draft, &groups))
        return false;
    if (!groups.count)
        return task_refuse(draft->task, draft->map->path,
                           "has no visible layer with tiles or a picture; draw on one, or show it");
    FOR_EACH (group, groups) {
        PlaneDraft *last = kept.count ? &kept.items[kept.count - 1] : NULL;
        bool joined = false;
        if (last && move_together(highest(last), highest(group)) &&
            !join_across_sprites(draft, last, group, &joined))
            return false;
        if (!joined)
            ARRAY_PUSH(arena, &kept, *group);
    }
    if (!depth_at(&draft->rules, kept.count - 1))
        return refuse_count(draft, &kept);
    draft->planes = ARENA_NEW(arena, PlaneDraft, kept.count);
    for (size_t i = 0; i < kept.count; i++) {
        PlaneDraft *own = &draft->planes[i];
        *own = kept.items[kept.count - 1 - i];
        Plane plane = {highest(own)->name, depth_at(&draft->rules, i)};
        FlatArea area = find_area(draft, own, plane.motions);
        if (!own->flat.places && !flatten(draft, own, area))
            return false;
        ARRAY_PUSH(arena, &draft->level.planes, plane);
    }
    return true;
}
