/* The JSON file that Aseprite writes beside an exported sheet. */
#include "base/file.h"
#include "formats/aseprite/aseprite.h"

#include <jansson.h>
#include <stdlib.h>
#include <string.h>

enum { LARGEST_EXPORT = 16 * 1024 * 1024, USUAL_DURATION = 100 };

/* A number that is out of range becomes the nearest that is not. */
static unsigned number_of(const json_t *value, unsigned absent)
{
    double number = json_is_number(value) ? json_number_value(value) : absent;
    return number < 0 ? 0 : number > UINT16_MAX ? UINT16_MAX : (unsigned)number;
}

static AsepriteDirection direction_of(Task *task, const Aseprite *file, const json_t *tag,
                                      const char *name)
{
    static const char *const WORDS[] = {"forward", "reverse", "pingpong", "pingpong_reverse"};
    const char *word = json_string_value(json_object_get(tag, "direction"));
    for (size_t i = 0; word && i < COUNT_OF(WORDS); i++)
        if (text_equal(word, WORDS[i]))
            return (AsepriteDirection)i;
    if (word)
        task_warn(task, file->path, "the tag \"%s\" has an unknown direction, and plays forward",
                  name);
    return ASEPRITE_FORWARD;
}

static bool add_tag(Task *task, Aseprite *file, const json_t *object)
{
    const char *name = json_string_value(json_object_get(object, "name"));
    const json_t *repeat = json_object_get(object, "repeat"),
                 *from = json_object_get(object, "from");
    AsepriteTag tag = {name ? text_copy(&task->arena, name, strlen(name)) : "tag",
                       number_of(from, 0),
                       number_of(json_object_get(object, "to"), file->frame_count - 1)};
    tag.direction = direction_of(task, file, object, tag.name);
    tag.repeat = json_is_string(repeat)
                     ? (uint16_t)MIN(strtoul(json_string_value(repeat), NULL, 10), UINT16_MAX)
                     : number_of(repeat, 0);
    ARRAY_PUSH(&task->arena, &file->tags, tag);
    return (json_number_value(from) >= 0 && tag.first <= tag.last &&
            tag.last < file->frame_count) ||
           task_refuse(task, file->path,
                       "the tag \"%s\" is not within its %u frames; export all frames again",
                       tag.name, file->frame_count);
}

static bool fill(Task *task, json_t *root, Aseprite *file)
{
    json_t *frames = json_object_get(root, "frames"), *frame;
    const json_t *tags = json_object_get(json_object_get(root, "meta"), "frameTags");
    size_t count = json_array_size(frames) + json_object_size(frames);
    if (!count || count > ASEPRITE_MOST_FRAMES || json_array_size(tags) > ASEPRITE_MOST_TAGS)
        return task_refuse(task, file->path,
                           "has %zu frames and %zu tags, and may have 1 to %d and up to %d; export "
                           "the sheet from Aseprite with its JSON data",
                           count, json_array_size(tags), ASEPRITE_MOST_FRAMES, ASEPRITE_MOST_TAGS);
    file->durations = ARENA_RAW(&task->arena, uint16_t, count);
    for (void *member = json_object_iter(frames); file->frame_count < count;
         member = json_object_iter_next(frames, member)) {
        frame = member ? json_object_iter_value(member) : json_array_get(frames, file->frame_count);
        file->durations[file->frame_count++] =
            (uint16_t)number_of(json_object_get(frame, "duration"), USUAL_DURATION);
    }
    for (size_t i = 0; i < json_array_size(tags); i++)
        if (!add_tag(task, file, json_array_get(tags, i)))
            return false;
    return true;
}

bool aseprite_read_export(Task *task, const char *path, Aseprite *file)
{
    Bytes content;
    json_error_t error;
    if (!file_read(task, path, LARGEST_EXPORT, &content))
        return false;
    json_t *root = json_loadb((const char *)content.data, content.size, 0, &error);
    if (!root)
        return task_refuse_line(task, path, (unsigned)MAX(error.line, 0),
                                "cannot be read as JSON: %s; export it again from Aseprite",
                                error.text);
    *file = (Aseprite){.path = path};
    bool done = fill(task, root, file);
    json_decref(root);
    return done;
}
