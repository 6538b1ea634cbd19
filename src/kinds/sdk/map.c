/* opensnes-level's [convert]: a Tiled map for the SDKs' own `map` module, in tmx2snes's files. */
#include "snes/map.h"
#include "base/file.h"
#include "formats/sdk_entities.h"
#include "product/kind.h"
#include "snes/tile.h"

#include <stdlib.h>
#include <string.h>

enum { TILESET, ENTITIES, QUADRANT, COLLISION };

static const Key KEYS[] = {
    [TILESET] = {"tileset", KEY_PATH, "The .map made from the tileset's picture", .required = true},
    [ENTITIES] = {"entities", KEY_FLAG, .help = "Write the Entities layer as a header too"},
    [QUADRANT] = {"quadrant", KEY_FLAG, .help = "Write each layer as a .q16 too"},
    [COLLISION] = {"collision", KEY_FLAG, .help = "Write each layer as a .c16 too"},
};

/* The module's limits. A layer's file, with its three words of header, must fit a bank. */
enum { MOST_CELLS = PART_SIZE / 2 - 3, MOST_ROWS = 256, MOST_OBJECTS = 64, QUADRANT_SIDE = 64 };

static const Blob ATTRIBUTES = {"tileattr", ".b16", "attributes",
                                "each tile's attribute, for mapLoad", .role = ROLE_DATA};
static const Blob DEFINITIONS = {"tiledef", ".t16", "definitions",
                                 "each tile's map word, for mapLoad", .role = ROLE_DATA};
static const Blob OBJECTS = {"objects", ".o16", "objects", "for objLoadObjects", .role = ROLE_DATA};
static const Blob ENTITY_MACROS = {"", "_entities.inc", "entities", .role = ROLE_FILE};

typedef struct {
    size_t key; /* that asks for it; TILESET is always given */
    const char *label, *extension, *note;
} LayerFile;

static const LayerFile LAYER_FILES[] = {
    {TILESET, "map", ".m16", "the layer, for mapLoad"},
    {QUADRANT, "quad", ".q16", "map words, in four screens"},
    {COLLISION, "cells", ".c16", "a byte a cell: 1 if its tile has an attribute"}};

static Blob layer_blob(Arena *arena, const TiledLayer *layer, const LayerFile *file)
{
    const char *label = text_symbol(arena, text_printf(arena, "%s_%s", layer->name, file->label));
    return (Blob){label,       text_join(arena, layer->name, file->extension),
                  file->label, file->note,
                  ROLE_DATA,   .whole_name = true};
}

static const TiledLayer *entities_of(const TiledMap *map)
{
    FOR_EACH (layer, map->layers)
        if ((*layer)->kind == TILED_OBJECT_LAYER && text_equal((*layer)->name, "Entities"))
            return *layer;
    return NULL;
}

static bool plan_layer(Task *task, const Asset *asset, const TiledLayer *layer, Plan *plan)
{
    if (!*layer->name || strpbrk(layer->name, "/\\:") || *layer->name == '.')
        return task_refuse_line(task, asset->path, layer->line,
                                "the layer \"%s\" cannot name a file; rename it in Tiled",
                                layer->name);
    for (const LayerFile *file = LAYER_FILES; file < LAYER_FILES + COUNT_OF(LAYER_FILES); file++) {
        Blob blob = layer_blob(&task->arena, layer, file);
        FOR_EACH (earlier, plan->blobs)
            if (text_equal(text_upper(&task->arena, earlier->label),
                           text_upper(&task->arena, blob.label)))
                return task_refuse_line(task, asset->path, layer->line,
                                        "two layers are called \"%s\"; rename one in Tiled",
                                        layer->name);
        if (file->key == TILESET || asset->settings.values[file->key].number)
            plan_add(task, plan, &blob);
    }
    return true;
}

static bool plan_map(Task *task, const Asset *asset, Plan *plan)
{
    TiledMap map = {0};
    const Value *tileset = &asset->settings.values[TILESET];
    if (!text_ends_with(tileset->text, ".map"))
        return task_refuse_line(task, asset_settings_place(asset), tileset->line,
                                "`tileset` is %s, but must be the .map that is written from the "
                                "tileset's picture; for tiles.png, name tiles.map",
                                tileset->text);
    if (file_find(&task->arena, asset->path) &&
        !tiled_read(task, asset->path, (TiledOptions){.outline = true}, &map))
        return false;
    plan->references = map.documents;
    FOR_EACH (layer, map.layers)
        if ((*layer)->kind == TILED_TILE_LAYER && !plan_layer(task, asset, *layer, plan))
            return false;
    plan_add(task, plan, &ATTRIBUTES);
    plan_add(task, plan, &DEFINITIONS);
    if (entities_of(&map))
        plan_add(task, plan, &OBJECTS);
    if (entities_of(&map) && asset->settings.values[ENTITIES].number)
        plan_add(task, plan, &ENTITY_MACROS);
    return true;
}

