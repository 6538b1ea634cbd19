#include "formats/sdk_entities.h"

#include "base/version.h"

#include <ctype.h>

enum { CELL = 8 };

typedef ARRAY(const TiledObject *) Group;

static const char *identifier(Arena *arena, const char *text, int (*in_case)(int))
{
    char *name = text_join(arena, !*text || isdigit((uint8_t)*text) ? "_" : "", text);
    for (char *at = name; *at; at++)
        *at = (char)(isalnum((uint8_t)*at) ? in_case((uint8_t)*at) : '_');
    return name;
}

static void write_value(Buffer *out, const TiledObject *object, const TiledProperty *model)
{
    const TiledProperty *own = tiled_property(object->properties, model->name);
    if (!own || model->type != TILED_STRING || own->type != TILED_STRING) {
        bool whole = own && model->type != TILED_STRING &&
                     (own->type == TILED_INT || own->type == TILED_BOOL);
        buffer_printf(out, "%d", whole ? tiled_round(own->number) : 0);
        return;
    }
    buffer_add_byte(out, '"');
    for (const uint8_t *at = (const uint8_t *)own->text; *at; at++)
        if (*at < ' ' || *at == '"' || *at == '\\' || (*at == '?' && at[1] == '?'))
            buffer_printf(out, "\\%03o", *at);
        else
            buffer_add_byte(out, *at);
    buffer_add_byte(out, '"');
}

/* The first object is the model: the others give their values for its properties. */
static void write_group(Buffer *out, const char *name, const Group *group)
{
    const TiledObject *model = group->items[0];
    const TiledProperty *first = model->properties.items;
    size_t count = model->properties.count;
    buffer_printf(out, "\n#define %s_COUNT %zu\n#define %s_FIELDS u8 tx; u8 ty;", name,
                  group->count, name);
    for (size_t i = 0; i < count; i++)
        buffer_printf(out, first[i].type == TILED_STRING ? " const char *%s;" : " u16 %s;",
                      identifier(out->arena, first[i].name, tolower));
    buffer_printf(out, "\n#define %s_TABLE { \\\n", name);
    FOR_EACH (object, *group) {
        buffer_printf(out, "    { %d, %d", (int)(*object)->x / CELL, (int)(*object)->y / CELL);
        for (size_t i = 0; i < count; i++) {
            buffer_add_text(out, ", ");
            write_value(out, *object, &first[i]);
        }
        buffer_add_text(out, " }, \\\n");
    }
    buffer_add_text(out, "}\n");
    if (group->count > 1)
        return;
    buffer_printf(out, "#define %s_TX %d\n#define %s_TY %d\n", name, (int)model->x / CELL, name,
                  (int)model->y / CELL);
    for (size_t i = 0; i < count; i++) {
        buffer_printf(out, "#define %s_%s ", name, identifier(out->arena, first[i].name, toupper));
        write_value(out, model, &first[i]);
        buffer_add_byte(out, '\n');
    }
}

/* Objects are visited from the last to the first, as the SDK does. */
Bytes sdk_entities_write(Arena *arena, const TiledLayer *layer)
{
    Buffer out = {.arena = arena};
    Texts written = {0};
    buffer_add_text(&out, "/* " GENERATED_MARK "; do not edit. */\n");
    for (size_t i = layer->object_count; i-- > 0;) {
        const char *name = identifier(arena, layer->objects[i].class_name, toupper);
        if (texts_contain(&written, name))
            continue;
        Group group = {0};
        ARRAY_PUSH(arena, &group, &layer->objects[i]);
        for (size_t other = i; other-- > 0;)
            if (text_equal(identifier(arena, layer->objects[other].class_name, toupper), name))
                ARRAY_PUSH(arena, &group, &layer->objects[other]);
        write_group(&out, name, &group);
        ARRAY_PUSH(arena, &written, name);
    }
    return buffer_bytes(&out);
}
