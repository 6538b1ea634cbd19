/* Which of an Aseprite file's layers are shown. */
#include "formats/aseprite/art.h"

#include <string.h>

/* Whether `name` is the layer's, alone or after those of the groups that it is in. */
static bool is_called(const AsepriteArt *art, int number, const char *name)
{
    for (size_t end = strlen(name); number != NO_LAYER; number = art->layers.items[number].parent) {
        const char *own = art->layers.items[number].name;
        size_t length = strlen(own);
        if (length > end || memcmp(name + end - length, own, length) != 0)
            return false;
        end -= length;
        if (end == 0)
            return true;
        if (name[--end] != '/')
            return false;
    }
    return false;
}

static bool refuse_name(Task *task, const Aseprite *file, const char *name)
{
    enum { MOST_LISTED = 20 };
    Buffer known = {.arena = &task->arena};
    for (size_t i = 0; i < MIN(file->art->layers.count, MOST_LISTED); i++)
        buffer_printf(&known, "%s\"%s\"", i ? ", " : "", file->art->layers.items[i].name);
    return task_refuse(task, file->path, "has no layer \"%s\"; change `layers` to some of %s%s",
                       name, buffer_text(&known),
                       file->art->layers.count > MOST_LISTED ? " and the rest" : "");
}

bool aseprite_pick_layers(Task *task, Aseprite *file, const char *const *names, size_t count)
{
    AsepriteArt *art = file->art;
    ArtLayer *layers = art->layers.items;
    bool *picked = ARENA_NEW(&task->arena, bool, art->layers.count);
    for (size_t i = 0; i < count; i++) {
        bool found = false;
        for (int number = 0; number < (int)art->layers.count; number++)
            if (is_called(art, number, names[i]))
                found = picked[number] = true;
        if (!found)
            return refuse_name(task, file, names[i]);
    }
    for (size_t i = 0; i < art->layers.count; i++) {
        bool inherits = layers[i].parent != NO_LAYER && layers[layers[i].parent].visible;
        layers[i].visible = picked[i] || (inherits && layers[i].visible);
    }
    for (size_t i = art->layers.count; i-- > 0;)
        if (layers[i].visible && layers[i].parent != NO_LAYER)
            layers[layers[i].parent].visible = true;
    return true;
}

bool aseprite_has_background(const Aseprite *file)
{
    FOR_EACH (layer, file->art->layers)
        if (layer->background && layer->visible)
            return true;
    return false;
}
