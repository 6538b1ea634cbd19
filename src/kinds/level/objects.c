#include "kinds/level/objects.h"

#include "base/table.h"
#include "product/kind.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

/* Each table must fit a bank. */
enum { MOST_OBJECTS = 1024, MOST_PROPERTIES = 4000, MOST_TEXT = 32000, LONGEST_WORD = 32 };
enum { FIXED_ONE = 256 };

static const Blob DETAILS = {"objects", .role = ROLE_DETAILS};

typedef struct {
    Task *task;
    const TiledMap *map;
    const TiledObject *source; /* of the one being read */
    LevelObject object;
    LevelObjects all;
    Table known; /* the value of each constant so far */
    size_t property_count, text_size;
} Reader;

#define refuse(reader, format, ...)                                                                \
    task_refuse_line((reader)->task, (reader)->map->path, (reader)->source->line,                  \
                     "object %u " format, (reader)->source->id, __VA_ARGS__)

/* False if the symbol has another value already. */
static bool define(Reader *reader, const char *symbol, int32_t value, bool hidden)
{
    Arena *arena = &reader->task->arena;
    int32_t **known = (int32_t **)table_slot(arena, &reader->known, symbol);
    if (!*known) {
        *(*known = ARENA_RAW(arena, int32_t, 1)) = value;
        ARRAY_PUSH(arena, &reader->all.names,
                   (Constant){symbol, value, .whole_name = true, .shared = true, .hidden = hidden});
    }
    return **known == value;
}

/* Defines PREFIX_NAME. No other name in `scope` may have its number. */
static bool number_name(Reader *reader, const char *prefix, const char *scope, const char *name,
                        uint16_t *number)
{
    Arena *arena = &reader->task->arena;
    const char *upper = text_upper(arena, name);
    const char *symbol = kind_symbol(arena, text_printf(arena, "%s_%s", prefix, upper));
    uint64_t hash = bytes_hash(upper, strlen(upper));
    *number = (uint16_t)(OBJECT_FIRST_KEY + hash % (OBJECT_POINT_KEY - OBJECT_FIRST_KEY));
    return (define(reader, symbol, *number, false) &&
            define(reader, text_printf(arena, "%s_NUMBER_%u", scope, *number),
                   (int32_t)(hash >> 33), true)) ||
           refuse(reader,
                  "has the name \"%s\", which would get another's symbol or number (%s); "
                  "rename one, in ASCII letters",
                  name, symbol);
}

static void add(Reader *reader, uint16_t key, int32_t value, const char *text)
{
    reader->property_count++;
    reader->text_size += text ? strlen(text) + 1 : 0;
    ARRAY_PUSH(&reader->task->arena, &reader->object.properties,
               (ObjectProperty){key, (uint16_t)value, text});
}

static bool fits(Reader *reader, const char *what, double number)
{
    return (number >= INT16_MIN && number <= UINT16_MAX) ||
           refuse(reader, "has %g as its %s, which does not fit 16 bits; change it", number, what);
}

static bool is_word(const char *text)
{
    size_t length = strspn(text, SYMBOL_CHARACTERS);
    return length && length <= LONGEST_WORD && !text[length];
}

static bool add_properties(Reader *reader, const char *prefix, TiledProperties own,
                           const char *class_name);

static bool add_property(Reader *reader, const char *name, const TiledProperty *property)
{
    Arena *arena = &reader->task->arena;
    uint16_t key, value = 0;
    if (property->type == TILED_CLASS || property->type == TILED_LIST)
        return add_properties(reader, text_join(arena, name, "_"), property->members,
                              property->custom_type);
    if (!number_name(reader, "PROPERTY", "PROPERTY", name, &key))
        return false;
    if (property->type == TILED_COLOR) {
        add(reader, key,
            color_from_hex(
                (int32_t)(strtoul(property->text + (*property->text == '#'), NULL, 16) & 0xFFFFFF)),
            NULL);
    } else if (property->type == TILED_STRING || property->type == TILED_FILE) {
        if (is_word(property->text) &&
            !number_name(reader, "WORD", text_printf(arena, "WORD_%u", key), property->text,
                         &value))
            return false;
        add(reader, key, value, property->text);
    } else if (fits(reader, name, property->number)) {
        add(reader, key, tiled_round(property->number), NULL);
    } else {
        return false;
    }
    if (property->type != TILED_FLOAT || fabs(property->number) * FIXED_ONE > INT16_MAX)
        return true;
    if (!number_name(reader, "PROPERTY", "PROPERTY", text_join(arena, name, "_fixed"), &key))
        return false;
    add(reader, key, tiled_round(property->number * FIXED_ONE), NULL);
    return true;
}

