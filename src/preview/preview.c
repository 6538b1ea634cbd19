#include "preview/preview.h"

#include "preview/drawing.h"
#include "preview/screen.h"
#include "product/sprite_tables.h"

enum { SWATCH_SIDE = 16 };

bool preview_can_draw(const Asset *asset, const Product *product)
{
    return asset->kind->draw || screen_can_draw(product) || product_find(product, ROLE_PICTURE) ||
           product_find(product, ROLE_TILES) || product_find(product, ROLE_PALETTE);
}

static bool check_ground(Task *task, const Product *product, const Product *ground)
{
    const Blob *map = product_find(ground, ROLE_MAP);
    if (product->load_list || !screen_can_draw(product))
        return task_misuse(task, "only HDMA tables are drawn over a ground; leave --ground out");
    if (ground->load_list || !map || map->map.layout != MAP_BYTES)
        return task_refuse(task, NULL,
                           "the ground's settings are not for Mode 7; give them `mode = 7`, or "
                           "name a picture that has no settings file");
    return true;
}

bool preview_draw(Task *task, const Asset *asset, const Product *product, const Product *ground,
                  Picture *picture)
{
    Arena *arena = &task->arena;
    const Blob *file = product_find(product, ROLE_PICTURE);
    if (asset->kind->draw && !ground)
        return asset->kind->draw(task, asset, product, picture);
    if (!preview_can_draw(asset, product))
        return task_refuse(task, NULL, "this asset makes nothing to see; leave --preview out");
    if (ground && !check_ground(task, product, ground))
        return false;
    if (file)
        return picture_decode(task, file->suffix, file->bytes, picture);
    if (screen_can_draw(product)) {
        *picture = screen_draw(arena, product, ground);
    } else if (drawing_is_background(product)) {
        *picture = drawing_of_background(arena, product);
    } else if (product_sprites(product)) {
        *picture = drawing_of_sheet(arena, product);
    } else if (product_find(product, ROLE_TILES)) {
        *picture = drawing_of_tiles(arena, product, TILE_ROW);
    } else {
        Picture entries = drawing_of_palette(arena, product_find(product, ROLE_PALETTE));
        *picture = drawing_enlarged(arena, &entries, SWATCH_SIDE);
    }
    return true;
}
