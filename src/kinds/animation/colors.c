#include "kinds/animation/colors.h"

#include "formats/palette_file.h"
#include "snes/video.h"

static GfxRules rules_of(const Asset *asset)
{
    const Value *values = asset->settings.values;
    return (GfxRules){.bpp = SPRITE_BPP,
                      .colors = COLORS_AUTO,
                      .palette = values[ANIMATION_PALETTE].text,
                      .palettes = 1,
                      .has_key = values[ANIMATION_TRANSPARENT].given,
                      .key = rgba_from_hex(values[ANIMATION_TRANSPARENT].number),
                      .quantize = values[ANIMATION_QUANTIZE].number,
                      .dither = (Dither)values[ANIMATION_DITHER].number,
                      .shape = {TILE_SIDE, TILE_SIDE},
                      .sprites = true,
                      .no_backdrop = true};
}

/* Up to whole tiles, by repeating its last column and row, which adds no colour. */
static Picture padded(Arena *arena, const Picture *picture)
{
    Picture result = *picture;
    result.width += -picture->width % TILE_SIDE;
    result.height += -picture->height % TILE_SIDE;
    size_t size = picture->indices ? 1 : sizeof(Rgba);
    const uint8_t *from = picture->indices ? picture->indices : (const uint8_t *)picture->pixels;
    void *all = arena_alloc_raw(arena, (size_t)result.width * result.height, size);
    uint8_t *to = all;
    for (size_t y = 0; y < result.height; y++) {
        memcpy(to, from + MIN(y, picture->height - 1) * picture->width * size,
               picture->width * size);
        to += picture->width * size;
        for (size_t x = picture->width; x < result.width; x++, to += size)
            memcpy(to, to - size, size);
    }
    result.indices = picture->indices ? all : NULL;
    result.pixels = picture->indices ? NULL : all;
    return result;
}

/* Sprites overlap freely, so the limit of one bank is on the whole animation, and not on a tile. */
static bool check_color_count(Task *task, const Asset *asset, Gfx *pictures, size_t count)
{
    bool *seen = ARENA_NEW(&task->arena, bool, COLOR_COUNT), quantizes = false;
    unsigned total = 0;
    for (Gfx *gfx = pictures; gfx < pictures + count; gfx++) {
        quantizes |= gfx->rules.quantize;
        gfx_list_colors(&task->arena, gfx);
        for (const ColorSet *set = gfx->sets; set < gfx->sets + gfx->source.count; set++)
            for (size_t i = 0; i < set->count; i++) {
                total += !seen[set->colors[i]];
                seen[set->colors[i]] = true;
            }
    }
    return quantizes || total < ANIMATION_BANK_SIZE ||
           task_refuse(
               task, asset->path,
               "has %u colours%s, and an animation has %d; use fewer, set `quantize = true`, "
               "or list it twice with different `layers`",
               total, count > 1 ? " with those that share its palette" : "",
               ANIMATION_BANK_SIZE - 1);
}

/* What a variant has where the source has one index. */
typedef struct {
    uint64_t sums[3], count;
    Color first;
    Point place;
} Swap;

/* Quantising may have given one index to several colours, and then the variant's are averaged. */
static bool swap_by_pixels(Task *task, const AnimationColors *colors, const FrameSheet *own,
                           const FrameSheet *other, Color *entries)
{
    const Picture *picture = &other->picture;
    Swap swaps[ANIMATION_BANK_SIZE] = {0};
    size_t area = (size_t)own->width * own->height;
    for (size_t at = 0; at < area * MIN(own->count, other->count); at++) {
        Point from = frame_corner(own, at / area), to = frame_corner(other, at / area);
        int x = (int)(at % own->width), y = (int)(at % area / own->width);
        Point place = {to.x + x, to.y + y};
        Swap *swap = &swaps[bitmap_at(colors->sheets, from.x + x, from.y + y)];
        if (swap == swaps)
            continue;
        Rgba pixel = picture_pixel(picture, (size_t)place.y * picture->width + (size_t)place.x);
        if (!swap->count)
            swap->first = color_from_rgba(pixel), swap->place = place;
        if (pixel.a < ALPHA_OPAQUE_FROM)
            return task_refuse(task, picture->path,
                               "is transparent at %d,%d of frame %zu (from 0), and %s is not; a "
                               "variant changes only colours, so recolour a copy of that file",
                               x, y, at / area, own->picture.path);
        if (color_from_rgba(pixel) != swap->first && !colors->pictures->lossy)
            return task_refuse(task, picture->path,
                               "has different colours at %d,%d and %d,%d, where %s has one; a "
                               "variant can only replace each colour by one other",
                               swap->place.x, swap->place.y, place.x, place.y, own->picture.path);
        swap->sums[0] += pixel.r, swap->sums[1] += pixel.g, swap->sums[2] += pixel.b;
        swap->count++;
    }
    for (const Swap *swap = swaps; swap < swaps + ANIMATION_BANK_SIZE; swap++)
        if (swap->count)
            entries[swap - swaps] = color_from_rgba((Rgba){(uint8_t)(swap->sums[0] / swap->count),
                                                           (uint8_t)(swap->sums[1] / swap->count),
                                                           (uint8_t)(swap->sums[2] / swap->count)});
    return true;
}