/* Its own, and then the defaults of its class. */
static bool add_properties(Reader *reader, const char *prefix, TiledProperties own,
                           const char *class_name)
{
    enum { LONGEST_PREFIX = 256 };
    Arena *arena = &reader->task->arena;
    const TiledProperty *class = tiled_property(reader->map->classes, class_name);
    size_t defaults = class ? class->members.count : 0;
    if (strlen(prefix) > LONGEST_PREFIX || reader->property_count > MOST_PROPERTIES)
        return refuse(reader, "%s",
                      "has too many properties, or classes within themselves; remove some");
    for (size_t i = 0; i < own.count + defaults; i++) {
        const TiledProperty *property =
            i < own.count ? &own.items[i] : &class->members.items[i - own.count];
        const char *name = *property->name ? text_join(arena, prefix, property->name)
                                           : text_printf(arena, "%s%zu", prefix, i);
        if ((i < own.count || !tiled_property(own, property->name)) &&
            !add_property(reader, name, property))
            return false;
    }
    return true;
}

/* How far along a tile object's side its position is, as a fraction. */
static double anchor(const char *alignment, const char *start, const char *end)
{
    return strstr(alignment, start) ? 0 : strstr(alignment, end) ? 1 : 0.5;
}

static bool read_object(Reader *reader, const TiledLayer *layer, const TiledObject *source)
{
    double x = source->x + layer->offset.x, y = source->y + layer->offset.y;
    const TiledTileset *tileset = source->tile.tileset;
    if (tileset) {
        x -= source->width * anchor(tileset->object_alignment, "left", "right") - tileset->offset_x;
        y -=
            source->height * anchor(tileset->object_alignment, "top", "bottom") - tileset->offset_y;
    }
    reader->source = source;
    if (!fits(reader, "x", x) || !fits(reader, "y", y) || !fits(reader, "width", source->width) ||
        !fits(reader, "height", source->height))
        return false;
    LevelObject *object = &reader->object;
    *object = (LevelObject){source->name,
                            source->class_name,
                            0,
                            (uint16_t)source->id,
                            (uint16_t)((source->tile.flips & TILED_FLIP_X ? 1 : 0) +
                                       (source->tile.flips & TILED_FLIP_Y ? 2 : 0)),
                            (uint16_t)source->point_count,
                            tiled_round(x),
                            tiled_round(y),
                            tiled_round(source->width),
                            .height = tiled_round(source->height)};
    reader->text_size += strlen(source->name) + 1;
    if ((*source->class_name &&
         !number_name(reader, "CLASS", "CLASS", source->class_name, &object->class_number)) ||
        !add_properties(reader, "", source->properties, source->class_name) ||
        (source->rotation != 0 &&
         !add_property(reader, "rotation",
                       &(TiledProperty){.type = TILED_INT, .number = source->rotation})) ||
        (*source->text && !add_property(reader, "text", &(TiledProperty){.text = source->text})))
        return false;
    for (size_t i = 0; i < source->point_count; i++) {
        TiledPoint point = {x + source->points[i].x, y + source->points[i].y};
        if (!fits(reader, "point's x", point.x) || !fits(reader, "point's y", point.y))
            return false;
        add(reader, (uint16_t)(OBJECT_POINT_KEY + 2 * i), tiled_round(point.x), NULL);
        add(reader, (uint16_t)(OBJECT_POINT_KEY + 2 * i + 1), tiled_round(point.y), NULL);
    }
    ARRAY_PUSH(&reader->task->arena, &reader->all.objects, *object);
    return (reader->all.objects.count <= MOST_OBJECTS &&
            reader->property_count <= MOST_PROPERTIES && reader->text_size <= MOST_TEXT) ||
           refuse(reader,
                  "is past the limit of %d objects, %d properties and points, or %d bytes of "
                  "text; remove some",
                  MOST_OBJECTS, MOST_PROPERTIES, MOST_TEXT);
}

static void objects_archive(Archive *archive, LevelObjects *all)
{
    ARCHIVE_EACH (archive, object, all->objects) {
        ARCHIVE_VALUE(archive, *object);
        archive_text(archive, &object->name);
        archive_text(archive, &object->class_name);
        ARCHIVE_EACH (archive, property, object->properties) {
            ARCHIVE_VALUE(archive, *property);
            archive_text(archive, &property->text);
        }
    }
    ARCHIVE_EACH (archive, name, all->names) {
        ARCHIVE_VALUE(archive, *name);
        archive_text(archive, &name->name);
    }
}

bool objects_attach(Task *task, const TiledMap *map, Product *product)
{
    Reader reader = {task, map};
    FOR_EACH (layer, map->layers)
        for (size_t i = 0; i < (*layer)->object_count; i++)
            if (!read_object(&reader, *layer, &(*layer)->objects[i]))
                return false;
    Archive archive = {{product->arena}};
    objects_archive(&archive, &reader.all);
    product_add(product, &DETAILS, buffer_bytes(&archive.out), NULL);
    stats_int(&product->stats, "objects", (int64_t)reader.all.objects.count);
    return true;
}

LevelObjects objects_of(Arena *arena, const Product *product)
{
    LevelObjects all = {0};
    const Blob *details = product_blob(product, DETAILS.label);
    if (details && details->role == ROLE_DETAILS)
        objects_archive(&(Archive){{arena}, details->bytes.data}, &all);
    return all;
}
