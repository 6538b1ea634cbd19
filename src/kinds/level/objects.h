/* A map's objects, as tables that runtime/objects.s reads.
 *
 * The number of a class, a property or a word is a hash of its name. So it is the same in all of a
 * game's maps, though each is converted by itself; the link refuses two names with one number. */
#ifndef KINDS_LEVEL_OBJECTS_H
#define KINDS_LEVEL_OBJECTS_H

#include "formats/tiled/tiled.h"
#include "product/figure.h"
#include "product/product.h"

typedef struct {
    uint16_t key, value;
    const char *text; /* or NULL */
} ObjectProperty;

typedef struct {
    const char *name, *class_name;
    uint16_t class_number, id, flip, point_count;
    int32_t x, y, width, height; /* of the box round it, before any rotation */
    ARRAY(ObjectProperty) properties;
} LevelObject;

typedef struct {
    ARRAY(LevelObject) objects;
    ARRAY(Constant) names;
} LevelObjects;

/* Adds the map's objects to its product. */
bool objects_attach(Task *task, const TiledMap *map, Product *product);

/* None for a product that is no level. */
LevelObjects objects_of(Arena *arena, const Product *product);

/* Gives `product` the tables, whose labels start with `prefix`, the constants and the calls.
 * Returns what osa_objects_start takes. */
Address objects_add_tables(Product *product, const char *prefix, const LevelObjects *all);

/* The level's picture, of which a pixel is `scale` of the level's, with a frame round each object.
 */
Figure objects_draw(Arena *arena, const LevelObjects *all, Picture picture, uint32_t scale);

/* The keys of scene_object. Those of a row's fields are their offsets in it. */
enum { OBJECT_FIRST_FIELD = 4, OBJECT_FIRST_KEY = 32, OBJECT_POINT_KEY = 0x8000 };

#endif
