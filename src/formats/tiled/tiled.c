/* The map itself, and its layers. */
#include "formats/tiled/reader.h"

/* Tiled's limit is none; this one keeps a layer's place within 32 bits. */
#define MOST_PARALLAX 1000.0

typedef struct {
    TiledObject *objects;
    size_t count;
} ObjectList;

typedef ARRAY(ObjectList) ObjectLists;

int32_t tiled_round(double place)
{
    double raised = place + 0.5;
    int32_t whole = (int32_t)raised;
    return whole - (whole > raised);
}

static uint8_t multiply(uint8_t a, uint8_t b)
{
    return (uint8_t)((a * b + UINT8_MAX / 2) / UINT8_MAX);
}

static bool within(TiledPoint point, double most)
{
    return point.x >= -most && point.x <= most && point.y >= -most && point.y <= most;
}

static bool read_looks(Task *task, const Element *element, const TiledLayer *around,
                       TiledLayer *layer)
{
    TiledPoint offset = {0, 0}, parallax = {1, 1};
    double opacity = 1;
    Rgba tint = {UINT8_MAX, UINT8_MAX, UINT8_MAX, UINT8_MAX};
    /* Tiled passes over a tint without its #. */
    bool tinted = *element_text(element, "tintcolor", "") == '#';
    if (!element_real(task, element, "offsetx", &offset.x) ||
        !element_real(task, element, "offsety", &offset.y) ||
        !element_real(task, element, "parallaxx", &parallax.x) ||
        !element_real(task, element, "parallaxy", &parallax.y) ||
        !element_real(task, element, "opacity", &opacity) ||
        (tinted && !element_color(task, element, "tintcolor", &tint)))
        return false;
    const char *mode = element_text(element, "mode", "normal");
    layer->visible = around->visible && element_flag(element, "visible", true);
    layer->offset = (TiledPoint){around->offset.x + offset.x, around->offset.y + offset.y};
    layer->parallax =
        (TiledPoint){around->parallax.x * parallax.x, around->parallax.y * parallax.y};
    layer->opacity = around->opacity * MIN(MAX(opacity, 0.0), 1.0);
    layer->tint = (Rgba){multiply(around->tint.r, tint.r), multiply(around->tint.g, tint.g),
                         multiply(around->tint.b, tint.b), multiply(around->tint.a, tint.a)};
    layer->blend_mode = text_equal(mode, "normal") ? around->blend_mode : mode;
    return (within(layer->offset, TILED_FARTHEST) && within(layer->parallax, MOST_PARALLAX)) ||
           element_refuse(task, element,
                          "the offset or the parallax of layer \"%.60s\" is out of all range; "
                          "set it again in Tiled",
                          layer->name);
}

static bool kind_of(const Element *element, TiledLayerKind *kind)
{
    static const char *const NAMES[] = {[TILED_TILE_LAYER] = "layer",
                                        [TILED_OBJECT_LAYER] = "objectgroup",
                                        [TILED_IMAGE_LAYER] = "imagelayer",
                                        [TILED_GROUP] = "group"};
    for (size_t i = 0; i < COUNT_OF(NAMES); i++)
        if (text_equal(element->name, NAMES[i])) {
            *kind = (TiledLayerKind)i;
            return true;
        }
    return false;
}

static bool read_layers(Reader *reader, const Element *parent, const TiledLayer *group,
                        ObjectLists *lists)
{
    static const TiledLayer NO_GROUP = {.visible = true,
                                        .parallax = {1, 1},
                                        .opacity = 1,
                                        .tint = {UINT8_MAX, UINT8_MAX, UINT8_MAX, UINT8_MAX},
                                        .blend_mode = "normal"};
    Task *task = reader->task;
    for (const Element *each = parent->first; each; each = each->next) {
        TiledLayerKind kind;
        if (!kind_of(each, &kind))
            continue;
        if (reader->map->layers.count == TILED_MOST_LAYERS)
            return element_refuse(task, each, "has more than %d layers; merge some",
                                  TILED_MOST_LAYERS);
        TiledLayer *layer = ARENA_NEW(&task->arena, TiledLayer, 1);
        *layer = (TiledLayer){kind,
                              element_text(each, "name", ""),
                              element_text(each, "class", ""),
                              each->line,
                              group,
                              .repeat_x = element_flag(each, "repeatx", false),
                              .repeat_y = element_flag(each, "repeaty", false)};
        ARRAY_PUSH(&task->arena, &reader->map->layers, layer);
        if (!read_looks(task, each, group ? group : &NO_GROUP, layer) ||
            !properties_read(task, each, &layer->properties))
            return false;
        ObjectList list = {0};
        if (!(kind == TILED_GROUP         ? read_layers(reader, each, layer, lists)
              : kind == TILED_IMAGE_LAYER ? reader_image(reader, each, &layer->image)
              : kind == TILED_OBJECT_LAYER
                  ? objects_read(reader, each, &list.objects, &list.count)
                  : reader->options.outline || cells_read(reader, each, layer)))
            return false;
        layer->objects = list.objects;
        layer->object_count = list.count;
        ARRAY_PUSH(&task->arena, lists, list);
    }
    return true;
}

