/* A level's objects in the ROM, and in the report. */
#include "kinds/level/objects.h"

#include <string.h>

static const Field OBJECT_FIELDS[] = {{"name", FIELD_POINTER},
                                      {"class", FIELD_U16},
                                      {"id", FIELD_U16},
                                      {"x", FIELD_S16},
                                      {"y", FIELD_S16},
                                      {"width", FIELD_U16},
                                      {"height", FIELD_U16},
                                      {"flip", FIELD_U16},
                                      {"points", FIELD_U16},
                                      {"first_property", FIELD_U16},
                                      {"property_count", FIELD_U16}};
static const Field PROPERTY_FIELDS[] = {
    {"text", FIELD_POINTER}, {"key", FIELD_U16}, {"value", FIELD_S16}};

/* Those of the fields after `name` that scene_object gives. */
static const char *const KEYS[] = {"CLASS", "ID", "X", "Y", "WIDTH", "HEIGHT", "FLIP", "POINTS"};

static void add_shared(Product *product, const char *name, int32_t value, const char *note)
{
    ARRAY_PUSH(product->arena, &product->constants,
               (Constant){text_join(product->arena, "OBJECT_", name), value, note,
                          .whole_name = true, .shared = true});
}

static DataTable *add_rows(Product *product, const char *label, const char *type,
                           const Field *fields, size_t count)
{
    DataTable *table = product_add_table(product, label, NULL);
    table->row_type = type;
    for (size_t i = 0; i < count; i++)
        table_add_field(table, fields[i].name, fields[i].type);
    return table;
}

/* The first of the texts is empty, and stands for none. */
static void add_text(DataTable *row, DataTable *texts, const char *text)
{
    bool some = text && *text;
    table_add_address(row, FIELD_POINTER,
                      (Address){texts->label, some ? (int32_t)texts->bytes.size : 0});
    if (some)
        buffer_add(&texts->bytes, text, strlen(text) + 1);
}

Address objects_add_tables(Product *product, const char *prefix, const LevelObjects *all)
{
    Arena *arena = product->arena;
    DataTable *texts = product_add_table(product, label_symbol(arena, prefix, "texts"), NULL);
    DataTable *properties = add_rows(product, label_symbol(arena, prefix, "properties"),
                                     "LevelProperty", PROPERTY_FIELDS, COUNT_OF(PROPERTY_FIELDS));
    DataTable *objects = add_rows(product, label_symbol(arena, prefix, "objects"), "LevelObject",
                                  OBJECT_FIELDS, COUNT_OF(OBJECT_FIELDS));
    objects->note = "The level's objects, in the map's order. Each has a run of its properties.";
    int32_t property_count = 0;
    table_add(texts, FIELD_U8, 0);
    FOR_EACH (object, all->objects) {
        const int32_t words[] = {object->class_number,
                                 object->id,
                                 object->x,
                                 object->y,
                                 object->width,
                                 object->height,
                                 object->flip,
                                 object->point_count,
                                 property_count,
                                 (int32_t)object->properties.count};
        add_text(objects, texts, object->name);
        for (size_t i = 0; i < COUNT_OF(words); i++)
            table_add(objects, FIELD_U16, words[i]);
        FOR_EACH (property, object->properties) {
            add_text(properties, texts, property->text);
            table_add(properties, FIELD_U16, property->key);
            table_add(properties, FIELD_U16, property->value);
            property_count++;
        }
    }
    DataTable *index =
        product_add_table(product, label_symbol(arena, prefix, "object_index"), NULL);
    table_add(index, FIELD_U16, (int32_t)all->objects.count);
    table_add_address(index, FIELD_POINTER, (Address){objects->label});
    table_add_address(index, FIELD_POINTER, (Address){properties->label});

    product_add_constant(product, text_upper(arena, label_symbol(arena, prefix, "object_count")),
                         (int32_t)all->objects.count, NULL);
    for (size_t i = 0; i < COUNT_OF(KEYS); i++)
        add_shared(product, KEYS[i], OBJECT_FIRST_FIELD + 2 * (int32_t)i,
                   i ? NULL : "the keys of scene_object");
    add_shared(product, "POINT_X", OBJECT_POINT_KEY, "add 2 for each further point");
    add_shared(product, "POINT_Y", OBJECT_POINT_KEY + 1, NULL);
    FOR_EACH (name, all->names)
        ARRAY_PUSH(arena, &product->constants, *name);
    product_add_routine(product, "objects");
    return (Address){index->label};
}

static void draw_frame(Picture *picture, int32_t left, int32_t top, int32_t right, int32_t bottom,
                       Rgba color)
{
    for (int32_t y = MAX(top, 0); y <= bottom && y < (int32_t)picture->height; y++)
        for (int32_t x = MAX(left, 0); x <= right && x < (int32_t)picture->width; x++)
            if (y == top || y == bottom || x == left || x == right)
                picture->pixels[(size_t)y * picture->width + (size_t)x] = color;
            else
                x = right - 1;
}

Figure objects_draw(Arena *arena, const LevelObjects *all, Picture picture, uint32_t scale)
{
    static const struct {
        const char *name;
        Rgba color;
    } COLORS[] = {{"yellow", {255, 255, 0, 255}}, {"magenta", {255, 0, 255, 255}},
                  {"cyan", {0, 255, 255, 255}},   {"red", {255, 0, 0, 255}},
                  {"green", {0, 255, 0, 255}},    {"white", {255, 255, 255, 255}}};
    size_t size = (size_t)picture.width * picture.height * sizeof(Rgba);
    picture.pixels = memcpy(arena_alloc_raw(arena, 1, size), picture_colors(arena, &picture), size);
    picture.indices = NULL;
    Texts classes = {0};
    Buffer caption = {.arena = arena};
    int32_t step = (int32_t)scale;
    FOR_EACH (object, all->objects) {
        size_t class = 0;
        while (class < classes.count && !text_equal(classes.items[class], object->class_name))
            class ++;
        if (class == classes.count) {
            ARRAY_PUSH(arena, &classes, object->class_name);
            buffer_printf(&caption, "%s%s in %s", class ? ", " : "Objects: ",
                          *object->class_name ? object->class_name : "no class",
                          COLORS[class % COUNT_OF(COLORS)].name);
        }
        draw_frame(&picture, object->x / step - 1, object->y / step - 1,
                   (object->x + object->width) / step + 1, (object->y + object->height) / step + 1,
                   COLORS[class % COUNT_OF(COLORS)].color);
    }
    return (Figure){buffer_text(&caption), .picture = picture};
}
