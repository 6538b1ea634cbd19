/* Tiled's JSON into the elements that its XML would have, through Jansson. */
#include "formats/tiled/document.h"

#include <jansson.h>
#include <string.h>

typedef struct {
    Task *task;
    bool outline;
} Builder;

/* NULL for a list, an object or null. */
static const char *scalar_text(Arena *arena, const json_t *value)
{
    if (json_is_number(value))
        return text_printf(arena, "%.15g", json_number_value(value));
    if (json_is_boolean(value))
        return json_is_true(value) ? "true" : "false";
    return json_string_value(value);
}

static const char *string_at(const json_t *object, const char *key, const char *otherwise)
{
    const char *text = json_string_value(json_object_get(object, key));
    return text ? text : otherwise;
}

static bool add_cells(const Builder *builder, Element *element, const json_t *data)
{
    if (builder->outline)
        return true;
    if (json_is_string(data))
        buffer_add(&element->text, json_string_value(data), json_string_length(data));
    element->cells.count = json_array_size(data);
    element->cells.items = ARENA_RAW(&builder->task->arena, uint32_t, element->cells.count);
    for (size_t i = 0; i < element->cells.count; i++) {
        const json_t *cell = json_array_get(data, i);
        double number = json_number_value(cell);
        if (!json_is_number(cell) || number < 0 || number > UINT32_MAX)
            return element_refuse(builder->task, element,
                                  "cell %zu of a layer is no tile's number; save the map again "
                                  "from Tiled",
                                  i);
        element->cells.items[i] = (uint32_t)number;
    }
    return true;
}

/* The members of a class have no stated type. */
static const char *type_of(const json_t *value)
{
    return json_is_object(value)    ? "class"
           : json_is_array(value)   ? "list"
           : json_is_boolean(value) ? "bool"
           : json_is_integer(value) ? "int"
           : json_is_real(value)    ? "float"
                                    : "string";
}

static bool refuse_depth(const Builder *builder, const Element *element)
{
    return element_refuse(builder->task, element,
                          "has things more than %d deep within each other; simplify it",
                          TILED_DEEPEST);
}

/* `stated` is the object that gives its types, or NULL. */
static bool add_property(const Builder *builder, Element *parent, const char *name,
                         const json_t *stated, json_t *value, unsigned depth)
{
    Arena *arena = &builder->task->arena;
    Element *element = element_new(arena, parent, name ? "property" : "item");
    if (depth > TILED_DEEPEST)
        return refuse_depth(builder, element);
    const char *text = scalar_text(arena, value), *key;
    element_set(arena, element, "name", name ? name : "");
    element_set(arena, element, "type", string_at(stated, "type", type_of(value)));
    element_set(arena, element, "propertytype",
                string_at(stated, "propertytype", string_at(stated, "propertyType", "")));
    element_set(arena, element, "value", text ? text : "");
    json_t *each;
    size_t index;
    json_array_foreach(value, index, each)
    {
        if (!add_property(builder, element, NULL, each,
                          json_is_object(each) ? json_object_get(each, "value") : each, depth + 1))
            return false;
    }
    Element *members = json_is_object(value) ? element_new(arena, element, "properties") : NULL;
    json_object_foreach(value, key, each)
    {
        if (!add_property(builder, members, key, NULL, each, depth + 2))
            return false;
    }
    return true;
}

/* A list since Tiled 1.2, and before that an object of names and values. */
static bool add_properties(const Builder *builder, Element *parent, json_t *all, unsigned depth)
{
    Element *element = element_new(&builder->task->arena, parent, "properties");
    const char *key;
    json_t *each;
    size_t index;
    json_array_foreach(all, index, each)
    {
        if (!add_property(builder, element, string_at(each, "name", ""), each,
                          json_object_get(each, "value"), depth))
            return false;
    }
    json_object_foreach(all, key, each)
    {
        if (!add_property(builder, element, key, NULL, each, depth))
            return false;
    }
    return true;
}

static void add_shape(Arena *arena, Element *element, const json_t *object)
{
    static const char *const MARKED[] = {"point", "ellipse", "capsule"};
    static const char *const DRAWN[] = {"polygon", "polyline"};
    for (size_t i = 0; i < COUNT_OF(MARKED); i++)
        if (json_is_true(json_object_get(object, MARKED[i])))
            element_new(arena, element, MARKED[i]);
    for (size_t i = 0; i < COUNT_OF(DRAWN); i++) {
        const json_t *points = json_object_get(object, DRAWN[i]), *point;
        Buffer text = {.arena = arena};
        size_t index;
        json_array_foreach(points, index, point)
        {
            buffer_printf(&text, "%.15g,%.15g ", json_number_value(json_object_get(point, "x")),
                          json_number_value(json_object_get(point, "y")));
        }
        if (points)
            element_set(arena, element_new(arena, element, DRAWN[i]), "points", buffer_text(&text));
    }
    const json_t *text = json_object_get(object, "text");
    if (text)
        buffer_add_text(&element_new(arena, element, "text")->text, string_at(text, "text", ""));
}

