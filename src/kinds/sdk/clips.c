/* opensnes-sprite's [anim]: Aseprite's tags as clips for the SDK's own `anim` module. */
#include "base/path.h"
#include "formats/aseprite/aseprite.h"
#include "formats/sdk_clips.h"
#include "product/kind.h"

#include <ctype.h>
#include <string.h>

enum { PREFIX, STRIDE, FPS };
enum { LONGEST_NAME = 63, MOST_STEPS = UINT8_MAX, MOST_TICKS = UINT8_MAX };

static const Key KEYS[] = {
    [PREFIX] = {"prefix", KEY_TEXT, "The start of each clip's name, if not the file's",
                .optional = true},
    [STRIDE] = {"stride", KEY_INT, "What each frame's number is multiplied by", 1, 1, UINT16_MAX},
    [FPS] = {"fps", KEY_INT, "Ticks in a second", 60, 1, UINT16_MAX},
};

static const Blob HEADER = {"", "_anim.h", "header", .role = ROLE_FILE};
static const Blob CA65_HEADER = {"", "_anim.i65", "ca65", .role = ROLE_FILE};

static bool plan_clips(Task *task, const Asset *asset, Plan *plan)
{
    if (asset->settings.name)
        return task_refuse(task, asset_settings_place(asset),
                           "[anim] names its symbols by `prefix`; use that key in place of `name`");
    plan_add(task, plan, &HEADER);
    plan_add(task, plan, &CA65_HEADER);
    plan->own_glue = plan->links_nothing = true;
    return true;
}

static const char *symbol_of(Arena *arena, const char *name, size_t length)
{
    bool numeral = name[0] >= '0' && name[0] <= '9';
    const char *text =
        length ? text_printf(arena, "%s%.*s", numeral ? "_" : "", (int)length, name) : "anim";
    char *symbol = text_symbol(arena, text_copy(arena, text, strnlen(text, LONGEST_NAME)));
    for (char *at = symbol; *at; at++)
        *at = (char)tolower((uint8_t)*at);
    return symbol;
}

static bool check_names(Task *task, const Asset *asset, const AsepriteTag *tag, const char *name,
                        Texts *taken)
{
    static const char *const ENDS[] = {"", "_frames", "_durations"};
    for (size_t i = 0; i < COUNT_OF(ENDS); i++) {
        const char *symbol = text_join(&task->arena, name, ENDS[i]);
        if (texts_contain(taken, symbol))
            return task_refuse(task, asset->path,
                               "the tag \"%s\" would give a symbol that is in use, ending in %s; "
                               "rename it in Aseprite",
                               tag->name, symbol);
        ARRAY_PUSH(&task->arena, taken, symbol);
    }
    return true;
}

static bool add_steps(Task *task, const Asset *asset, const Aseprite *file, const AsepriteTag *tag,
                      SdkClip *clip)
{
    uint32_t stride = (uint32_t)asset->settings.values[STRIDE].number;
    size_t count = tag->last - tag->first + 1;
    size_t length = tag->direction >= ASEPRITE_PING_PONG && count > 1 ? 2 * count - 2 : count;
    bool backward =
        tag->direction == ASEPRITE_REVERSE || tag->direction == ASEPRITE_PING_PONG_REVERSE;
    if (length > MOST_STEPS)
        return task_refuse(task, asset->path,
                           "the tag \"%s\" shows %zu frames, and an AnimClip holds %d; split it",
                           tag->name, length, MOST_STEPS);
    if (tag->last * stride > UINT16_MAX)
        return task_refuse(task, asset->path, "frame %u times the `stride` is over %d; lower that",
                           tag->last, UINT16_MAX);
    for (size_t i = 0; i < length; i++) {
        size_t along = i < count ? i : length - i,
               frame = backward ? tag->last - along : tag->first + along;
        uint64_t ticks =
            ((uint64_t)file->durations[frame] * (uint64_t)asset->settings.values[FPS].number +
             500) /
            1000;
        if (ticks > MOST_TICKS && i < count)
            task_warn(task, asset->path,
                      "frame %zu of \"%s\" is cut to %d ticks, the most that an AnimClip holds",
                      frame, tag->name, MOST_TICKS);
        ARRAY_PUSH(
            &task->arena, &clip->steps,
            (SdkStep){(uint16_t)(frame * stride), (uint8_t)(ticks ? MIN(ticks, MOST_TICKS) : 1)});
    }
    return true;
}

static bool convert_clips(Task *task, const Asset *asset, Product *product)
{
    Arena *arena = &task->arena;
    Aseprite file;
    if (!(aseprite_has_extension(asset->path) ? aseprite_read
                                              : aseprite_read_export)(task, asset->path, &file))
        return false;
    if (!file.tags.count) {
        task_warn(task, asset->path, "has no tags, so its one clip is \"all\"");
        ARRAY_PUSH(arena, &file.tags, (AsepriteTag){"all", 0, file.frame_count - 1});
    }
    const char *prefix = asset->settings.values[PREFIX].text, *name = path_name(asset->path);
    SdkClips all = {prefix ? symbol_of(arena, prefix, strlen(prefix))
                           : symbol_of(arena, name, strcspn(name, "."))};
    Texts taken = text_split(arena, "anims anim_tables count h", " ");
    FOR_EACH (tag, file.tags) {
        SdkClip clip = {symbol_of(arena, tag->name, strlen(tag->name)), tag->repeat == 1};
        if (tag->repeat > 1)
            task_warn(task, asset->path,
                      "the tag \"%s\" loops without end, since an AnimClip cannot count repeats",
                      tag->name);
        if (!check_names(task, asset, tag, clip.name, &taken) ||
            !add_steps(task, asset, &file, tag, &clip))
            return false;
        ARRAY_PUSH(arena, &all.clips, clip);
    }
    product_add(product, &HEADER, sdk_clips_write_c(arena, &all), NULL);
    product_add(product, &CA65_HEADER, sdk_clips_write_ca65(arena, &all), NULL);
    stats_int(&product->stats, "frames", file.frame_count);
    stats_int(&product->stats, "clips", (int64_t)all.clips.count);
    product->summary =
        text_printf(arena, "%zu clip%s", all.clips.count, all.clips.count == 1 ? "" : "s");
    return true;
}

const Kind KIND_ANIM = {
    .tool = "sprite",
    .table = {.name = "anim", .keys = KEYS, .key_count = COUNT_OF(KEYS)},
    .summary = "Clips for the SDK's own anim module, from Aseprite's JSON",
    .source = "JSON",
    .json_list = "clips",
    .unseen = true,
    .plan = plan_clips,
    .convert = convert_clips,
};
