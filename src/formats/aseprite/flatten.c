/* An Aseprite file's layers, drawn one over another. */
#include "formats/aseprite/art.h"
#include "formats/aseprite/blend.h"

#include <stdlib.h>
#include <string.h>
#include <zlib.h>

enum { TILE_ENTRY_SIZE = 4, ZLIB_BEST_RATIO = 1032 };

/* A cel, or a group that is drawn alone. */
typedef struct {
    int layer, z;
    const ArtCel *cel; /* NULL for a group */
} Item;

typedef struct {
    Task *task;
    const Aseprite *file;
    const AsepriteArt *art;
    size_t area;                             /* of a frame, in pixels */
    bool *shown;                             /* of each layer */
    const ArtTileset **tilesets;             /* of each tilemap layer that is shown */
    const uint8_t **tiles;                   /* of each tileset, once it is inflated */
    Rgba *groups[ASEPRITE_MOST_NESTING + 1]; /* a canvas for each level */
    Buffer inflated;

    /* The frame that is being drawn. */
    unsigned frame;
    ARRAY(Item) items;
    uint8_t *indices; /* NULL unless the file is indexed */
} Painter;

static bool damaged(const Painter *painter, unsigned layer)
{
    return aseprite_refuse_damaged(
        painter->task, painter->file,
        text_printf(&painter->task->arena, "layer \"%s\" of frame %u cannot be unpacked",
                    painter->art->layers.items[layer].name, painter->frame + 1));
}

/* NULL unless the stream holds exactly `size` bytes. */
static const uint8_t *inflate_into(Buffer *buffer, Bytes stream, uint64_t size)
{
    if (size > (uint64_t)stream.size * ZLIB_BEST_RATIO)
        return NULL;
    buffer->size = 0;
    uint8_t *bytes = buffer_extend(buffer, (size_t)size + 1);
    uLongf got = (uLongf)size;
    return uncompress(bytes, &got, stream.data, stream.size) == Z_OK && got == size ? bytes : NULL;
}

static uint64_t tileset_area(const ArtTileset *tileset)
{
    return (uint64_t)tileset->width * tileset->height * tileset->count;
}

static const uint8_t *inflate_tiles(Painter *painter, const ArtTileset *tileset)
{
    const uint8_t **tiles = &painter->tiles[tileset - painter->art->tilesets.items];
    if (!*tiles)
        *tiles = inflate_into(&(Buffer){.arena = &painter->task->arena}, tileset->compressed,
                              tileset_area(tileset) * painter->art->depth);
    return *tiles;
}

/* Which pixel of the tileset a tilemap shows at x, y. False if none. */
static bool find_in_tiles(const ArtCel *cel, const ArtTileset *tileset, const uint8_t *map,
                          uint32_t x, uint32_t y, size_t *pixel)
{
    const uint8_t *bytes =
        map + ((size_t)(y / tileset->height) * cel->width + x / tileset->width) * TILE_ENTRY_SIZE;
    uint32_t entry = (uint32_t)(bytes[0] | bytes[1] << 8 | bytes[2] << 16) | (uint32_t)bytes[3]
                                                                                 << 24;
    uint32_t id = entry & cel->masks[MASK_ID];
    if (id >= tileset->count || (id == 0 && tileset->zero_is_empty))
        return false;
    x %= tileset->width, y %= tileset->height;
    if (entry & cel->masks[MASK_FLIP_X])
        x = tileset->width - 1 - x;
    if (entry & cel->masks[MASK_FLIP_Y])
        y = tileset->height - 1 - y;
    bool diagonal = entry & cel->masks[MASK_DIAGONAL];
    uint32_t column = diagonal ? y : x, row = diagonal ? x : y;
    *pixel = ((size_t)id * tileset->height + row) * tileset->width + column;
    return column < tileset->width && row < tileset->height;
}

static Rgba color_of(const Painter *painter, const uint8_t *pixel)
{
    switch (painter->art->depth) {
    case DEPTH_RGBA:
        return (Rgba){pixel[0], pixel[1], pixel[2], pixel[3]};
    case DEPTH_GREY:
        return (Rgba){pixel[0], pixel[0], pixel[0], pixel[1]};
    default:
        return painter->art->frames[painter->frame].palette->colors[pixel[0]];
    }
}

/* The part of the canvas that a cel lies on. */
static Region clip(const Painter *painter, const ArtCel *cel)
{
    const ArtTileset *tileset = painter->tilesets[cel->layer];
    int64_t right = cel->x + (int64_t)cel->width * (tileset ? tileset->width : 1);
    int64_t bottom = cel->y + (int64_t)cel->height * (tileset ? tileset->height : 1);
    int64_t left = MAX(cel->x, 0), top = MAX(cel->y, 0);
    right = MIN(right, (int64_t)painter->file->width);
    bottom = MIN(bottom, (int64_t)painter->file->height);
    if (left >= right || top >= bottom)
        return (Region){0};
    return (Region){(uint32_t)left, (uint32_t)top, (uint32_t)(right - left),
                    (uint32_t)(bottom - top)};
}

