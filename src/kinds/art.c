#include "kinds/art.h"

static bool is_clear(const ArtRules *rules, Rgba pixel)
{
    return pixel.a < ALPHA_OPAQUE_FROM || (rules->has_key && pixel.r == rules->key.r &&
                                           pixel.g == rules->key.g && pixel.b == rules->key.b);
}

/* Halves go down and up in turn, from one channel and entry to the next. */
static unsigned round_channel(uint8_t channel, unsigned *carry)
{
    enum { BRIGHTEST = 63 };
    unsigned halves = channel >> 2U, result = halves / 2;
    if (halves == BRIGHTEST) {
        *carry = 1;
    } else if (halves % 2) {
        result += *carry;
        *carry ^= 1;
    }
    return result;
}

static void convert_entries(const Rgba *palette, bool round, Color *entries)
{
    unsigned carry = 0;
    for (size_t i = 0; i < CGRAM_COLORS; i++) {
        entries[i] = color_from_rgba(palette[i]);
        if (round) {
            unsigned blue = round_channel(palette[i].b, &carry);
            unsigned green = round_channel(palette[i].g, &carry);
            entries[i] = (Color)(round_channel(palette[i].r, &carry) | green << 5 | blue << 10);
        }
    }
}

/* Returns a transparent index. */
static uint8_t take_palette(Art *art, const Picture *picture)
{
    convert_entries(picture->palette, art->rules.round, art->entries);
    memcpy(art->file_palette, picture->palette, sizeof art->file_palette);
    art->clear_by_convention = true;
    uint8_t clear = 0;
    for (unsigned i = picture->palette_size; i-- > 0;)
        if (is_clear(&art->rules, picture->palette[i])) {
            art->file_palette[i].a = 0;
            art->clear_by_convention = false;
            clear = (uint8_t)i;
        }
    art->file_palette[clear].a = 0;
    return clear;
}

static bool check_size(Task *task, const Art *art)
{
    const ArtRules *rules = &art->rules;
    CellShape step = rules->grid ? (CellShape){rules->grid, rules->grid} : rules->shape;
    uint32_t over_x = art->width % step.width, over_y = art->height % step.height;
    if (!over_x && !over_y)
        return true;
    if (over_x)
        task_mark(task, (Region){art->width - over_x, 0, over_x, art->height});
    if (over_y)
        task_mark(task, (Region){0, art->height - over_y, art->width, over_y});
    return task_refuse(task, art->path,
                       "is %ux%u pixels, which is off the grid of %ux%u tiles; crop it, or extend "
                       "the canvas to %ux%u",
                       art->width, art->height, step.width, step.height,
                       art->width + (step.width - over_x) % step.width,
                       art->height + (step.height - over_y) % step.height);
}

/* A sheet with nothing transparent nearly always has a key colour that we were not told of. */
static bool check_sheet_transparency(Task *task, const Art *art, const Picture *picture)
{
    if (picture_has_holes(picture))
        return true;
    return task_refuse(task, art->path,
                       "has no transparent pixel, so the sprites would be solid boxes; if the top "
                       "left colour is the background, set `transparent = \"%s\"`, or else save "
                       "the sheet with transparency",
                       rgba_text(&task->arena, picture->pixels[0]));
}

static Rgba source_pixel(const Art *art, const uint8_t *pixels, size_t i)
{
    return art->indexed ? art->file_palette[pixels[i]] : ((const Rgba *)pixels)[i];
}

Rgba art_source_pixel(const Art *art, const uint8_t *pixels, size_t i)
{
    Rgba pixel = source_pixel(art, pixels, i);
    pixel.a = is_clear(&art->rules, pixel) ? 0 : UINT8_MAX;
    return pixel;
}

static void warn_of_idle_keys(Task *task, const Art *art)
{
    const ArtRules *rules = &art->rules;
    if (rules->round && !art->indexed)
        task_warn(task, art->path, "`round` acts on an indexed file's palette, and this has none");
    if (rules->lz && rules->packed)
        task_warn(task, art->path, "`lz` has no effect: packed tiles are never compressed");
    if (!rules->has_key)
        return;
    for (size_t i = 0; i < art->source.count * cell_pixels(rules->shape); i++) {
        Rgba pixel = source_pixel(art, art->source.cells, i);
        pixel.a = UINT8_MAX;
        if (is_clear(rules, pixel))
            return;
    }
    task_warn(task, art->path, "no pixel has the `transparent` colour %s; the top left one is %s",
              rgba_text(&task->arena, rules->key),
              rgba_text(&task->arena, source_pixel(art, art->source.cells, 0)));
}

