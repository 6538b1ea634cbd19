#include "kinds/animation/source.h"

#include <string.h>

/* A step takes six bytes of a table that lies in one bank. */
enum { MOST_STEPS = 4096 };

typedef struct {
    Task *task;
    const Asset *asset;
    AnimationSource *source;
    const uint16_t *durations; /* an Aseprite file's; or NULL */
    Texts clip_names;
    size_t step_count;
} Reader;

static const char *plain_symbol(Arena *arena, const char *name)
{
    return text_upper(arena, text_symbol(arena, name));
}

const char *animation_symbol(Arena *arena, const char *name, Texts *taken)
{
    const char *plain = plain_symbol(arena, name);
    /* A name in another script would be all underscores. */
    if (!plain[strspn(plain, "_")])
        plain = text_printf(arena, "%zu", taken->count + 1);
    const char *symbol = plain;
    for (unsigned number = 2; texts_contain(taken, symbol); number++)
        symbol = text_printf(arena, "%s_%u", plain, number);
    ARRAY_PUSH(arena, taken, symbol);
    return symbol;
}

static bool read_aseprite(Task *task, const char *path, const Value *layers, Aseprite *file,
                          FrameSheet *frames)
{
    if (!aseprite_read(task, path, file) ||
        (layers->count && !aseprite_pick_layers(task, file, layers->texts, layers->count)) ||
        !aseprite_flatten(task, file, file->frame_count, &frames->picture))
        return false;
    *frames = (FrameSheet){frames->picture, file->width, file->height, 1, file->frame_count};
    /* A picture with no transparent pixel is taken for a mistake, but a solid crate is none. */
    Picture *picture = &frames->picture;
    if (picture->pixels && !picture_has_holes(picture) && !aseprite_has_background(file)) {
        size_t area = (size_t)picture->width * picture->height++;
        picture->pixels = memcpy(ARENA_NEW(&task->arena, Rgba, area + picture->width),
                                 picture->pixels, area * sizeof(Rgba));
    }
    return true;
}

static void divide(FrameSheet *frames, uint32_t width, uint32_t height)
{
    const Picture *picture = &frames->picture;
    bool whole = picture->width % width == 0 && picture->height % height == 0;
    *frames = (FrameSheet){*picture, width, height, picture->width / width};
    frames->count = whole ? frames->columns * (picture->height / height) : 0;
}

bool animation_read_like(Task *task, const char *path, const Value *layers, const FrameSheet *model,
                         FrameSheet *frames)
{
    Aseprite file;
    if (aseprite_has_extension(path)) {
        if (!read_aseprite(task, path, layers, &file, frames))
            return false;
        if (frames->width != model->width || frames->height != model->height)
            frames->count = 0;
        return true;
    }
    if (!picture_read(task, path, &frames->picture))
        return false;
    divide(frames, model->width, model->height);
    return true;
}

static bool read_picture(Task *task, const Asset *asset, FrameSheet *frames)
{
    const Value *size = &asset->settings.values[ANIMATION_FRAME];
    const Value *layers = &asset->settings.values[ANIMATION_LAYERS];
    const Picture *picture = &frames->picture;
    if (!picture_read_layers(task, asset->path, layers->texts, layers->count, &frames->picture))
        return false;
    divide(frames, size->given ? (uint32_t)size->numbers[0] : picture->width,
           size->given ? (uint32_t)size->numbers[1] : picture->height);
    if (!frames->count)
        return task_refuse(
            task, asset->path,
            "is %ux%u pixels, which is off the grid of %ux%u frames; change `frame`, "
            "or the canvas",
            picture->width, picture->height, frames->width, frames->height);
    return frames->count <= ASEPRITE_MOST_FRAMES ||
           task_refuse(task, asset->path, "has %u frames, and the limit is %d; split the picture",
                       frames->count, ASEPRITE_MOST_FRAMES);
}

/* `pass` is what the clip shows going forward once. */
static bool add_clip(Reader *reader, const char *name, const Clip *pass,
                     AsepriteDirection direction, unsigned repeat)
{
    Arena *arena = &reader->task->arena;
    size_t count = pass->steps.count;
    bool turns = direction >= ASEPRITE_PING_PONG && count > 1;
    bool backward = direction == ASEPRITE_REVERSE || direction == ASEPRITE_PING_PONG_REVERSE;
    size_t period = turns ? 2 * count - 2 : count;
    size_t length = !repeat ? period : turns ? 1 + repeat * (count - 1) : repeat * count;
    reader->step_count += length;
    if (reader->step_count > MOST_STEPS)
        return task_refuse(reader->task, reader->asset->path,
                           "its clips show more than %d frames in all, once \"%s\" is counted with "
                           "its repeats; let that one loop without end",
                           MOST_STEPS, name);
    Clip clip = {animation_symbol(arena, name, &reader->clip_names), !repeat};
    for (size_t i = 0, phase = 0; i < length; i++, phase++) {
        phase = phase == period ? 0 : phase;
        size_t at = phase < count ? phase : period - phase;
        ARRAY_PUSH(arena, &clip.steps, pass->steps.items[backward ? count - 1 - at : at]);
    }
    ARRAY_PUSH(arena, &reader->source->clips, clip);
    return true;
}

static FigureStep usual_step(const Reader *reader, uint32_t frame)
{
    const Value *duration = &reader->asset->settings.values[ANIMATION_DURATION];
    bool from_file = reader->durations && !duration->given;
    return (FigureStep){frame, from_file ? reader->durations[frame] : (uint32_t)duration->number};
}

