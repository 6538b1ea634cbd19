/* A scene's blobs and constants, named after the scene and then the member. */
#include "kinds/scene/layout.h"

const char *scene_suffix(Arena *arena, const char *member_name, const char *suffix)
{
    return text_printf(arena, "_%s%s", member_name, suffix);
}

Blob scene_add_blob(Scene *scene, const Member *member, Blob blob)
{
    Arena *arena = scene->product->arena;
    if (member) {
        blob.label = blob.label ? text_printf(arena, "%s_%s", member->name, blob.label) : NULL;
        blob.suffix = scene_suffix(arena, member->name, blob.suffix);
        blob.note = NULL; /* how to load it by itself */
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
