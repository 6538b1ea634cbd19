#include "graphics/gfx.h"

static bool is_clear(const GfxRules *rules, Rgba pixel)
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
static uint8_t take_palette(Gfx *gfx, const Picture *picture)
{
    convert_entries(picture->palette, gfx->rules.round, gfx->entries);
    memcpy(gfx->file_palette, picture->palette, sizeof gfx->file_palette);
    gfx->clear_by_convention = true;
    uint8_t clear = 0;
    for (unsigned i = picture->palette_size; i-- > 0;)
        if (is_clear(&gfx->rules, picture->palette[i])) {
            gfx->file_palette[i].a = 0;
            gfx->clear_by_convention = false;
            clear = (uint8_t)i;
        }
    gfx->file_palette[clear].a = 0;
    return clear;
}

static bool check_size(Task *task, const Gfx *gfx)
{
    const GfxRules *rules = &gfx->rules;
    CellShape step = rules->grid ? (CellShape){rules->grid, rules->grid} : rules->shape;
    uint32_t over_x = gfx->width % step.width, over_y = gfx->height % step.height;
    if (!over_x && !over_y)
        return true;
    if (over_x)
        task_mark(task, (Region){gfx->width - over_x, 0, over_x, gfx->height});
    if (over_y)
        task_mark(task, (Region){0, gfx->height - over_y, gfx->width, over_y});
    return task_refuse(task, gfx->path,
                       "is %ux%u pixels, which is off the grid of %ux%u tiles; crop it, or extend "
                       "the canvas to %ux%u",
                       gfx->width, gfx->height, step.width, step.height,
                       gfx->width + (step.width - over_x) % step.width,
                       gfx->height + (step.height - over_y) % step.height);
}

/* A sheet with nothing transparent nearly always has a key colour that we were not told of. */
static bool check_sheet_transparency(Task *task, const Gfx *gfx, const Picture *picture)
{
    if (picture_has_holes(picture))
        return true;
    return task_refuse(task, gfx->path,
                       "has no transparent pixel, so the sprites would be solid boxes; if the top "
                       "left colour is the background, set `transparent = \"%s\"`, or else save "
                       "the sheet with transparency",
                       rgba_text(&task->arena, picture->pixels[0]));
}

static Rgba source_pixel(const Gfx *gfx, const uint8_t *pixels, size_t i)
{
    return gfx->indexed ? gfx->file_palette[pixels[i]] : ((const Rgba *)pixels)[i];
}

Rgba gfx_source_pixel(const Gfx *gfx, const uint8_t *pixels, size_t i)
{
    Rgba pixel = source_pixel(gfx, pixels, i);
    pixel.a = is_clear(&gfx->rules, pixel) ? 0 : UINT8_MAX;
    return pixel;
}

static void warn_of_idle_keys(Task *task, const Gfx *gfx)
{
    const GfxRules *rules = &gfx->rules;
    if (rules->round && !gfx->indexed)
        task_warn(task, gfx->path, "`round` acts on an indexed file's palette, and this has none");
    if (rules->lz && rules->packed)
        task_warn(task, gfx->path, "`lz` has no effect: packed tiles are never compressed");
    if (!rules->has_key)
        return;
    for (size_t i = 0; i < gfx->source.count * cell_pixels(rules->shape); i++) {
        Rgba pixel = source_pixel(gfx, gfx->source.cells, i);
        pixel.a = UINT8_MAX;
        if (is_clear(rules, pixel))
            return;
    }
    task_warn(task, gfx->path, "no pixel has the `transparent` colour %s; the top left one is %s",
              rgba_text(&task->arena, rules->key),
              rgba_text(&task->arena, source_pixel(gfx, gfx->source.cells, 0)));
}

bool gfx_from_picture(Task *task, const Picture *picture, const GfxRules *rules, Gfx *gfx)
{
    *gfx = (Gfx){.path = picture->path,
                 .rules = *rules,
                 .width = picture->width,
                 .height = picture->height,
                 .indexed = picture->indices && !rules->opaque};
    if (!check_size(task, gfx))
        return false;
    if (gfx->indexed) {
        gfx->source = grid_cut(&task->arena, picture->indices, 1, gfx->width, gfx->height,
                               rules->shape, take_palette(gfx, picture));
    } else {
        if (rules->sprites && !rules->has_key && !check_sheet_transparency(task, gfx, picture))
            return false;
        gfx->source = grid_cut(&task->arena, picture_colors(&task->arena, picture), sizeof(Rgba),
                               gfx->width, gfx->height, rules->shape, 0);
    }
    warn_of_idle_keys(task, gfx);
    return true;
}

