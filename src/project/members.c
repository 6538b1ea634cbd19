#include "project/members.h"

#include "kinds/scene.h"
#include "kinds/tileset.h"
#include "project/asset.h"

bool members_convert(Task *task, const Asset *asset, Product *product)
{
    Arena *arena = &task->arena;
    size_t count = asset->settings.entries.count, picture_count = 0;
    Product *products = ARENA_RAW(arena, Product, count);
    SharingPicture *pictures = ARENA_RAW(arena, SharingPicture, count);
    for (size_t i = 0; i < count; i++) {
        Asset *member = ARENA_RAW(arena, Asset, 1);
        *member = asset->members[i];
        /* For the symbols in the tables that it writes as text. */
        member->name = text_printf(arena, "%s_%s", asset->name, scene_member_name(arena, asset, i));
        products[i] = product_new(arena);
        if (!asset_check_source(task, member))
            return false;
        if (member->kind == &KIND_TILESET || member->kind == &KIND_SHEET)
            pictures[picture_count++] = (SharingPicture){
                .asset = member,
                .product = &products[i],
                .palette_group = 1 + (unsigned)scene_palette_owner(asset, i),
                .tiles_group = 1 + (unsigned)scene_tiles_owner(asset, i),
                .no_backdrop = !scene_lends_backdrop(asset, i),
            };
        else if (!member->kind->convert(task, member, &products[i]))
            return false;
    }
    return pictures_convert_together(task, pictures, picture_count) &&
           scene_compose(task, asset, products, product);
}
