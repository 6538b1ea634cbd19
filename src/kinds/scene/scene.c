/* [scene]: what is on screen together. Its members are converted, and then composed. */
#include "kinds/level/level.h"
#include "kinds/scene/layout.h"

static bool can_shrink(const Entry *entry, const Product *product)
{
    if (entry->list == LEVELS)
        return level_can_shrink(&entry->asset);
    const Blob *palette = product_find(product, ROLE_PALETTE);
    return palette && palette->palette.can_shrink;
}

/* Converts an entry together with those that share its palette. */
static bool convert_group(Task *task, const Roster *roster, size_t owner, unsigned room,
                          Product *products)
{
    Asset *assets = ARENA_RAW(&task->arena, Asset, roster->entries.count);
    size_t places[SCENE_MOST_MEMBERS], count = 0;
    bool shrinks = false;
    for (size_t i = owner; i < roster->entries.count; i++) {
        const Entry *entry = &roster->entries.items[i];
        if (entry->palette_owner != owner)
            continue;
        if (!roster_check_file(task, roster, entry))
            return false;
        places[count] = i;
        assets[count] = entry->asset;
        if (entry->list == SPRITES && !sprites_give_sizes(task, roster, &assets[count]))
            return false;
        assets[count].membership.room = room;
        assets[count].membership.tiles_group = (uint32_t)(entry->tiles_owner - owner);
        shrinks |= room && can_shrink(entry, &products[i]);
        count++;
    }
    if (!count || (room && !shrinks))
        return true;
    assets->membership.partners = (uint32_t)count - 1;
    Product *group = ARENA_RAW(&task->arena, Product, count);
    if (!asset_convert_once(task, assets, group))
        return false;
    for (size_t i = 0; i < count; i++)
        products[places[i]] = group[i];
    return true;
}

/* Places a scene's base, and then the scene. The room that CGRAM has left for a palette that can
 * shrink is known only once the other pictures have their colours, so that may take a second try.
 */
static Scene *place(Task *task, const Roster *roster, Product *products)
{
    const Scene *base = roster->base ? place(task, roster->base, products) : NULL;
    if (roster->base && !base)
        return NULL;
    for (unsigned room = 0;;) {
        for (size_t i = roster->inherited; i < roster->entries.count; i++)
            if (!convert_group(task, roster, i, room, products))
                return NULL;
        Scene *scene = ARENA_NEW(&task->arena, Scene, 1);
        *scene = (Scene){task, roster->path, roster, base, roster->values};
        if (scene_place(scene, products))
            return scene;
        if (room || !scene->room)
            return NULL;
        room = scene->room;
        task_clear_error(task);
    }
}

static bool convert_scene(Task *task, const Asset *asset, Product *product)
{
    const Roster *roster = asset->plan.detail;
    Scene *scene = place(task, roster, ARENA_NEW(&task->arena, Product, roster->entries.count));
    return scene && scene_compose(scene, asset->name, product);
}

const Kind KIND_SCENE = {
    .tool = "assets",
    .table = {"scene", SCENE_KEYS, SCENE_KEY_COUNT, SCENE_LISTS, .list_count = SCENE_LIST_COUNT},
    .summary = "Places backgrounds, sprites and effects in VRAM, CGRAM and the HDMA channels",
    .json_list = "scenes",
    .plan = roster_plan,
    .convert = convert_scene,
};
