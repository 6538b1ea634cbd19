/* Which way a picture's colours go: onto a given palette, as they are, or regrouped. */
#include "graphics/steps.h"

static bool color_alone(Task *task, Gfx *gfx, GfxPalette *palette)
{
    GfxRules *rules = &gfx->rules;
    if (rules->rearrange && rules->bpp == 8) {
        task_warn(task, gfx->path, "`rearrange` has no effect at 8 bpp, which has no banks");
        rules->rearrange = false;
    }

    if (rules->palette) {
        if (!gfx_map_to_palette(task, gfx, palette))
            return false;
        if (!rules->rearrange)
            return true;
    } else if (!gfx_take_indices(task, gfx, palette)) {
        return gfx_regroup(task, gfx, 1, palette);
    }
    bool works = rules->rearrange ? gfx_rearrange(&task->arena, gfx, palette)
                                  : gfx_keep_indices(task, gfx, palette);
    return works || gfx_regroup(task, gfx, 1, palette);
}

/* Banks of 16 are the unit in which CGRAM is shared, so an 8 bpp palette is rounded up to them. */
static size_t written_entries(const Gfx *pictures, size_t count, const GfxPalette *palette)
{
    if (pictures->rules.colors != COLORS_AUTO)
        return (size_t)pictures->rules.colors;
    size_t unit = 1;
    for (size_t i = 0; i < count; i++)
        unit = MAX(unit, MIN(gfx_bank_size(&pictures[i].rules), LARGEST_BANK));
    return (palette->used + unit - 1) / unit * unit;
}

bool gfx_color(Task *task, Gfx *pictures, size_t count, GfxPalette *palette)
{
    *palette = (GfxPalette){0};
    if (!(count == 1 ? color_alone(task, pictures, palette)
                     : gfx_regroup(task, pictures, count, palette)))
        return false;
    palette->used = MAX(palette->used, 1U);
    size_t written = written_entries(pictures, count, palette);
    bool none = pictures->rules.no_palette || written == 0;
    if (none && pictures->regrouped)
        task_warn(task, pictures->path,
                  "its colours were regrouped, but the palette that shows them is not written; "
                  "name the game's own with `palette`, or let the .pal file be written");
    else if (!none && written < palette->used)
        task_warn(task, pictures->path,
                  "uses index %u, but `colors` writes only %zu entries; the game must load the "
                  "others itself",
                  palette->used - 1, written);
    palette->bytes = palette_encode(&task->arena, palette->entries, written);
    return true;
}
