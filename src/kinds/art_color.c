/* Which way a picture's colours go: onto a given palette, as they are, or regrouped. */
#include "kinds/art_steps.h"

static bool color_alone(Task *task, Art *art, ArtPalette *palette)
{
    ArtRules *rules = &art->rules;
    if (rules->rearrange && rules->bpp == 8) {
        task_warn(task, art->path, "`rearrange` has no effect at 8 bpp, which has no banks");
        rules->rearrange = false;
    }
    if (rules->rearrange && !rules->colors_given && rules->colors != COLORS_AUTO)
        rules->colors = (int32_t)(PALETTE_BANKS * art_bank_size(rules));

    if (rules->palette) {
        if (!art_map_to_palette(task, art, palette))
            return false;
        if (!rules->rearrange)
            return true;
    } else if (!art_take_indices(task, art, palette)) {
        return art_regroup(task, art, 1, palette);
    }
    bool works = rules->rearrange ? art_rearrange(&task->arena, art, palette)
                                  : art_keep_indices(task, art, palette);
    return works || art_regroup(task, art, 1, palette);
}

/* Files that were drawn with one palette keep it. */
static bool keep_together(Task *task, Art *arts, size_t count, ArtPalette *palette)
{
    for (Art *art = arts; art < arts + count; art++) {
        ArtPalette own = {0};
        if (!art_take_indices(task, art, &own) || !art_keep_indices(task, art, &own) ||
            memcmp(own.entries, palette->entries, MIN(own.used, palette->used) * sizeof(Color)) !=
                0)
            return false;
        if (own.used > palette->used)
            *palette = own;
    }
    return true;
}

/* Banks of 16 are the unit in which CGRAM is shared, so an 8 bpp palette is rounded up to them. */
static size_t written_entries(const Art *arts, size_t count, const ArtPalette *palette)
{
    if (arts->rules.colors != COLORS_AUTO)
        return (size_t)arts->rules.colors;
    size_t unit = 1;
    for (size_t i = 0; i < count; i++)
        unit = MAX(unit, MIN(art_bank_size(&arts[i].rules), LARGEST_BANK));
    return (palette->used + unit - 1) / unit * unit;
}

bool art_color(Task *task, Art *arts, size_t count, ArtPalette *palette)
{
    *palette = (ArtPalette){0};
    bool done = count == 1 ? color_alone(task, arts, palette)
                           : keep_together(task, arts, count, palette) ||
                                 art_regroup(task, arts, count, palette);
    if (!done)
        return false;
    palette->used = MAX(palette->used, 1U);
    size_t written = written_entries(arts, count, palette);
    bool none = arts->rules.no_palette || written == 0;
    if (none && arts->regrouped)
        task_warn(task, arts->path,
                  "its colours were regrouped, but the palette that shows them is not written; "
                  "name the game's own with `palette`, or let the .pal file be written");
    else if (!none && written < palette->used)
        task_warn(task, arts->path,
                  "uses index %u, but `colors` writes only %zu entries; the game must load the "
                  "others itself",
                  palette->used - 1, written);
    palette->bytes = palette_encode(&task->arena, palette->entries, written);
    return true;
}
