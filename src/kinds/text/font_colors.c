/* An indexed file keeps its indices where they work. In any other, a colour's index is its
 * brightness, as in the SDK, unless two would meet: then the colours are numbered from dark to
 * light. */
#include "kinds/text/font_colors.h"

#include "snes/tile.h"

/* What the glyphs are drawn with: an entry of an indexed file, or a colour of any other. */
typedef struct {
    Rgba color;
    unsigned wish; /* the index that it would like */
    size_t first_pixel, pixel_count;
    uint8_t index;
} Ink;

typedef struct {
    FontPicture font;
    bool has_holes;
    bool on_black; /* nothing says what is transparent, but the space is black */
    ARRAY(Ink) inks;
    uint16_t *pixel_inks; /* of each pixel, from 1; 0 for the background */
    size_t pixel_count;
} Inks;

static bool same_rgb(Rgba a, Rgba b)
{
    return a.r == b.r && a.g == b.g && a.b == b.b;
}

static unsigned brightness(Rgba color)
{
    return (unsigned)(color.r + color.g + color.b) / 3;
}

bool font_cell_is_plain(const Picture *picture, Region cell)
{
    size_t start = (size_t)cell.y * picture->width + cell.x;
    Rgba first = picture_pixel(picture, start);
    for (size_t y = 0; y < cell.height; y++)
        for (size_t x = 0; x < cell.width; x++) {
            Rgba pixel = picture_pixel(picture, start + y * picture->width + x);
            bool clear = pixel.a < ALPHA_OPAQUE_FROM;
            if (clear != (first.a < ALPHA_OPAQUE_FROM) || (!clear && !same_rgb(pixel, first)))
                return false;
        }
    return cell.width > 0;
}

/* As in a sprite sheet: what is transparent, the key colour, or else index 0. */
static bool find_background(Task *task, Inks *inks)
{
    const FontPicture *font = &inks->font;
    const Picture *picture = font->picture;
    inks->has_holes = picture_has_holes(picture);
    if (inks->has_holes || font->has_key)
        return true;
    size_t start = (size_t)font->space.y * picture->width + font->space.x;
    Rgba behind = picture_pixel(picture, start);
    bool plain = font_cell_is_plain(picture, font->space);
    if (picture->indices &&
        (!plain || !picture->indices[start] || !memchr(picture->indices, 0, inks->pixel_count)))
        return true;
    inks->on_black = !picture->indices && font->space.width && !color_from_rgba(behind);
    return inks->on_black ||
           task_refuse(task, picture->path,
                       "has no transparent pixel%s; if the colour %s is the background, set "
                       "`transparent = \"%s\"`, or else save the font with transparency",
                       picture->indices ? ", and its index 0 seems to be ink"
                                        : ", so the glyphs would be solid boxes",
                       font->space.width ? "of the space" : "at the top left",
                       rgba_text(&task->arena, behind));
}

static bool is_background(const Inks *inks, size_t at)
{
    const FontPicture *font = &inks->font;
    Rgba pixel = picture_pixel(font->picture, at);
    if (inks->has_holes || font->has_key)
        return pixel.a < ALPHA_OPAQUE_FROM || (font->has_key && same_rgb(pixel, font->key));
    return inks->on_black ? !color_from_rgba(pixel) : !font->picture->indices[at];
}

/* With `by_color`, an indexed file's equal entries are one ink. */
static void list_inks(Arena *arena, Inks *inks, bool by_color)
{
    const Picture *picture = inks->font.picture;
    uint16_t *known = ARENA_NEW(arena, uint16_t, COLOR_COUNT);
    inks->pixel_inks = ARENA_NEW(arena, uint16_t, inks->pixel_count);
    inks->inks.count = 0;
    for (size_t at = 0; at < inks->pixel_count; at++) {
        if (is_background(inks, at))
            continue;
        Rgba color = picture_pixel(picture, at);
        uint16_t *number = &known[by_color ? color_from_rgba(color) : picture->indices[at]];
        if (!*number) {
            unsigned wish =
                picture->indices ? picture->indices[at] : brightness(color) >> (8 - inks->font.bpp);
            ARRAY_PUSH(arena, &inks->inks, (Ink){color, wish, .first_pixel = at});
            *number = (uint16_t)inks->inks.count;
        }
        inks->pixel_inks[at] = *number;
        inks->inks.items[*number - 1].pixel_count++;
    }
}

static bool grant_wishes(Inks *inks)
{
    unsigned taken = 1;
    for (Ink *ink = inks->inks.items; ink < inks->inks.items + inks->inks.count; ink++) {
        if (ink->wish >> inks->font.bpp || taken >> ink->wish & 1)
            return false;
        taken |= 1U << ink->wish;
        ink->index = (uint8_t)ink->wish;
    }
    return true;
}

static unsigned sort_key(const Inks *inks, const Ink *ink)
{
    return inks->font.picture->indices
               ? ink->wish
               : brightness(ink->color) * COLOR_COUNT + color_from_rgba(ink->color);
}