bool art_from_picture(Task *task, const Picture *picture, const ArtRules *rules, Art *art)
{
    *art = (Art){.path = picture->path,
                 .rules = *rules,
                 .width = picture->width,
                 .height = picture->height,
                 .indexed = picture->indices && !rules->opaque};
    if (!check_size(task, art))
        return false;
    if (art->indexed) {
        art->source = grid_cut(&task->arena, picture->indices, 1, art->width, art->height,
                               rules->shape, take_palette(art, picture));
    } else {
        if (rules->sprites && !rules->has_key && !check_sheet_transparency(task, art, picture))
            return false;
        art->source = grid_cut(&task->arena, picture_colors(&task->arena, picture), sizeof(Rgba),
                               art->width, art->height, rules->shape, 0);
    }
    warn_of_idle_keys(task, art);
    return true;
}

bool art_read(Task *task, const char *path, const ArtRules *rules, Art *art)
{
    Picture picture;
    return picture_read(task, path, &picture) && art_from_picture(task, &picture, rules, art);
}

static Color *convert_pixels(Arena *arena, const Art *art)
{
    size_t count = art->source.count * cell_pixels(art->rules.shape);
    Color *colors = ARENA_RAW(arena, Color, count);
    if (art->indexed) {
        for (size_t i = 0; i < count; i++) {
            uint8_t index = art->source.cells[i];
            colors[i] = art->file_palette[index].a ? art->entries[index] : COLOR_CLEAR;
        }
    } else {
        const Rgba *pixels = (const Rgba *)art->source.cells;
        for (size_t i = 0; i < count; i++)
            colors[i] = is_clear(&art->rules, pixels[i]) ? COLOR_CLEAR : color_from_rgba(pixels[i]);
    }
    return colors;
}

void art_list_colors(Arena *arena, Art *art)
{
    if (art->colors)
        return;
    size_t pixels = cell_pixels(art->rules.shape);
    art->colors = convert_pixels(arena, art);
    art->sets = ARENA_RAW(arena, ColorSet, art->source.count);
    /* One more, because a colour is written before we know that it is new. */
    Color *list = ARENA_RAW(arena, Color, art->source.count * pixels + 1);
    bool *seen = ARENA_NEW(arena, bool, COLOR_CLEAR + 1);
    seen[COLOR_CLEAR] = true;
    unsigned all_bits = 0;
    for (size_t cell = 0; cell < art->source.count; cell++) {
        const Color *colors = art->colors + cell * pixels;
        size_t count = 0;
        for (size_t i = 0; i < pixels; i++) {
            Color color = colors[i];
            all_bits |= color;
            list[count] = color;
            count += !seen[color];
            seen[color] = true;
        }
        art->sets[cell] = (ColorSet){list, (uint16_t)count};
        while (count--)
            seen[*list++] = false;
    }
    art->opaque = !(all_bits & COLOR_CLEAR);
}

const Rgba *art_pixels(Arena *arena, const Art *art, const Grid *source)
{
    size_t count = grid_places(source) * cell_pixels(source->shape);
    uint8_t *joined = grid_join(arena, source);
    Rgba *pixels = art->indexed ? ARENA_RAW(arena, Rgba, count) : (Rgba *)joined;
    for (size_t i = 0; i < count; i++)
        pixels[i] = art_source_pixel(art, joined, i);
    return pixels;
}

void art_set_lossy(Arena *arena, Art *art, const uint8_t *indices, uint64_t squared_error,
                   size_t pixel_count)
{
    CellShape shape = art->rules.shape;
    art->indices = grid_cut(arena, indices, 1, art->source.columns * shape.width,
                            art->source.rows * shape.height, shape, 0);
    art->lossy = true;
    art->psnr = dither_psnr(squared_error, pixel_count);
}

bool art_may_use_backdrop(const Art *art)
{
    return art->opaque && !art->rules.no_backdrop;
}

unsigned art_most_banks(const Art *art)
{
    return MIN(art->rules.palettes, PALETTE_BANKS - art->rules.palette_entry);
}

const char *art_mark(Task *task, const Art *art, const Grid *grid, const bool *faulty,
                     const char **others)
{
    size_t first = task->marks.count;
    for (size_t place = 0; place < grid_places(grid); place++)
        if (faulty[grid->numbers[place]])
            task_mark(task, grid_region(grid, place));
    size_t more = task->marks.count - first - 1;
    *others = more ? text_printf(&task->arena, " (and %zu more)", more) : "";
    return text_printf(&task->arena, "the %s at %u,%u", art->rules.sprites ? "block" : "tile",
                       task->marks.items[first].x, task->marks.items[first].y);
}