static bool check_map(Task *task, const Asset *asset, const TiledMap *map)
{
    const TiledLayer *entities = entities_of(map);
    const TiledTileset *tileset = map->tilesets.count == 1 ? map->tilesets.items[0].tileset : NULL;
    const struct {
        bool found;
        const char *text;
    } faults[] = {{map->tile_width != TILE_SIDE || map->tile_height != TILE_SIDE, "tiles of 8x8"},
                  {(size_t)map->columns * map->rows > MOST_CELLS, "at most 16381 cells"},
                  {map->rows > MOST_ROWS, "at most 256 rows"},
                  {!tileset || !tileset->image.path || tileset->tile_width != TILE_SIDE ||
                       tileset->tile_height != TILE_SIDE || tileset->margin || tileset->spacing,
                   "one tileset, of 8x8 tiles side by side in one picture"},
                  {tileset && tileset->tile_count > MAP_MOST_TILES, "at most 1024 tiles"},
                  {entities && entities->object_count > MOST_OBJECTS, "at most 64 objects"},
                  {asset->settings.values[QUADRANT].number &&
                       (map->columns != QUADRANT_SIDE || map->rows != QUADRANT_SIDE),
                   "64x64 cells with `quadrant`"}};
    for (size_t i = 0; i < COUNT_OF(faults); i++)
        if (faults[i].found)
            return task_refuse(task, asset->path,
                               "the SDK's map module needs %s; change the map, or remove this "
                               "settings file and list the map as a scene's [[level]]",
                               faults[i].text);
    return true;
}

/* The SDK's properties are strings of digits in that base. Tiled's own numbers count as they are.
 */
static uint16_t number_of(TiledProperties properties, const char *name, int base, uint16_t absent)
{
    const TiledProperty *property = tiled_property(properties, name);
    if (!property)
        return absent;
    return (uint16_t)(property->type == TILED_STRING ? strtol(property->text, NULL, base)
                                                     : tiled_round(property->number));
}

typedef struct {
    uint16_t attribute, definition;
    uint16_t mirrors; /* of the stored tile. The module takes them only from a cell. */
    bool is_known;    /* to the tileset's map */
} TileWords;

/* A tile has the bank that the tileset's map gives it, unless it names one. */
static TileWords *describe_tiles(Arena *arena, const TiledTileset *tileset, Bytes words)
{
    TileWords *tiles = ARENA_NEW(arena, TileWords, MAP_MOST_TILES);
    for (uint32_t id = 0; id < tileset->tile_count; id++) {
        const TiledTile *tile = tiled_tile(tileset, id);
        TiledProperties properties = tile ? tile->properties : (TiledProperties){0};
        uint16_t word = id < words.size / 2 ? map_entry(words, MAP_ROWS, id) : 0;
        unsigned bank = number_of(properties, "palette", 16, (uint16_t)map_word_bank(word));
        tiles[id] =
            (TileWords){number_of(properties, "attribute", 16, 0),
                        (uint16_t)((word & MAP_TILE_MASK) | bank << MAP_BANK_SHIFT |
                                   (number_of(properties, "priority", 16, 0) ? MAP_PRIORITY : 0)),
                        word & (MAP_FLIP_X | MAP_FLIP_Y), id < words.size / 2};
    }
    return tiles;
}

static bool add_layer(Task *task, const Asset *asset, const TiledMap *map, const TiledLayer *layer,
                      const TileWords *tiles, Product *product)
{
    Arena *arena = &task->arena;
    size_t count = (size_t)map->columns * map->rows;
    Buffer words = {.arena = arena};
    uint8_t *quadrants = ARENA_NEW(arena, uint8_t, 2 * count),
            *cells = ARENA_NEW(arena, uint8_t, count);
    buffer_add_word(&words, (uint16_t)(map->columns * TILE_SIDE));
    buffer_add_word(&words, (uint16_t)(map->rows * TILE_SIDE));
    buffer_add_word(&words, (uint16_t)(2 * count));
    for (size_t i = 0; i < count; i++) {
        TiledTileRef tile = tiled_resolve(map, layer->cells[i]);
        size_t x = i % map->columns, y = i / map->columns;
        if (tile.tileset && (tile.flips & TILED_SWAP || tile.id >= MAP_MOST_TILES))
            return task_refuse_line(task, asset->path, layer->line,
                                    "cell %zu,%zu of \"%s\" is %s; change it, or list the map as a "
                                    "scene's [[level]]",
                                    x, y, layer->name,
                                    tile.id >= MAP_MOST_TILES
                                        ? "past tile 1023"
                                        : "turned, which the map module cannot show");
        if (tile.tileset && !tiles[tile.id].is_known)
            return task_refuse_line(task, asset->path, layer->line,
                                    "cell %zu,%zu of \"%s\" is tile %u, which is past the end of "
                                    "%s; name the .map of this tileset's own picture",
                                    x, y, layer->name, tile.id,
                                    asset->settings.values[TILESET].text);
        unsigned word = !tile.tileset ? 0
                                      : tile.id | (tile.flips & TILED_FLIP_X ? MAP_FLIP_X : 0U) |
                                            (tile.flips & TILED_FLIP_Y ? MAP_FLIP_Y : 0U);
        buffer_add_word(&words, (uint16_t)(tile.tileset ? word ^ tiles[tile.id].mirrors : 0));
        if (!tile.tileset)
            continue;
        cells[i] = tiles[tile.id].attribute != 0;
        word |= tiles[tile.id].definition & (MAP_BANK_MASK | MAP_PRIORITY);
        size_t at = asset->settings.values[QUADRANT].number
                        ? map_position(MAP_SCREENS, map->columns, map->rows, x, y)
                        : i;
        quadrants[2 * at] = (uint8_t)word;
        quadrants[2 * at + 1] = (uint8_t)(word >> 8);
    }
    Bytes files[] = {buffer_bytes(&words), {quadrants, 2 * count}, {cells, count}};
    for (size_t i = 0; i < COUNT_OF(LAYER_FILES); i++) {
        Blob blob = layer_blob(arena, layer, &LAYER_FILES[i]);
        if (LAYER_FILES[i].key == TILESET || asset->settings.values[LAYER_FILES[i].key].number)
            product_add(product, &blob, files[i], NULL);
    }
    return true;
}