static bool add_tag(Reader *reader, const AsepriteTag *tag)
{
    Clip pass = {0};
    for (uint32_t frame = tag->first; frame <= tag->last; frame++)
        ARRAY_PUSH(&reader->task->arena, &pass.steps, usual_step(reader, frame));
    return add_clip(reader, tag->name, &pass, tag->direction, tag->repeat);
}

static bool add_listed_clip(Reader *reader, const Value *values)
{
    const Value *frames = &values[CLIP_FRAMES], *durations = &values[CLIP_DURATIONS];
    uint32_t frame_count = reader->source->frames.count;
    const char *symbol = plain_symbol(&reader->task->arena, values[CLIP_NAME].text);
    if (texts_contain(&reader->clip_names, symbol))
        return animation_refuse_key(reader->task, reader->asset, &values[CLIP_NAME],
                                    "a tag or an earlier clip is CLIP_%s already; rename one",
                                    symbol);
    if (!frames->count)
        return animation_refuse_key(reader->task, reader->asset, frames,
                                    "a clip needs a frame; list some, as in [0, 1, 2]");
    if (durations->given && durations->count != frames->count)
        return animation_refuse_key(reader->task, reader->asset, durations,
                                    "there are %u durations for %u frames; give one for each, or "
                                    "one `duration` for all",
                                    durations->count, frames->count);
    Clip pass = {0};
    for (size_t i = 0; i < frames->count; i++) {
        if ((uint32_t)frames->numbers[i] >= frame_count)
            return animation_refuse_key(reader->task, reader->asset, frames,
                                        "there is no frame %d: %s has %u, counted from 0; change "
                                        "`frames`%s",
                                        frames->numbers[i], reader->asset->path, frame_count,
                                        reader->durations ? "" : ", or `frame`");
        FigureStep step = usual_step(reader, (uint32_t)frames->numbers[i]);
        if (durations->given || values[CLIP_DURATION].given)
            step.milliseconds =
                (uint32_t)(durations->given ? durations->numbers[i] : values[CLIP_DURATION].number);
        ARRAY_PUSH(&reader->task->arena, &pass.steps, step);
    }
    return add_clip(reader, values[CLIP_NAME].text, &pass,
                    (AsepriteDirection)values[CLIP_DIRECTION].number,
                    (unsigned)values[CLIP_REPEAT].number);
}

static bool is_near(int64_t coordinate)
{
    return coordinate >= -PICTURE_LONGEST_SIDE / 2 && coordinate <= PICTURE_LONGEST_SIDE / 2;
}

static bool add_boxes(Reader *reader, const Aseprite *file)
{
    Arena *arena = &reader->task->arena;
    Texts names = {0};
    FOR_EACH (slice, file->slices) {
        FOR_EACH (key, slice->keys)
            if (!is_near(key->x) || !is_near(key->y) || !is_near((int64_t)key->x + key->width) ||
                !is_near((int64_t)key->y + key->height) || !is_near(key->pivot_x) ||
                !is_near(key->pivot_y))
                return task_refuse(reader->task, file->path,
                                   "its slice \"%s\" reaches far outside the canvas; move it back",
                                   slice->name);
        ARRAY_PUSH(arena, &reader->source->boxes,
                   (Box){animation_symbol(arena, slice->name, &names), slice});
    }
    return true;
}

/* The pivot of the first slice that has one in this frame. */
static Point origin_of(const Reader *reader, const Aseprite *file, unsigned frame)
{
    const Value *given = &reader->asset->settings.values[ANIMATION_ORIGIN];
    if (given->given)
        return (Point){given->numbers[0], given->numbers[1]};
    const AsepriteKey *key = NULL;
    FOR_EACH (slice, file->slices)
        if (slice->has_pivot && !key)
            key = aseprite_slice_at(slice, frame);
    /* So that the actor does not jump where the slice is hidden. */
    for (size_t i = 0; !key && frame == 0 && i < file->slices.count; i++)
        if (file->slices.items[i].has_pivot && file->slices.items[i].keys.count)
            key = file->slices.items[i].keys.items;
    if (key)
        return (Point){key->x + key->pivot_x, key->y + key->pivot_y};
    const FrameSheet *frames = &reader->source->frames;
    return frame ? reader->source->origins[frame - 1]
                 : (Point){(int)frames->width / 2, (int)frames->height};
}

bool animation_read(Task *task, const Asset *asset, AnimationSource *source)
{
    *source = (AnimationSource){0};
    const Value *values = asset->settings.values;
    Aseprite file = {0};
    FrameSheet *frames = &source->frames;
    if (aseprite_has_extension(asset->path) && !values[ANIMATION_FRAME].given
            ? !read_aseprite(task, asset->path, &values[ANIMATION_LAYERS], &file, frames)
            : !read_picture(task, asset, frames))
        return false;
    if (file.art && frames->picture.pixels && aseprite_has_background(&file) &&
        !values[ANIMATION_TRANSPARENT].given)
        return task_refuse(
            task, asset->path,
            "shows its Background layer, so each frame would be a solid box; hide that "
            "layer, list the others in `layers`, or set `transparent = \"%s\"`",
            rgba_text(&task->arena, frames->picture.pixels[0]));
    Reader reader = {task, asset, source, file.durations};
    FOR_EACH (tag, file.tags)
        if (!add_tag(&reader, tag))
            return false;
    FOR_EACH (entry, asset->settings.entries)
        if (!add_listed_clip(&reader, entry->values))
            return false;
    if ((!source->clips.count && !add_tag(&reader, &(AsepriteTag){"all", 0, frames->count - 1})) ||
        !add_boxes(&reader, &file))
        return false;
    source->origins = ARENA_NEW(&task->arena, Point, frames->count);
    for (unsigned frame = 0; frame < frames->count; frame++)
        source->origins[frame] = origin_of(&reader, &file, frame);
    return true;
}