static void number_in_order(Inks *inks)
{
    Ink *first = inks->inks.items, *end = first + inks->inks.count;
    for (Ink *ink = first; ink < end; ink++) {
        ink->index = 1;
        for (const Ink *other = first; other < end; other++)
            if (sort_key(inks, other) < sort_key(inks, ink))
                ink->index++;
    }
}

/* On black, the darkest shade is the background, as in the SDK. */
static void merge_by_brightness(Inks *inks, unsigned room)
{
    for (Ink *ink = inks->inks.items; ink < inks->inks.items + inks->inks.count; ink++)
        ink->index = (uint8_t)MAX(brightness(ink->color) * (room + 1) >> 8, !inks->on_black);
}

/* The SDK's form of a smoothed font, whose depth says how many shades it is to have. */
static bool is_grey_ramp(const Inks *inks)
{
    for (size_t i = 0; i < inks->inks.count; i++) {
        Rgba color = inks->inks.items[i].color;
        if (color.r != color.g || color.g != color.b)
            return false;
    }
    return !inks->font.picture->indices;
}

static bool refuse_inks(Task *task, const Inks *inks, unsigned room)
{
    const FontPicture *font = &inks->font;
    const Ink *ink = &inks->inks.items[room];
    uint32_t x = (uint32_t)(ink->first_pixel % font->picture->width);
    uint32_t y = (uint32_t)(ink->first_pixel / font->picture->width);
    task_mark(task, (Region){x - x % TILE_SIDE, y - y % TILE_SIDE, TILE_SIDE, TILE_SIDE});
    return task_refuse(task, font->picture->path,
                       "the glyphs use %zu colours, and %u bpp has room for %u%s; the first too "
                       "many is %s, at %u,%u. %s, or set `quantize = true` to merge them by "
                       "brightness",
                       inks->inks.count, font->bpp, room, font->has_fill ? " beside the fill" : "",
                       rgba_text(&task->arena, ink->color), x, y,
                       inks->inks.count + font->has_fill < FONT_MOST_COLORS
                           ? "Set `bpp = 4`, which loses nothing"
                           : "Use fewer");
}

/* Each entry is the mean of its inks. One that has none keeps the SDK's grey. */
static void make_palette(const Inks *inks, FontColors *colors)
{
    const FontPicture *font = &inks->font;
    unsigned entries = 1U << font->bpp;
    for (unsigned index = 1; index < entries; index++) {
        size_t r = 0, g = 0, b = 0, count = 0;
        for (const Ink *ink = inks->inks.items; ink < inks->inks.items + inks->inks.count; ink++) {
            size_t weight = ink->index == index ? ink->pixel_count : 0;
            r += ink->color.r * weight;
            g += ink->color.g * weight;
            b += ink->color.b * weight;
            count += weight;
        }
        uint8_t grey = (uint8_t)(index * UINT8_MAX / (entries - 1));
        colors->palette[index] = color_from_rgba(
            count ? (Rgba){(uint8_t)(r / count), (uint8_t)(g / count), (uint8_t)(b / count), 0}
                  : (Rgba){grey, grey, grey, 0});
        if (!count && font->has_fill && !colors->background) {
            colors->background = (uint8_t)index;
            colors->palette[index] = font->fill;
        }
    }
    if (font->picture->indices && !inks->has_holes && !font->has_key)
        colors->palette[0] = color_from_rgba(font->picture->palette[0]);
}

bool font_colors_find(Task *task, const FontPicture *font, FontColors *colors)
{
    const Picture *picture = font->picture;
    Inks inks = {*font, .pixel_count = font->glyph_rows * picture->width};
    unsigned room = (1U << font->bpp) - 1 - font->has_fill;
    *colors = (FontColors){ARENA_RAW(&task->arena, uint8_t, inks.pixel_count), .renumbered = false};
    if (!find_background(task, &inks))
        return false;
    list_inks(&task->arena, &inks, !picture->indices);
    if (picture->indices && inks.inks.count > room)
        list_inks(&task->arena, &inks, true);
    if (inks.inks.count > room) {
        if (!font->quantize && !is_grey_ramp(&inks))
            return refuse_inks(task, &inks, room);
        merge_by_brightness(&inks, room);
        colors->merged = (unsigned)inks.inks.count;
    } else if (!grant_wishes(&inks)) {
        number_in_order(&inks);
        colors->renumbered = picture->indices;
    }
    make_palette(&inks, colors);
    uint8_t *index_of = ARENA_NEW(&task->arena, uint8_t, inks.inks.count + 1);
    for (size_t i = 0; i < inks.inks.count; i++)
        index_of[i + 1] = inks.inks.items[i].index;
    bool has_background = false;
    for (size_t at = 0; at < inks.pixel_count; at++) {
        uint8_t index = index_of[inks.pixel_inks[at]];
        colors->indices[at] = index ? index : colors->background;
        has_background |= !index;
    }
    if (font->has_key && !has_background)
        return task_refuse(
            task, picture->path, "no pixel has the `transparent` colour %s; the top left one is %s",
            rgba_text(&task->arena, font->key), rgba_text(&task->arena, picture_pixel(picture, 0)));
    return true;
}