static bool draw_cel(Painter *painter, const ArtCel *cel, Rgba *canvas)
{
    const AsepriteArt *art = painter->art;
    const ArtLayer *layer = &art->layers.items[cel->layer];
    const ArtTileset *tileset = painter->tilesets[cel->layer];
    Region region = clip(painter, cel);
    if (!region.width)
        return true;
    uint64_t size = (uint64_t)cel->width * cel->height * (tileset ? TILE_ENTRY_SIZE : art->depth);
    const uint8_t *data = cel->compressed ? inflate_into(&painter->inflated, cel->data, size)
                          : cel->data.size < size ? NULL
                                                  : cel->data.data;
    const uint8_t *pixels = tileset ? inflate_tiles(painter, tileset) : data;
    if (!data || !pixels)
        return damaged(painter, cel->layer);
    int opacity = blend_product(cel->opacity, layer->opacity);
    for (uint32_t y = region.y; y < region.y + region.height; y++)
        for (uint32_t x = region.x; x < region.x + region.width; x++) {
            uint32_t own_x = x - (uint32_t)cel->x, own_y = y - (uint32_t)cel->y;
            size_t from = (size_t)own_y * cel->width + own_x;
            if (tileset && !find_in_tiles(cel, tileset, data, own_x, own_y, &from))
                continue;
            const uint8_t *pixel = pixels + from * art->depth;
            if (painter->indices && *pixel == art->transparent && !layer->background)
                continue;
            size_t to = (size_t)y * painter->file->width + x;
            Rgba color = color_of(painter, pixel);
            canvas[to] = blend_pixel(canvas[to], color, (BlendMode)layer->mode, opacity);
            if (painter->indices && opacity && (color.a || !canvas[to].a))
                painter->indices[to] = *pixel;
        }
    return true;
}

/* Draws what is directly in a group, or all if groups are not drawn alone. */
/* NOLINTNEXTLINE(misc-no-recursion): at most ASEPRITE_MOST_NESTING deep */
static bool draw_group(Painter *painter, int group, Rgba *canvas)
{
    memset(canvas, 0, painter->area * sizeof *canvas);
    for (size_t i = 0; i < painter->items.count; i++) {
        const Item *item = &painter->items.items[i];
        const ArtLayer *layer = &painter->art->layers.items[item->layer];
        if (painter->art->groups_composite && layer->parent != group)
            continue;
        if (item->cel) {
            if (!draw_cel(painter, item->cel, canvas))
                return false;
            continue;
        }
        Rgba **own = &painter->groups[layer->level];
        if (!*own)
            *own = ARENA_RAW(&painter->task->arena, Rgba, painter->area);
        if (!draw_group(painter, item->layer, *own))
            return false;
        for (size_t at = 0; at < painter->area; at++)
            canvas[at] =
                blend_pixel(canvas[at], (*own)[at], (BlendMode)layer->mode, layer->opacity);
    }
    return true;
}

static int compare_items(const void *left, const void *right)
{
    const Item *a = left, *b = right;
    int order = (a->layer + a->z) - (b->layer + b->z);
    return order ? order : a->z != b->z ? a->z - b->z : (a->cel > b->cel) - (a->cel < b->cel);
}

/* Lists what a frame shows, from the back. */
static void list_items(Painter *painter, unsigned frame)
{
    const AsepriteArt *art = painter->art;
    Arena *arena = &painter->task->arena;
    painter->frame = frame;
    painter->items.count = 0;
    for (size_t i = 0; i < art->frames[frame].cels.count; i++) {
        const ArtCel *cel = &art->frames[frame].cels.items[i];
        if (painter->shown[cel->layer])
            ARRAY_PUSH(arena, &painter->items, (Item){(int)cel->layer, cel->z, cel});
    }
    for (size_t i = 0; art->groups_composite && i < art->layers.count; i++)
        if (painter->shown[i] && art->layers.items[i].type == LAYER_GROUP)
            ARRAY_PUSH(arena, &painter->items, (Item){(int)i});
    if (painter->items.count)
        qsort(painter->items.items, painter->items.count, sizeof(Item), compare_items);
}