bool gfx_read(Task *task, const char *path, const GfxRules *rules, Gfx *gfx)
{
    Picture picture;
    return picture_read_layers(task, path, rules->layers, rules->layer_count, &picture) &&
           gfx_from_picture(task, &picture, rules, gfx);
}

static Color *convert_pixels(Arena *arena, const Gfx *gfx)
{
    size_t count = gfx->source.count * cell_pixels(gfx->rules.shape);
    Color *colors = ARENA_RAW(arena, Color, count);
    if (gfx->indexed) {
        for (size_t i = 0; i < count; i++) {
            uint8_t index = gfx->source.cells[i];
            colors[i] = gfx->file_palette[index].a ? gfx->entries[index] : COLOR_CLEAR;
        }
    } else {
        const Rgba *pixels = (const Rgba *)gfx->source.cells;
        for (size_t i = 0; i < count; i++)
            colors[i] = is_clear(&gfx->rules, pixels[i]) ? COLOR_CLEAR : color_from_rgba(pixels[i]);
    }
    return colors;
}

void gfx_list_colors(Arena *arena, Gfx *gfx)
{
    if (gfx->colors)
        return;
    size_t pixels = cell_pixels(gfx->rules.shape);
    gfx->colors = convert_pixels(arena, gfx);
    gfx->sets = ARENA_RAW(arena, ColorSet, gfx->source.count);
    /* One more, because a colour is written before we know that it is new. */
    Color *list = ARENA_RAW(arena, Color, gfx->source.count * pixels + 1);
    bool *seen = ARENA_NEW(arena, bool, COLOR_CLEAR + 1);
    seen[COLOR_CLEAR] = true;
    unsigned all_bits = 0;
    for (size_t cell = 0; cell < gfx->source.count; cell++) {
        const Color *colors = gfx->colors + cell * pixels;
        size_t count = 0;
        for (size_t i = 0; i < pixels; i++) {
            Color color = colors[i];
            all_bits |= color;
            list[count] = color;
            count += !seen[color];
            seen[color] = true;
        }
        gfx->sets[cell] = (ColorSet){list, (uint16_t)count};
        while (count--)
            seen[*list++] = false;
    }
    gfx->opaque = !(all_bits & COLOR_CLEAR);
}

const Rgba *gfx_pixels(Arena *arena, const Gfx *gfx, const Grid *source)
{
    size_t count = grid_places(source) * cell_pixels(source->shape);
    uint8_t *joined = grid_join(arena, source);
    Rgba *pixels = gfx->indexed ? ARENA_RAW(arena, Rgba, count) : (Rgba *)joined;
    for (size_t i = 0; i < count; i++)
        pixels[i] = gfx_source_pixel(gfx, joined, i);
    return pixels;
}

void gfx_set_lossy(Arena *arena, Gfx *gfx, const uint8_t *indices, uint64_t squared_error,
                   size_t pixel_count)
{
    CellShape shape = gfx->rules.shape;
    gfx->indices = grid_cut(arena, indices, 1, gfx->source.columns * shape.width,
                            gfx->source.rows * shape.height, shape, 0);
    gfx->lossy = true;
    gfx->psnr = dither_psnr(squared_error, pixel_count);
}

bool gfx_may_use_backdrop(const Gfx *gfx)
{
    return gfx->opaque && !gfx->rules.no_backdrop;
}

unsigned gfx_most_banks(const Gfx *gfx)
{
    return MIN(gfx->rules.palettes, PALETTE_BANKS - gfx->rules.palette_entry);
}

const char *gfx_mark(Task *task, const Gfx *gfx, const Grid *grid, const bool *faulty,
                     const char **others)
{
    size_t first = task->marks.count;
    for (size_t place = 0; place < grid_places(grid); place++)
        if (faulty[grid->numbers[place]])
            task_mark(task, grid_region(grid, place));
    size_t more = task->marks.count - first - 1;
    *others = more ? text_printf(&task->arena, " (and %zu more)", more) : "";
    return text_printf(&task->arena, "the %s at %u,%u", gfx->rules.sprites ? "block" : "tile",
                       task->marks.items[first].x, task->marks.items[first].y);
}