static const char *layer_name(const json_t *layer)
{
    const char *type = string_at(layer, "type", "");
    static const char *const SAME[] = {"objectgroup", "imagelayer", "group"};
    for (size_t i = 0; i < COUNT_OF(SAME); i++)
        if (text_equal(type, SAME[i]))
            return SAME[i];
    return text_equal(type, "tilelayer") ? "layer" : "unknown";
}

static bool fill(const Builder *builder, Element *element, json_t *object, unsigned depth);

/* Takes one object, or a list of them. Without a name they are layers. */
static bool add_children(const Builder *builder, Element *parent, const char *name, json_t *value,
                         unsigned depth)
{
    Arena *arena = &builder->task->arena;
    if (json_is_object(value))
        return !name || fill(builder, element_new(arena, parent, name), value, depth + 1);
    json_t *each;
    size_t index;
    json_array_foreach(value, index, each)
    {
        if (!fill(builder, element_new(arena, parent, name ? name : layer_name(each)), each,
                  depth + 1))
            return false;
    }
    return true;
}

static bool add_data(const Builder *builder, Element *layer, json_t *object, unsigned depth)
{
    Arena *arena = &builder->task->arena;
    Element *data = element_new(arena, layer, "data");
    element_set(arena, data, "encoding", string_at(object, "encoding", ""));
    element_set(arena, data, "compression", string_at(object, "compression", ""));
    return add_cells(builder, data, json_object_get(object, "data")) &&
           add_children(builder, data, "chunk", json_object_get(object, "chunks"), depth);
}

static bool fill(const Builder *builder, Element *element, json_t *object, unsigned depth)
{
    static const char *const CHILDREN[][2] = {
        {"tilesets", "tileset"}, {"tileset", "tileset"},       {"layers", NULL},
        {"objects", "object"},   {"object", "object"},         {"tiles", "tile"},
        {"animation", "frame"},  {"tileoffset", "tileoffset"}, {"propertyTypes", "propertytype"},
    };
    Arena *arena = &builder->task->arena;
    if (depth > TILED_DEEPEST)
        return refuse_depth(builder, element);
    const char *key;
    json_t *value;
    json_object_foreach(object, key, value)
    {
        const char *text = text_equal(key, "data") ? NULL : scalar_text(arena, value);
        if (text)
            element_set(arena, element, key, text);
    }
    for (size_t i = 0; i < COUNT_OF(CHILDREN); i++) {
        value = json_object_get(object, CHILDREN[i][0]);
        bool wrapped = value && text_equal(CHILDREN[i][0], "animation");
        if (!add_children(builder, wrapped ? element_new(arena, element, "animation") : element,
                          CHILDREN[i][1], value, depth))
            return false;
    }
    if (json_object_get(object, "image")) {
        Element *image = element_new(arena, element, "image");
        element_set(arena, image, "source", string_at(object, "image", ""));
        element_set(arena, image, "trans", string_at(object, "transparentcolor", ""));
    }
    if (text_equal(element->name, "object"))
        add_shape(arena, element, object);
    value = json_object_get(object,
                            text_equal(element->name, "propertytype") ? "members" : "properties");
    if (value && !add_properties(builder, element, value, depth))
        return false;
    if (text_equal(element->name, "chunk"))
        return add_cells(builder, element, json_object_get(object, "data"));
    return !text_equal(element->name, "layer") || add_data(builder, element, object, depth);
}

bool document_from_json(Task *task, const char *path, Bytes file, bool outline, const char *root,
                        Element **document)
{
    json_error_t error;
    json_t *json = json_loadb((const char *)file.data, file.size, 0, &error);
    if (!json)
        return task_refuse_line(task, path, (unsigned)MAX(error.line, 0),
                                "cannot be read as JSON: %s; save it again from Tiled", error.text);
    const char *type = string_at(json, "type", root);
    *document = element_new(&task->arena, NULL, text_copy(&task->arena, type, strlen(type)));
    (*document)->file = path;
    bool done = fill(&(Builder){task, outline}, *document, json, 0);
    json_decref(json);
    return done;
}
