#include "build/members.h"

#include "build/asset.h"
#include "kinds/scene/scene.h"
#include "kinds/tileset/tileset.h"

static bool convert(Task *task, const Asset *asset, Product *product, unsigned *room)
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
        if (!asset_check_source(task, member) || !scene_check_file(task, asset, i))
            return false;
        if (member->kind == &KIND_TILESET || member->kind == &KIND_SHEET)
            pictures[picture_count++] = (SharingPicture){
                .asset = member,
                .product = &products[i],
                .palette_group = 1 + (unsigned)scene_palette_owner(asset, i),
                .tiles_group = 1 + (unsigned)scene_tiles_owner(asset, i),
                .no_backdrop = !scene_lends_backdrop(asset, i),
                .room = *room,
            };
        else if (!member->kind->convert(task, member, &products[i]))
            return false;
    }
    return pictures_convert_together(task, pictures, picture_count) &&
           scene_compose(task, asset, products, product, room);
}

/* The room that CGRAM has left is known only once the other pictures have their colours. */
bool members_convert(Task *task, const Asset *asset, Product *product)
{
    size_t warnings = task->warnings.count;
    unsigned room = 0;
    if (convert(task, asset, product, &room))
        return true;
    if (!room)
        return false;
    task_clear_error(task);
    task->warnings.count = warnings;
    *product = product_new(&task->arena);
    return convert(task, asset, product, &room);
}
