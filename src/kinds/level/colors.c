/* A level's palette. Its planes go through the colour rules of any picture, as their different
 * cells alone. All frames of a look need one bank, since the map word names it. */
#include "kinds/level/draft.h"

#include "graphics/gfx.h"
#include "snes/video.h"

/* More than any flips and banks could make of a layer's tiles. */
enum { MOST_FRAMES = 32 * MAP_MOST_TILES };

static size_t count_frames(const Flat *flat)
{
    size_t count = 0;
    FOR_EACH (look, flat->looks)
        count += look->frame_count;
    return count;
}

static void widen_set(Arena *arena, const Flat *flat, const FlatLook *look, ColorSet *set)
{
    ARRAY(Color) all = {0};
    bool seen[COLOR_COUNT] = {false};
    for (size_t frame = 0; frame < look->frame_count; frame++)
        for (size_t i = 0; i < TILE_PIXELS; i++) {
            Rgba pixel = flat->cells[look->frames[frame].cell].pixels[i];
            Color color = color_from_rgba(pixel);
            if (pixel.a >= ALPHA_OPAQUE_FROM && !seen[color]) {
                seen[color] = true;
                ARRAY_PUSH(arena, &all, color);
            }
        }
    *set = (ColorSet){all.items, (uint16_t)all.count};
}

/* The cells are each look's first frame. To be kept exactly, they lie where the level has them, so
 * that messages name the right place, and stand for the colours of all their frames. To be
 * quantised they are a strip, with the other frames after them. */
static Gfx make_gfx(const LevelDraft *draft, size_t index, bool quantize)
{
    Arena *arena = &draft->task->arena;
    const Flat *flat = &draft->planes[index].flat;
    size_t count = quantize ? count_frames(flat) : flat->looks.count, next = flat->looks.count;
    FlatCell *cells = ARENA_RAW(arena, FlatCell, count);
    for (size_t i = 0; i < flat->looks.count; i++) {
        const FlatLook *look = &flat->looks.items[i];
        cells[i] = flat->cells[look->frames[0].cell];
        for (size_t frame = 1; quantize && frame < look->frame_count; frame++)
            cells[next++] = flat->cells[look->frames[frame].cell];
    }
    CellShape shape = {TILE_SIDE, TILE_SIDE};
    Grid grid = {shape,           flat->area.columns, flat->area.rows,
                 flat->places,    (uint8_t *)cells,   (uint32_t)count,
                 sizeof(FlatCell)};
    if (quantize) {
        grid.columns = 1;
        grid.rows = grid.count;
        grid.numbers = ARENA_RAW(arena, uint32_t, count);
        for (uint32_t i = 0; i < grid.count; i++)
            grid.numbers[i] = i;
    }
    Gfx gfx = {.path = draft->map->path,
               .rules = {.bpp = draft->level.planes.items[index].bpp,
                         .colors = COLORS_AUTO,
                         .palettes = draft->rules.palettes,
                         .quantize = quantize,
                         .shape = shape,
                         .no_backdrop = true,
                         .room = draft->rules.room},
               .width = grid.columns * TILE_SIDE,
               .height = grid.rows * TILE_SIDE,
               .source = grid};
    gfx_list_colors(arena, &gfx);
    for (size_t i = 0; i < flat->looks.count; i++)
        if (flat->looks.items[i].frame_count > 1)
            widen_set(arena, flat, &flat->looks.items[i], &gfx.sets[i]);
    return gfx;
}

static unsigned distance(Color a, Color b)
{
    unsigned sum = 0;
    for (unsigned shift = 0; shift < 15; shift += 5) {
        int apart = (a >> shift & 31) - (b >> shift & 31);
        sum += (unsigned)(apart * apart);
    }
    return sum;
}

/* Gives each pixel the nearest of `count` entries after the first, and returns the error. */
static uint64_t match_frames(const Flat *flat, const FlatLook *look, const Color *entries,
                             unsigned count, Tile *frames)
{
    uint64_t error = 0;
    for (size_t frame = 0; frame < look->frame_count; frame++)
        for (size_t i = 0; i < TILE_PIXELS; i++) {
            Rgba pixel = flat->cells[look->frames[frame].cell].pixels[i];
            unsigned least = pixel.a < ALPHA_OPAQUE_FROM ? 0 : UINT16_MAX;
            frames[frame].pixels[i] = 0;
            for (unsigned entry = 1; least && entry < count; entry++) {
                unsigned apart = distance(color_from_rgba(pixel), entries[entry]);
                if (apart < least) {
                    least = apart;
                    frames[frame].pixels[i] = (uint8_t)entry;
                }
            }
            error += least;
        }
    return error;
}

static void paint_moving(const Flat *flat, const FlatLook *look, const GfxPalette *palette,
                         unsigned bpp, PaintedLook *painted)
{
    unsigned size = 1U << bpp;
    uint64_t least = UINT64_MAX;
    for (unsigned bank = 0; least && bank < PALETTE_BANKS && bank * size < palette->used; bank++) {
        uint64_t error = match_frames(flat, look, palette->entries + (size_t)bank * size,
                                      MIN(size, palette->used - bank * size), painted->frames);
        if (error < least) {
            least = error;
            painted->bank = bank;
        }
    }
    unsigned first = painted->bank * size;
    match_frames(flat, look, palette->entries + first, MIN(size, palette->used - first),
                 painted->frames);
}

