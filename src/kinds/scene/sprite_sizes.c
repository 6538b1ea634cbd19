/* The one pair of sprite sizes that a scene's sheets and animations all use. It follows from their
 * settings, since an animation must know it to be cut. */
#include "kinds/scene/layout.h"

/* A bit for each of OBSEL's pairs that has these sizes. */
static unsigned pairs_with(int32_t one, int32_t other)
{
    unsigned pairs = 0;
    for (unsigned pair = 0; pair < SPRITE_SIZE_PAIRS; pair++) {
        int32_t small = (int32_t)video_sprite_side(pair, false),
                large = (int32_t)video_sprite_side(pair, true);
        if (one == other ? one == small || one == large : one == small && other == large)
            pairs |= 1U << pair;
    }
    return pairs;
}

static unsigned pinned_pairs(const Value *sizes)
{
    if (!sizes->given)
        return (1U << SPRITE_SIZE_PAIRS) - 1;
    return sizes->numbers[0] < sizes->numbers[1] ? pairs_with(sizes->numbers[0], sizes->numbers[1])
                                                 : 0;
}

static bool has_sprites(const Roster *roster)
{
    FOR_EACH (entry, roster->entries)
        if (entry->list == SPRITES)
            return true;
    return false;
}

/* The SDKs park unused sprites as small ones, and a tall one would wrap round to the top lines and
 * use up their time; so sheets take the first pair that suits. An animation is cut best by sizes
 * that are close. */
static unsigned best_pair(unsigned pairs, bool animated)
{
    static const unsigned FOR_ANIMATIONS[SPRITE_SIZE_PAIRS] = {0, 3, 1, 4, 2, 5};
    for (size_t i = 0; animated && i < SPRITE_SIZE_PAIRS; i++)
        if (pairs >> FOR_ANIMATIONS[i] & 1)
            return FOR_ANIMATIONS[i];
    return (unsigned)__builtin_ctz(pairs);
}

/* NOLINTNEXTLINE(misc-no-recursion): at most SCENE_MOST_BASES deep */
bool sprites_choose_sizes(Task *task, const Roster *roster, unsigned *pair)
{
    const Value *pin = &roster->values[SCENE_SPRITE_SIZES];
    bool inherited = roster->base && has_sprites(roster->base), animated = false;
    if (inherited && !sprites_choose_sizes(task, roster->base, pair))
        return false;
    unsigned pairs = pinned_pairs(pin) & (inherited ? 1U << *pair : ~0U);
    if (!pairs)
        return task_refuse_line(
            task, roster->path, pin->line,
            "sprite-sizes is two of 8, 16, 32 and 64, the smaller first, and the "
            "same as in a base with sprites");
    FOR_EACH (entry, roster->entries) {
        const Value *sizes = settings_value(&entry->asset.settings, "sizes"),
                    *size = settings_value(&entry->asset.settings, "size");
        if (entry->list != SPRITES || (!sizes && !size))
            continue;
        animated |= sizes != NULL;
        pairs &= sizes ? pinned_pairs(sizes) : pairs_with(size->number, size->number);
        if (!pairs && sizes)
            return task_refuse_line(
                task, roster->path, entry->line,
                "the console has two sizes of sprite at a time, and those of %s, "
                "%d and %d, do not suit the rest%s; remove its `sizes`",
                entry->asset.path, sizes->numbers[0], sizes->numbers[1],
                inherited ? " or the base" : "");
        if (!pairs)
            return task_refuse_line(task, roster->path, entry->line,
                                    "the console has two sizes of sprite at a time, and %s adds a "
                                    "third, %d; %s",
                                    entry->asset.path, size->number,
                                    inherited ? "change its size, or set sprite-sizes in the base"
                                              : "change its size, and use metasprites");
    }
    *pair = best_pair(pairs, animated);
    return true;
}

bool sprites_give_sizes(Task *task, const Roster *roster, Asset *member)
{
    const Value *sizes = settings_value(&member->settings, "sizes");
    unsigned pair;
    if (!sizes || sizes->given)
        return true;
    if (!sprites_choose_sizes(task, roster, &pair))
        return false;
    Settings *settings = &member->settings;
    settings->values = values_copy(&task->arena, settings->values, settings->table->key_count);
    Value *chosen = settings_value(settings, "sizes");
    *chosen = (Value){.count = 2, .given = true, .numbers = ARENA_NEW(&task->arena, int32_t, 2)};
    for (size_t large = 0; large < 2; large++)
        chosen->numbers[large] = (int32_t)video_sprite_side(pair, large);
    return true;
}
