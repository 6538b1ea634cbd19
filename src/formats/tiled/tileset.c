/* Tilesets, in a map or in files of their own. */
#include "formats/tiled/reader.h"

#include <stdlib.h>

static int compare_ids(const void *a, const void *b)
{
    uint32_t first = ((const TiledTile *)a)->id, second = ((const TiledTile *)b)->id;
    return (first > second) - (first < second);
}

const TiledTile *tiled_tile(const TiledTileset *tileset, uint32_t id)
{
    return bsearch(&(TiledTile){.id = id}, tileset->tiles, tileset->described, sizeof(TiledTile),
                   compare_ids);
}

TiledTileRef tiled_resolve(const TiledMap *map, uint32_t cell)
{
    uint32_t number = cell & TILED_NUMBER;
    for (size_t i = map->tilesets.count; number && i-- > 0;) {
        const TiledTilesetUse *use = &map->tilesets.items[i];
        if (use->first <= number)
            return (TiledTileRef){use->tileset, number - use->first,
                                  cell & (TILED_FLIP_X | TILED_FLIP_Y | TILED_SWAP)};
    }
    return (TiledTileRef){0};
}

static bool read_frames(Task *task, const Element *animation, TiledTile *tile)
{
    tile->frame_count = element_count(animation, "frame");
    if (tile->frame_count > TILED_MOST_FRAMES)
        return element_refuse(task, animation, "tile %u has %zu frames; keep to %d", tile->id,
                              tile->frame_count, TILED_MOST_FRAMES);
    TiledFrame *frame = ARENA_NEW(&task->arena, TiledFrame, tile->frame_count);
    tile->frames = frame;
    for (const Element *each = element_child(animation, "frame"); each;
         each = element_next(each), frame++)
        if (!element_unsigned(task, each, "tileid", &frame->tile) ||
            !element_unsigned(task, each, "duration", &frame->milliseconds))
            return false;
    return true;
}

static bool read_tile(Reader *reader, const Element *element, TiledTile *tile)
{
    Task *task = reader->task;
    tile->class_name = properties_class(element);
    return element_unsigned(task, element, "id", &tile->id) &&
           element_unsigned(task, element, "x", &tile->part.x) &&
           element_unsigned(task, element, "y", &tile->part.y) &&
           element_unsigned(task, element, "width", &tile->part.width) &&
           element_unsigned(task, element, "height", &tile->part.height) &&
           properties_read(task, element, &tile->properties) &&
           reader_image(reader, element, &tile->image) &&
           read_frames(task, element_child(element, "animation"), tile);
}

static bool read_tiles(Reader *reader, const Element *element, TiledTileset *tileset)
{
    tileset->described = element_count(element, "tile");
    TiledTile *tiles = ARENA_NEW(&reader->task->arena, TiledTile, tileset->described);
    tileset->tiles = tiles;
    size_t count = 0;
    for (const Element *each = element_child(element, "tile"); each; each = element_next(each))
        if (!read_tile(reader, each, &tiles[count++]))
            return false;
    qsort(tiles, count, sizeof *tiles, compare_ids);
    for (size_t i = 1; i < count; i++)
        if (tiles[i].id == tiles[i - 1].id)
            return element_refuse(reader->task, element,
                                  "the tileset \"%.60s\" describes tile %u twice; save it again "
                                  "from Tiled",
                                  tileset->name, tiles[i].id);
    return true;
}

static bool read_content(Reader *reader, const Element *element, TiledTileset *tileset)
{
    Task *task = reader->task;
    const Element *offset = element_child(element, "tileoffset");
    const char *alignment = element_text(element, "objectalignment", "unspecified");
    *tileset = (TiledTileset){
        .name = element_text(element, "name", ""),
        .path = element->file,
        .scaled_to_grid = text_equal(element_text(element, "tilerendersize", ""), "grid"),
        .keeps_aspect = text_equal(element_text(element, "fillmode", ""), "preserve-aspect-fit"),
        .object_alignment = text_equal(alignment, "unspecified") ? "bottomleft" : alignment};
    if (!element_unsigned(task, element, "tilewidth", &tileset->tile_width) ||
        !element_unsigned(task, element, "tileheight", &tileset->tile_height) ||
        !element_unsigned(task, element, "margin", &tileset->margin) ||
        !element_unsigned(task, element, "spacing", &tileset->spacing) ||
        !element_unsigned(task, element, "tilecount", &tileset->tile_count) ||
        !element_signed(task, offset, "x", &tileset->offset_x) ||
        !element_signed(task, offset, "y", &tileset->offset_y) ||
        !reader_image(reader, element, &tileset->image))
        return false;
    if (tileset->image.path && (!tileset->tile_width || !tileset->tile_height))
        return element_refuse(task, element,
                              "the tileset \"%.60s\" has no tile size; set one in Tiled",
                              tileset->name);
    return read_tiles(reader, element, tileset);
}

bool tileset_read(Reader *reader, const Element *element, TiledTilesetUse *use)
{
    Task *task = reader->task;
    *use = (TiledTilesetUse){.first = 1};
    if (!element_unsigned(task, element, "firstgid", &use->first))
        return false;
    const char *path = reader_name_file(reader, element, "source", &reader->map->documents);
    use->tileset = path ? table_get(&reader->tilesets, path) : NULL;
    if (use->tileset)
        return true;
    TiledTileset *tileset = ARENA_NEW(&task->arena, TiledTileset, 1);
    use->tileset = tileset;
    if (!path)
        return read_content(reader, element, tileset);
    Element *document;
    if (!reader_open(reader, path, element, "tileset", &document))
        return false;
    if (element_text(document, "source", NULL))
        return element_refuse(task, document,
                              "only names another tileset, which could go on for ever; have the "
                              "map name the real one");
    *table_slot(&task->arena, &reader->tilesets, path) = tileset;
    return read_content(reader, document, tileset);
}