static void note_colors(Plane *plane, const PaintedLook *look, size_t frame_count)
{
    const uint8_t *pixels = (const uint8_t *)look->frames;
    for (size_t i = 0; i < frame_count * TILE_PIXELS; i++) {
        unsigned color = (look->bank << plane->bpp) + pixels[i];
        if (pixels[i]) {
            plane->first_color = plane->first_color ? MIN(plane->first_color, color) : color;
            plane->last_color = MAX(plane->last_color, color);
        }
    }
}

static void paint(LevelDraft *draft, size_t index, const Gfx *gfx, const GfxPalette *palette)
{
    Arena *arena = &draft->task->arena;
    PlaneDraft *own = &draft->planes[index];
    Plane *plane = &draft->level.planes.items[index];
    own->looks = ARENA_NEW(arena, PaintedLook, own->flat.looks.count);
    for (size_t i = 0; i < own->flat.looks.count; i++) {
        const FlatLook *look = &own->flat.looks.items[i];
        PaintedLook *painted = &own->looks[i];
        painted->frames = ARENA_RAW(arena, Tile, look->frame_count);
        if (look->frame_count > 1) {
            paint_moving(&own->flat, look, palette, plane->bpp, painted);
        } else {
            const uint8_t *cell =
                grid_cell(&gfx->indices, gfx->lossy ? gfx->indices.numbers[i] : i);
            painted->bank = plane->bpp < 8 ? cell_bank(cell, gfx->indices.shape, plane->bpp) : 0;
            for (size_t at = 0; at < TILE_PIXELS; at++)
                painted->frames->pixels[at] = (uint8_t)(cell[at] & ((1U << plane->bpp) - 1));
        }
        note_colors(plane, painted, look->frame_count);
    }
    if (gfx->lossy && (draft->psnr == 0 || gfx->psnr < draft->psnr))
        draft->psnr = gfx->psnr;
}

static bool fits_alone(const LevelDraft *draft, size_t index)
{
    Gfx gfx = make_gfx(draft, index, false);
    GfxPalette palette;
    return gfx_color(draft->task, &gfx, 1, &palette);
}

/* The colour rules speak of a picture file, and mark its pixels. */
static bool blame_layer(const LevelDraft *draft, size_t first, size_t count)
{
    Task *task = draft->task;
    const char *text = task->error.text;
    size_t index = first;
    while (index < first + count && fits_alone(draft, index))
        index++;
    task->marks.count = 0;
    if (index == first + count)
        return task_refuse(task, draft->map->path, "with all its backgrounds in one palette, %s",
                           text);
    const PlaneDraft *plane = &draft->planes[index];
    const TiledLayer *lowest = plane->layers.items[0];
    return task_refuse(task, draft->map->path, "layer \"%s\"%s, at %u bpp: %s", lowest->name,
                       plane->layers.count > 1 ? " with those that move with it" : "",
                       draft->level.planes.items[index].bpp, task->error.text);
}

/* Gives so many planes one palette. With `quantize`, those that fit by themselves lose colours only
 * if that is the only way for all to fit. */
static bool color_together(LevelDraft *draft, size_t first, size_t count)
{
    Task *task = draft->task;
    Gfx pictures[LAYER_COUNT];
    GfxPalette palette;
    bool done = false;
    for (unsigned attempt = 0; !done && attempt < (draft->rules.quantize ? 2U : 1U); attempt++) {
        for (size_t i = 0; i < count; i++)
            pictures[i] = make_gfx(draft, first + i,
                                   draft->rules.quantize &&
                                       (attempt || count == 1 || !fits_alone(draft, first + i)));
        task_clear_error(task);
        done = gfx_color(task, pictures, count, &palette);
    }
    if (!done)
        return blame_layer(draft, first, count);
    for (size_t i = 0; i < count; i++)
        paint(draft, first + i, &pictures[i], &palette);
    Plane *owner = &draft->level.planes.items[first];
    palette.entries[0] = draft->level.background;
    owner->palette = palette_encode(&task->arena, palette.entries, CGRAM_COLORS);
    owner->palette_used = palette.used;
    return true;
}

bool level_color(LevelDraft *draft)
{
    size_t count = draft->level.planes.count;
    for (size_t i = 0; i < count; i++)
        if (count_frames(&draft->planes[i].flat) > MOST_FRAMES)
            return task_refuse(draft->task, draft->map->path,
                               "layer \"%s\" makes %zu different 8x8 tiles with those that move "
                               "with it, and a background holds %d; use fewer",
                               draft->level.planes.items[i].layer_name,
                               count_frames(&draft->planes[i].flat), MAP_MOST_TILES);
    /* In Mode 0 each layer has colours of its own. */
    size_t step = draft->rules.mode == 0 ? 1 : count;
    for (size_t first = 0; first < count; first += step)
        if (!color_together(draft, first, step))
            return false;
    return true;
}