static void add_objects(const Asset *asset, const TiledLayer *layer, Product *product)
{
    Buffer words = {.arena = product->arena};
    for (const TiledObject *object = layer->objects; object < layer->objects + layer->object_count;
         object++) {
        buffer_add_word(&words, (uint16_t)(int32_t)object->x);
        buffer_add_word(&words, (uint16_t)(int32_t)object->y);
        buffer_add_word(&words, (uint16_t)strtol(object->class_name, NULL, 10));
        buffer_add_word(&words, number_of(object->properties, "minx", 10, 0));
        buffer_add_word(&words, number_of(object->properties, "maxx", 10, 0));
    }
    buffer_add_word(&words, UINT16_MAX);
    product_add(product, &OBJECTS, buffer_bytes(&words), NULL);
    if (asset->settings.values[ENTITIES].number)
        product_add(product, &ENTITY_MACROS, sdk_entities_write(product->arena, layer), NULL);
}

static bool convert_map(Task *task, const Asset *asset, Product *product)
{
    TiledMap map;
    Bytes words;
    if (!tiled_read(task, asset->path, (TiledOptions){0}, &map) || !check_map(task, asset, &map) ||
        !file_read(task, asset->settings.values[TILESET].text, 2 * (size_t)MAP_MOST_TILES, &words))
        return false;
    TiledTileset tileset = *map.tilesets.items[0].tileset;
    if (!tileset.tile_count) /* old versions of Tiled leave it out */
        tileset.tile_count = (uint32_t)(words.size / 2);
    const TileWords *tiles = describe_tiles(&task->arena, &tileset, words);
    size_t layers = 0;
    FOR_EACH (layer, map.layers) {
        layers += (*layer)->kind == TILED_TILE_LAYER;
        if ((*layer)->kind == TILED_TILE_LAYER &&
            !add_layer(task, asset, &map, *layer, tiles, product))
            return false;
    }
    Buffer attributes = {.arena = &task->arena}, definitions = attributes;
    for (uint32_t id = 0; id < tileset.tile_count; id++) {
        buffer_add_word(&attributes, tiles[id].attribute);
        buffer_add_word(&definitions, tiles[id].definition);
    }
    product_add(product, &ATTRIBUTES, buffer_bytes(&attributes), NULL);
    product_add(product, &DEFINITIONS, buffer_bytes(&definitions), NULL);
    const TiledLayer *entities = entities_of(&map);
    if (entities)
        add_objects(asset, entities, product);
    size_t objects = entities ? entities->object_count : 0;
    stats_int(&product->stats, "width", map.columns);
    stats_int(&product->stats, "height", map.rows);
    stats_int(&product->stats, "layers", (int64_t)layers);
    stats_int(&product->stats, "objects", (int64_t)objects);
    product->summary =
        text_printf(&task->arena, "%ux%u cells, %zu layer%s, %zu object%s", map.columns, map.rows,
                    layers, layers == 1 ? "" : "s", objects, objects == 1 ? "" : "s");
    return true;
}

const Kind KIND_SDK_MAP = {
    .tool = "level",
    .table = {.name = "convert", .keys = KEYS, .key_count = COUNT_OF(KEYS)},
    .summary = "A Tiled map for the SDKs' own map module",
    .source = "MAP",
    .json_list = "levels",
    .reads = ".tmx .tmj .json",
    .instead = "remove its settings file to list it as a [[level]]",
    .unseen = true,
    .plan = plan_map,
    .convert = convert_map,
};
