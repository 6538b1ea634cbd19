/* A scene's blobs and constants, named after the scene and then the member. */
#include "kinds/scene/layout.h"

Blob scene_add_blob(Scene *scene, const Member *member, Blob blob)
{
    if (member) {
        blob = roster_name_blob(scene->product->arena, member->name, blob);
        blob.wish = member->asset->plan.compress ? WISH_PACKED : WISH_PLAIN;
    }
    product_add_blob(scene->product, blob);
    return blob;
}

void scene_add_number(Scene *scene, const Member *member, const char *name, int64_t value,
                      const char *note)
{
    Arena *arena = scene->product->arena;
    if (member)
        name = text_upper(arena, text_printf(arena, "%s_%s", member->name, name));
    product_add_constant(scene->product, name, (int32_t)value, note);
}

void scene_add_hex(Scene *scene, const Member *member, const char *name, int64_t value,
                   const char *note)
{
    scene_add_number(scene, member, name, value, note);
    scene->product->constants.items[scene->product->constants.count - 1].hex = true;
}

void scene_set_register(Scene *scene, unsigned address, unsigned value)
{
    load_byte(scene->list, address, value);
    scene_add_hex(scene, NULL, video_register_name(address), value, NULL);
}

/* Of scene_vblank itself, which comes before its first user. */
enum { CALL_CLOCKS = 700 };

int32_t scene_vblank_left(const Scene *scene)
{
    const ScreenUses *uses = &scene->list->uses[SCREEN_VBLANK];
    if (!uses->count)
        return VBLANK_CLOCKS - CALL_CLOCKS;
    const ScreenUse *last = &uses->items[uses->count - 1];
    return VBLANK_CLOCKS - (int32_t)(last->start + last->size);
}

void scene_spend_vblank(Scene *scene, const char *owner, uint32_t clocks)
{
    ScreenUses *uses = &scene->list->uses[SCREEN_VBLANK];
    if (!uses->count)
        ARRAY_PUSH(&scene->task->arena, uses, (ScreenUse){"the call", 0, CALL_CLOCKS});
    ScreenUse use = {owner, (uint32_t)(VBLANK_CLOCKS - scene_vblank_left(scene)), clocks};
    ARRAY_PUSH(&scene->task->arena, uses, use);
}

const Member *effects_find(const Scene *scene, unsigned address)
{
    FOR_EACH_MEMBER (member, scene, EFFECTS) {
        if (load_table_to(member->product, address))
            return member;
    }
    return NULL;
}