static bool read_tilesets(Reader *reader, const Element *document)
{
    TiledMap *map = reader->map;
    for (const Element *each = element_child(document, "tileset"); each;
         each = element_next(each)) {
        TiledTilesetUse use;
        if (map->tilesets.count == TILED_MOST_TILESETS)
            return element_refuse(reader->task, each, "has more than %d tilesets; remove some",
                                  TILED_MOST_TILESETS);
        if (!tileset_read(reader, each, &use))
            return false;
        ARRAY_PUSH(&reader->task->arena, &map->tilesets, use);
        TiledTilesetUse *at = &map->tilesets.items[map->tilesets.count - 1];
        for (; at > map->tilesets.items && at[-1].first > use.first; at--)
            at[0] = at[-1];
        *at = use;
    }
    return true;
}

static bool read_header(Task *task, const Element *document, TiledMap *map)
{
    const char *orientation = element_text(document, "orientation", "orthogonal");
    const char *order = element_text(document, "renderorder", "right-down");
    if (!text_equal(orientation, "orthogonal"))
        return element_refuse(task, document,
                              "is %.40s, and the console's backgrounds are square grids; make the "
                              "map orthogonal",
                              orientation);
    map->class_name = element_text(document, "class", "");
    map->infinite = element_flag(document, "infinite", false);
    map->draws_leftwards = text_starts_with(order, "left");
    map->draws_upwards = text_ends_with(order, "up");
    map->has_background = *element_text(document, "backgroundcolor", "");
    if (!element_unsigned(task, document, "tilewidth", &map->tile_width) ||
        !element_unsigned(task, document, "tileheight", &map->tile_height) ||
        !element_real(task, document, "parallaxoriginx", &map->parallax_origin.x) ||
        !element_real(task, document, "parallaxoriginy", &map->parallax_origin.y) ||
        !element_color(task, document, "backgroundcolor", &map->background) ||
        (!map->infinite && (!element_unsigned(task, document, "width", &map->columns) ||
                            !element_unsigned(task, document, "height", &map->rows))))
        return false;
    uint64_t width = (uint64_t)(map->infinite ? 1 : map->columns) * map->tile_width;
    uint64_t height = (uint64_t)(map->infinite ? 1 : map->rows) * map->tile_height;
    if (!width || !height)
        return element_refuse(task, document, "gives no size, so it is no map that Tiled saved");
    if (MAX(width, height) > TILED_LONGEST_SIDE)
        return element_refuse(task, document,
                              "is %ux%u tiles of %ux%u, and a level is at most %d pixels a side; "
                              "split the map",
                              map->columns, map->rows, map->tile_width, map->tile_height,
                              TILED_LONGEST_SIDE);
    return properties_read(task, document, &map->properties);
}

static void move_to_origin(TiledMap *map, const ObjectLists *lists)
{
    map->parallax_origin.x -= map->left;
    map->parallax_origin.y -= map->top;
    for (size_t i = 0; i < map->layers.count; i++) {
        TiledLayer *layer = map->layers.items[i];
        if (layer->kind == TILED_IMAGE_LAYER) {
            layer->offset.x -= map->left;
            layer->offset.y -= map->top;
        }
    }
    for (size_t i = 0; i < lists->count; i++)
        for (size_t j = 0; j < lists->items[i].count; j++) {
            lists->items[i].objects[j].x -= map->left;
            lists->items[i].objects[j].y -= map->top;
        }
}

bool tiled_read(Task *task, const char *path, TiledOptions options, TiledMap *map)
{
    *map = (TiledMap){.path = path};
    Reader reader = {task, options, map};
    Element *document;
    ObjectLists lists = {0};
    if (!reader_open(&reader, path, NULL, "map", &document) || !read_header(task, document, map) ||
        !read_tilesets(&reader, document) || !read_layers(&reader, document, NULL, &lists) ||
        (!options.outline && !cells_assemble(&reader)))
        return false;
    move_to_origin(map, &lists);
    return true;
}