/* Entry n stands for the source's index n, wherever that went. */
static bool swap_by_entries(Task *task, const AnimationColors *colors, const char *path,
                            Color *entries)
{
    const Gfx *gfx = colors->pictures;
    Color listed[CGRAM_COLORS];
    unsigned count;
    if (!gfx->indexed && !gfx->rules.palette)
        return task_refuse(task, path,
                           "has no frames of the size of %s, and that file has no palette to "
                           "replace; recolour a copy of it, or make it indexed",
                           gfx->path);
    if (!palette_file_read(task, path, listed, &count))
        return false;
    const Bitmap *sheet = colors->sheets;
    const uint8_t *indices =
        gfx->rules.palette ? sheet->pixels : grid_join(&task->arena, &gfx->source);
    for (int at = 0; at < sheet->width * sheet->height; at++) {
        if (!sheet->pixels[at])
            continue;
        if (indices[at] >= count)
            return task_refuse(task, path, "has %u colours, and %s uses index %u; add the rest",
                               count, gfx->path, indices[at]);
        entries[sheet->pixels[at]] = listed[indices[at]];
    }
    return true;
}

static bool add_variant(Task *task, const Asset *asset, const FrameSheet *own, const char *path,
                        AnimationColors *colors)
{
    Color *entries = colors->entries[colors->banks++];
    memcpy(entries, colors->entries[0], sizeof colors->entries[0]);
    FrameSheet other = {0};
    if (picture_has_extension(path) &&
        !animation_read_like(task, path, &asset->settings.values[ANIMATION_LAYERS], own, &other))
        return false;
    return other.count ? swap_by_pixels(task, colors, own, &other, entries)
                       : swap_by_entries(task, colors, path, entries);
}

bool animation_color(Task *task, const Asset *asset, const AnimationSource *sources,
                     AnimationColors *colors)
{
    size_t count = asset->membership.partners + 1;
    *colors = (AnimationColors){ARENA_NEW(&task->arena, Bitmap, count),
                                ARENA_NEW(&task->arena, Gfx, count), .banks = 1};
    for (size_t i = 0; i < count; i++) {
        GfxRules rules = rules_of(&asset[i]);
        if ((count > 1 && rules.palette) ||
            (i > 0 && asset[i].settings.values[ANIMATION_VARIANTS].count))
            return task_refuse(task, asset_settings_place(&asset[i]),
                               "it shares its palette in a scene, so it can have no %s",
                               rules.palette
                                   ? "`palette`; remove the key, or do not share"
                                   : "`variants` of its own; give them to the first that shares");
        Picture picture = padded(&task->arena, &sources[i].frames.picture);
        if (!gfx_from_picture(task, &picture, &rules, &colors->pictures[i]))
            return false;
    }
    GfxPalette palette;
    if (!check_color_count(task, asset, colors->pictures, count) ||
        !gfx_color(task, colors->pictures, count, &palette))
        return false;
    for (size_t i = 0; i < count; i++) {
        const Grid *grid = &colors->pictures[i].indices;
        Bitmap sheet = {(int)grid->columns * TILE_SIDE, (int)grid->rows * TILE_SIDE,
                        grid_join(&task->arena, grid)};
        for (int at = 0; at < sheet.width * sheet.height; at++) {
            uint8_t index = sheet.pixels[at];
            sheet.pixels[at] %= ANIMATION_BANK_SIZE;
            if (sheet.pixels[at])
                colors->entries[0][sheet.pixels[at]] = palette.entries[index];
        }
        colors->sheets[i] = sheet;
    }
    const Value *variants = &asset->settings.values[ANIMATION_VARIANTS];
    for (size_t i = 0; i < variants->count; i++)
        if (!add_variant(task, asset, &sources->frames, variants->texts[i], colors))
            return false;
    return true;
}
