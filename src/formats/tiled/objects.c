/* Objects, and the templates that they start from. */
#include "formats/tiled/reader.h"

#include <stdlib.h>
#include <string.h>

static const TiledObject PLAIN = {.name = "", .class_name = "", .visible = true, .text = ""};

static bool read_points(Task *task, const Element *element, TiledObject *object)
{
    ARRAY(TiledPoint) points = {0};
    const char *at = element_text(element, "points", "");
    while (*(at += strspn(at, " \t\r\n"))) {
        char *comma, *end = NULL;
        TiledPoint point = {strtod(at, &comma), 0};
        if (comma > at && *comma == ',')
            point.y = strtod(comma + 1, &end);
        if (!end || end == comma + 1 ||
            !(point.x * point.x + point.y * point.y <= TILED_FARTHEST * TILED_FARTHEST))
            return element_refuse(task, element,
                                  "the points of object %u are not pairs of numbers; save the file "
                                  "again from Tiled",
                                  object->id);
        ARRAY_PUSH(&task->arena, &points, point);
        at = end;
    }
    object->points = points.items;
    object->point_count = points.count;
    return true;
}

static bool read_shape(Task *task, const Element *element, TiledObject *object)
{
    static const char *const NAMES[] = {
        [TILED_POINT] = "point",     [TILED_ELLIPSE] = "ellipse",   [TILED_CAPSULE] = "capsule",
        [TILED_POLYGON] = "polygon", [TILED_POLYLINE] = "polyline", [TILED_TEXT] = "text"};
    for (size_t shape = TILED_POINT; shape < COUNT_OF(NAMES); shape++) {
        const Element *own = element_child(element, NAMES[shape]);
        if (own) {
            Buffer text = own->text;
            object->shape = (TiledShape)shape;
            object->text = buffer_text(&text);
            return read_points(task, own, object);
        }
    }
    return true;
}

/* Replaces what the element states. `numbering` has the tilesets that its `gid` counts in. */
static bool read_own(Task *task, const Element *element, const TiledMap *numbering,
                     TiledObject *object)
{
    uint32_t cell = 0;
    TiledProperties own;
    if (!element_unsigned(task, element, "id", &object->id) ||
        !element_real(task, element, "x", &object->x) ||
        !element_real(task, element, "y", &object->y) ||
        !element_real(task, element, "width", &object->width) ||
        !element_real(task, element, "height", &object->height) ||
        !element_real(task, element, "rotation", &object->rotation) ||
        !element_unsigned(task, element, "gid", &cell) || !properties_read(task, element, &own) ||
        !read_shape(task, element, object))
        return false;
    object->line = element->line;
    object->name = element_text(element, "name", object->name);
    object->visible = element_flag(element, "visible", object->visible);
    object->properties = properties_merge(&task->arena, object->properties, own);
    if (*properties_class(element))
        object->class_name = properties_class(element);
    if (!cell)
        return true;
    object->shape = TILED_TILE_OBJECT;
    object->tile = tiled_resolve(numbering, cell);
    return object->tile.tileset ||
           element_refuse(task, element,
                          "object %u shows a tile of no tileset; give it another in Tiled",
                          object->id);
}

static bool read_template(Reader *reader, const Element *from, const char *path,
                          TiledObject *object)
{
    Element *document;
    if (!reader_open(reader, path, from, "template", &document))
        return false;
    const Element *own = element_child(document, "object");
    const Element *tileset = element_child(document, "tileset");
    if (!own || element_text(own, "template", NULL))
        return element_refuse(reader->task, document, "%s; save the template again from Tiled",
                              own ? "names another template, which could go on for ever"
                                  : "holds no object");
    TiledTilesetUse use;
    TiledMap numbering = {.tilesets = {&use, tileset != NULL}};
    *object = PLAIN;
    return (!tileset || tileset_read(reader, tileset, &use)) &&
           read_own(reader->task, own, &numbering, object);
}

static bool read_object(Reader *reader, const Element *element, TiledObject *object)
{
    Arena *arena = &reader->task->arena;
    const char *path = reader_name_file(reader, element, "template", &reader->map->documents);
    const TiledObject *model = path ? table_get(&reader->templates, path) : &PLAIN;
    if (!model) {
        TiledObject *fresh = ARENA_NEW(arena, TiledObject, 1);
        if (!read_template(reader, element, path, fresh))
            return false;
        model = *table_slot(arena, &reader->templates, path) = fresh;
    }
    *object = *model;
    if (!read_own(reader->task, element, reader->map, object))
        return false;
    const TiledTile *tile =
        object->tile.tileset ? tiled_tile(object->tile.tileset, object->tile.id) : NULL;
    if (tile) {
        object->properties = properties_merge(arena, tile->properties, object->properties);
        if (!*object->class_name)
            object->class_name = tile->class_name;
    }
    return true;
}

bool objects_read(Reader *reader, const Element *element, TiledObject **objects, size_t *count)
{
    *count = element_count(element, "object");
    reader->object_count += *count;
    if (reader->object_count > TILED_MOST_OBJECTS)
        return element_refuse(reader->task, element, "has more than %d objects; split the map",
                              TILED_MOST_OBJECTS);
    TiledObject *object = *objects = ARENA_NEW(&reader->task->arena, TiledObject, *count);
    for (const Element *each = element_child(element, "object"); each; each = element_next(each))
        if (!read_object(reader, each, object++))
            return false;
    return true;
}