static bool find_layers(Painter *painter)
{
    const AsepriteArt *art = painter->art;
    for (size_t i = 0; i < art->layers.count; i++) {
        const ArtLayer *layer = &art->layers.items[i];
        painter->shown[i] = layer->visible && !layer->reference &&
                            (layer->parent == NO_LAYER || painter->shown[layer->parent]);
        if (!painter->shown[i] || layer->type != LAYER_TILEMAP)
            continue;
        for (size_t set = 0; set < art->tilesets.count; set++)
            if (art->tilesets.items[set].id == layer->tileset)
                painter->tilesets[i] = &art->tilesets.items[set];
        if (!painter->tilesets[i] || !painter->tilesets[i]->compressed.data)
            return task_refuse(painter->task, painter->file->path,
                               "does not hold the tiles of layer \"%s\"; convert that tilemap to "
                               "a plain layer, or hide it",
                               layer->name);
    }
    return true;
}

/* A small file can ask for any amount of drawing, through links and compression. */
static bool check_work(Painter *painter, unsigned count)
{
    uint64_t work = 0;
    for (size_t i = 0; i < painter->art->tilesets.count; i++)
        work += MIN(tileset_area(&painter->art->tilesets.items[i]), ASEPRITE_MOST_DRAWN + 1);
    for (unsigned frame = 0; frame < count && work <= ASEPRITE_MOST_DRAWN; frame++) {
        list_items(painter, frame);
        for (size_t i = 0; i < painter->items.count; i++) {
            const ArtCel *cel = painter->items.items[i].cel;
            Region region = cel ? clip(painter, cel) : (Region){0};
            work += cel ? MAX((uint64_t)cel->width * cel->height,
                              (uint64_t)region.width * region.height)
                        : painter->area + painter->items.count;
        }
    }
    return work <= ASEPRITE_MOST_DRAWN ||
           task_refuse(painter->task, painter->file->path,
                       "has more than %d megapixels in its layers, which is the limit; merge "
                       "layers, or split the file",
                       ASEPRITE_MOST_DRAWN >> 20);
}

/* Makes the picture an indexed one, if the indices give the colours that were drawn. */
static void keep_indices(const Painter *painter, uint8_t *indices, Picture *picture)
{
    const AsepriteArt *art = painter->art;
    ArtPalette palette = *art->frames[0].palette;
    if (!aseprite_has_background(painter->file))
        palette.colors[art->transparent].a = 0;
    for (size_t at = 0; at < (size_t)picture->width * picture->height; at++) {
        const Rgba *drawn = &picture->pixels[at], *listed = &palette.colors[indices[at]];
        if ((drawn->a || listed->a) && memcmp(drawn, listed, sizeof *drawn) != 0)
            return;
        palette.size = MAX(palette.size, indices[at] + 1U);
    }
    picture->pixels = NULL;
    picture->indices = indices;
    picture->palette_size = palette.size;
    picture->has_alpha = false;
    for (size_t i = 0; i < palette.size; i++) {
        picture->palette[i] = palette.colors[i];
        picture->has_alpha |= palette.colors[i].a != UINT8_MAX;
    }
}

bool aseprite_flatten(Task *task, const Aseprite *file, unsigned count, Picture *picture)
{
    Arena *arena = &task->arena;
    const AsepriteArt *art = file->art;
    size_t area = (size_t)file->width * file->height;
    if (MAX(file->width, file->height) > PICTURE_LONGEST_SIDE ||
        (uint64_t)area * count > PICTURE_MOST_PIXELS)
        return task_refuse(task, file->path,
                           "has %u frame%s of %ux%u pixels; the limit is %d a side and %d "
                           "megapixels in all, so trim the canvas or split the file",
                           count, count == 1 ? "" : "s", file->width, file->height,
                           PICTURE_LONGEST_SIDE, PICTURE_MOST_PIXELS >> 20);
    Painter painter = {task,
                       file,
                       art,
                       area,
                       .shown = ARENA_NEW(arena, bool, art->layers.count),
                       .tilesets = ARENA_NEW(arena, const ArtTileset *, art->layers.count),
                       .tiles = ARENA_NEW(arena, const uint8_t *, art->tilesets.count),
                       .inflated = {.arena = arena}};
    if (!find_layers(&painter) || !check_work(&painter, count))
        return false;

    *picture = (Picture){file->path, file->width, file->height * count,
                         .pixels = ARENA_RAW(arena, Rgba, area * count), .has_alpha = true};
    for (size_t i = 0; i < COUNT_OF(picture->palette); i++)
        picture->palette[i].a = UINT8_MAX;
    uint8_t *indices = NULL;
    if (art->depth == DEPTH_INDEXED)
        indices = memset(ARENA_RAW(arena, uint8_t, area * count), art->transparent, area * count);
    for (unsigned frame = 0; frame < count; frame++) {
        list_items(&painter, frame);
        painter.indices = indices ? indices + area * frame : NULL;
        if (!draw_group(&painter, NO_LAYER, picture->pixels + area * frame))
            return false;
    }
    if (indices)
        keep_indices(&painter, indices, picture);
    return true;
}
