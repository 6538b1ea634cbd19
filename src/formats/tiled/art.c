#include "formats/tiled/art.h"

#include "base/file.h"

/* `owner` is the file that names the picture. */
static bool open_image(Task *task, TiledPictures *pictures, const char *owner,
                       const TiledImage *image, TiledArt *art)
{
    Picture *picture = table_get(pictures, image->path);
    if (!picture) {
        if (!file_find(&task->arena, image->path))
            return task_refuse(task, owner,
                               "names the picture %s, which is not there; open this file in Tiled, "
                               "which asks where it went, and save it",
                               image->path);
        picture = ARENA_NEW(&task->arena, Picture, 1);
        if (!picture_read(task, image->path, picture))
            return false;
        *table_slot(&task->arena, pictures, image->path) = picture;
    }
    *art = (TiledArt){picture,
                      image,
                      {0, 0, picture->width, picture->height},
                      .width = picture->width,
                      .height = picture->height};
    return true;
}

bool tiled_image_art(Task *task, TiledPictures *pictures, const TiledMap *map,
                     const TiledLayer *layer, TiledArt *art)
{
    return open_image(task, pictures, map->path, &layer->image, art);
}

/* Like Tiled, we count the tiles in the picture as it is now, whatever the tileset states. */
static uint64_t tiles_along(const TiledTileset *tileset, uint32_t length, uint32_t side)
{
    uint64_t room = (uint64_t)length + tileset->spacing;
    return room < tileset->margin ? 0
                                  : (room - tileset->margin) / ((uint64_t)side + tileset->spacing);
}

static bool cut_from_sheet(const TiledTileset *tileset, uint32_t id, TiledArt *art)
{
    uint64_t columns = tiles_along(tileset, art->width, tileset->tile_width);
    if (id >= columns * tiles_along(tileset, art->height, tileset->tile_height))
        return false;
    art->part = (Region){
        tileset->margin + (uint32_t)(id % columns) * (tileset->tile_width + tileset->spacing),
        tileset->margin + (uint32_t)(id / columns) * (tileset->tile_height + tileset->spacing),
        tileset->tile_width, tileset->tile_height};
    return true;
}

static bool cut_part(Region part, TiledArt *art)
{
    if (part.width && part.height)
        art->part = part;
    return (uint64_t)art->part.x + art->part.width <= art->width &&
           (uint64_t)art->part.y + art->part.height <= art->height;
}

bool tiled_tile_art(Task *task, TiledPictures *pictures, const TiledMap *map,
                    const TiledLayer *layer, TiledTileRef tile, TiledArt *art)
{
    const TiledTileset *tileset = tile.tileset;
    const TiledTile *own = tiled_tile(tileset, tile.id);
    bool collected = own && own->image.path;
    const TiledImage *image = collected ? &own->image : &tileset->image;
    if (image->path && !open_image(task, pictures, tileset->path, image, art))
        return false;
    if (!image->path ||
        !(collected ? cut_part(own->part, art) : cut_from_sheet(tileset, tile.id, art)))
        return task_refuse_line(task, map->path, layer->line,
                                "layer \"%s\" uses tile %u of the tileset \"%s\", which has no "
                                "picture for it; replace the tile, or mend the tileset",
                                layer->name, tile.id, tileset->name);
    uint32_t width = art->part.width, height = art->part.height;
    if (tileset->scaled_to_grid) {
        if (tileset->keeps_aspect && width * map->tile_height != height * map->tile_width)
            return task_refuse(task, tileset->path,
                               "tile %u of \"%s\" has not the shape of the map's cells; set the "
                               "tileset's fill mode to Stretch, or redraw the tile",
                               tile.id, tileset->name);
        width = map->tile_width;
        height = map->tile_height;
    }
    art->flips = tile.flips;
    art->width = tile.flips & TILED_SWAP ? height : width;
    art->height = tile.flips & TILED_SWAP ? width : height;
    return true;
}

/* The source pixel under the middle of a drawn one. */
static uint32_t unscale(uint32_t at, uint32_t drawn, uint32_t source)
{
    return drawn == source ? at : (2 * at + 1) * source / (2 * drawn);
}

Rgba tiled_art_pixel(const TiledArt *art, uint32_t x, uint32_t y)
{
    if (art->flips & TILED_FLIP_X)
        x = art->width - 1 - x;
    if (art->flips & TILED_FLIP_Y)
        y = art->height - 1 - y;
    bool swap = art->flips & TILED_SWAP;
    size_t across = unscale(swap ? y : x, swap ? art->height : art->width, art->part.width);
    size_t down = unscale(swap ? x : y, swap ? art->width : art->height, art->part.height);
    Rgba pixel = picture_pixel(art->picture,
                               (art->part.y + down) * art->picture->width + art->part.x + across);
    Rgba key = art->image->key;
    bool keyed = art->image->has_key && pixel.r == key.r && pixel.g == key.g && pixel.b == key.b;
    return keyed || !pixel.a ? (Rgba){0} : pixel;
}
