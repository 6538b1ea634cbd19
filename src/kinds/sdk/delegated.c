/* The kinds that the SDK's own tools convert. Their keys are here so that a slip is caught before
 * the tool runs, and so that the files that they read are known. */
#include "kinds/sdk/delegate.h"

#include <ctype.h>

/* Plans files that the tool always writes, the C header first. */
static bool plan_files(Task *task, const Asset *asset, Plan *plan, const char *suffixes)
{
    if (asset->settings.name || asset->settings.stem)
        return task_refuse(
            task, asset_settings_place(asset),
            "the SDK's tool names the symbols after the file; remove `name` or `stem`, and "
            "rename the file instead");
    Texts each = text_split(&task->arena, suffixes, " ");
    FOR_EACH (suffix, each)
        plan_add(task, plan, &(Blob){.suffix = *suffix});
    ARRAY_PUSH(&task->arena, &plan->references, delegate_program(&task->arena, asset->kind));
    plan->own_glue = true;
    plan->links_nothing = !texts_contain(&each, FRAGMENT_SUFFIX);
    if (!plan->links_nothing && !isalpha((uint8_t)asset->stem[0]))
        return task_refuse(task, asset->path,
                           "the SDK's tool would start its labels with `_`, which hides them from "
                           "the game; start the file's name with a letter");
    return true;
}

static const Key MUSIC_KEYS[] = {
    {"inputs", KEY_PATHS, "The Impulse Tracker modules", .required = true},
    {"bank", KEY_INT, "The ROM bank that it starts in", .fallback = 1, .min = 1, .max = UINT8_MAX},
    {"name", KEY_TEXT, "Accepted, as by the SDK, to no effect", .optional = true, .inert = true},
    {"same-size", KEY_FLAG, "Handed to the SDK's tool as it is", .max = 1},
};

static bool plan_music(Task *task, const Asset *asset, Plan *plan)
{
    return plan_files(task, asset, plan, ".h .asm .bnk");
}

const Kind KIND_MUSIC = {
    .tool = "music",
    .table = {.name = "bank", .keys = MUSIC_KEYS, .key_count = COUNT_OF(MUSIC_KEYS)},
    .summary = "A sound bank from Impulse Tracker modules",
    .delegated = true,
    .convert = delegate_convert,
    .plan = plan_music,
};

static const Key TILERING_KEYS[] = {
    {"window", KEY_TEXT, "The cells in view, as \"33x29\"; 64x32 at most", .optional = true},
    {"no-mirrors", KEY_FLAG, "Store mirrored tiles apart", .max = 1},
    {"priority", KEY_FLAG, "Set the priority bit of every cell", .max = 1},
};

static bool plan_tilering(Task *task, const Asset *asset, Plan *plan)
{
    return plan_files(task, asset, plan, ".inc _data.as .chr .trm .tpl .trh .pal");
}

const Kind KIND_TILERING = {
    .tool = "tilering",
    .table = {.name = "convert", .keys = TILERING_KEYS, .key_count = COUNT_OF(TILERING_KEYS)},
    .summary = "A large picture whose tiles are streamed",
    .source = "PICTURE",
    .json_list = "maps",
    .reads = "",
    .delegated = true,
    .convert = delegate_convert,
    .plan = plan_tilering,
};
