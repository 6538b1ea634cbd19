/* The typed properties that any part of a map may have. */
#include "formats/tiled/reader.h"

#include <float.h>
#include <stdlib.h>

const TiledProperty *tiled_property(TiledProperties properties, const char *name)
{
    for (size_t i = 0; i < properties.count; i++)
        if (text_equal(properties.items[i].name, name))
            return &properties.items[i];
    return NULL;
}

/* A type that we do not know is taken for a string. */
static TiledType type_of(const Element *element)
{
    static const char *const NAMES[] = {
        [TILED_STRING] = "string", [TILED_INT] = "int",     [TILED_FLOAT] = "float",
        [TILED_BOOL] = "bool",     [TILED_COLOR] = "color", [TILED_FILE] = "file",
        [TILED_OBJECT] = "object", [TILED_CLASS] = "class", [TILED_LIST] = "list"};
    for (size_t type = 0; type < COUNT_OF(NAMES); type++)
        if (text_equal(element_text(element, "type", ""), NAMES[type]))
            return (TiledType)type;
    return TILED_STRING;
}

static bool read_number(Task *task, const Element *element, TiledProperty *property)
{
    char *end;
    property->number = strtod(property->text, &end);
    if (!*end && property->number >= -DBL_MAX && property->number <= DBL_MAX)
        return true;
    return element_refuse(task, element,
                          "the property \"%.60s\" must be a number, but is \"%.40s\"; set it again "
                          "in Tiled",
                          property->name, property->text);
}

static bool read_all(Task *task, const Element *parent, const char *name, TiledProperties *all)
{
    size_t count = element_count(parent, name);
    if (count > TILED_MOST_PROPERTIES && text_equal(name, "property"))
        return element_refuse(task, parent, "one thing has %zu properties; keep to %d", count,
                              TILED_MOST_PROPERTIES);
    TiledProperty *property = count ? ARENA_NEW(&task->arena, TiledProperty, count) : NULL;
    *all = (TiledProperties){property, count};
    const Element *each = element_child(parent, name);
    for (; count--; each = element_next(each), property++) {
        Buffer lines = each->text;
        *property = (TiledProperty){element_text(each, "name", ""), type_of(each),
                                    element_text(each, "propertytype", ""),
                                    element_text(each, "value", buffer_text(&lines))};
        bool done = true;
        switch (property->type) {
        case TILED_INT:
        case TILED_FLOAT:
        case TILED_OBJECT:
            done = read_number(task, each, property);
            break;
        case TILED_BOOL:
            property->number = element_flag(each, "value", false);
            break;
        case TILED_CLASS:
            property->text = "";
            done = properties_read(task, each, &property->members);
            break;
        case TILED_LIST:
            property->text = "";
            done = read_all(task, each, "item", &property->members);
            break;
        default:
            break;
        }
        if (!done)
            return false;
    }
    return true;
}

bool properties_read(Task *task, const Element *element, TiledProperties *properties)
{
    return read_all(task, element_child(element, "properties"), "property", properties);
}

TiledProperties properties_merge(Arena *arena, TiledProperties inherited, TiledProperties own)
{
    if (!inherited.count || !own.count)
        return own.count ? own : inherited;
    TiledProperty *all = ARENA_RAW(arena, TiledProperty, inherited.count + own.count);
    size_t count = 0;
    for (size_t i = 0; i < inherited.count; i++)
        if (!tiled_property(own, inherited.items[i].name))
            all[count++] = inherited.items[i];
    for (size_t i = 0; i < own.count; i++)
        all[count++] = own.items[i];
    return (TiledProperties){all, count};
}

const char *properties_class(const Element *element)
{
    const char *name = element_text(element, "type", "");
    return *name ? name : element_text(element, "class", "");
}
