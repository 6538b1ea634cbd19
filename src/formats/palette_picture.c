/* Palettes that are pictures. Swatches are found from the runs of equal columns and of equal rows,
 * so they may have any size, be scaled unevenly, and have lines between them. */
#include "formats/palette_forms.h"
#include "snes/tally.h"

/* Swatches, a line between each two, and a margin. */
enum { MOST_RUNS = 2 * CGRAM_COLORS + 1 };

/* The columns of a picture, or its rows. */
typedef struct {
    const Picture *picture;
    size_t lines, length;   /* how many there are, and the pixels in each */
    size_t line_step, step; /* from one line to the next, and along one */
    uint32_t starts[MOST_RUNS], sizes[MOST_RUNS];
    size_t run_count;
    uint32_t swatches[CGRAM_COLORS]; /* a line through each */
    size_t swatch_count;
} Axis;

static bool is_clear(Rgba pixel)
{
    return pixel.a < ALPHA_OPAQUE_FROM;
}

static bool same_color(Rgba a, Rgba b)
{
    return is_clear(a) || is_clear(b) ? is_clear(a) == is_clear(b)
                                      : a.r == b.r && a.g == b.g && a.b == b.b;
}

static Rgba pixel_of(const Axis *axis, size_t line, size_t along)
{
    return picture_pixel(axis->picture, line * axis->line_step + along * axis->step);
}

static bool find_runs(Axis *axis)
{
    for (size_t line = 0; line < axis->lines; line++) {
        bool same = line > 0;
        for (size_t i = 0; same && i < axis->length; i++)
            same = same_color(pixel_of(axis, line, i), pixel_of(axis, line - 1, i));
        if (!same && axis->run_count == MOST_RUNS)
            return false;
        if (!same)
            axis->starts[axis->run_count++] = (uint32_t)line;
        axis->sizes[axis->run_count - 1]++;
    }
    return true;
}

static bool run_is_all(const Axis *axis, size_t run, Rgba color)
{
    for (size_t i = 0; i < axis->length; i++)
        if (!same_color(pixel_of(axis, axis->starts[run], i), color))
            return false;
    return true;
}

/* Whether every other run is all one colour, and most of those are thinner than a swatch. */
static bool find_gap_color(const Axis *axis, Rgba *color)
{
    for (size_t first = 0; first < 2 && first + 3 < axis->run_count; first++) {
        *color = pixel_of(axis, axis->starts[first], 0);
        size_t run = first, thin = 0;
        for (; run < axis->run_count && run_is_all(axis, run, *color); run += 2)
            thin += axis->sizes[run] < axis->sizes[run ? run - 1 : 1];
        if (run >= axis->run_count && 4 * thin >= axis->run_count - 1)
            return true;
    }
    return false;
}

/* A swatch of the gap's own colour merges with the gaps beside it, into a run that is wider than a
 * swatch. That one is kept, and the gaps are dropped. */
static void drop_gaps(Axis *axis, Rgba gap)
{
    uint32_t swatch = UINT32_MAX, between = UINT32_MAX;
    for (size_t run = 0; run < axis->run_count; run++)
        if (!run_is_all(axis, run, gap))
            swatch = MIN(swatch, axis->sizes[run]);
        else if (run > 0 && run + 1 < axis->run_count)
            between = MIN(between, axis->sizes[run]);
    uint64_t pitch = MAX((uint64_t)swatch + (between < swatch ? between : 0), 1);
    size_t kept = 0;
    for (size_t run = 0; run < axis->run_count; run++) {
        uint32_t size = axis->sizes[run];
        if (run_is_all(axis, run, gap))
            size = (uint32_t)(size / pitch) * swatch;
        axis->starts[kept] = axis->starts[run];
        axis->sizes[kept] = size;
        kept += size > 0;
    }
    axis->run_count = kept;
}

/* The narrowest run, if all are its multiples but for rounding; else their common divisor. */
static uint32_t swatch_size(const Axis *axis)
{
    enum { LEAST_ROUNDED = 4 };
    uint32_t narrowest = UINT32_MAX, divisor = 0;
    for (size_t run = 0; run < axis->run_count; run++) {
        narrowest = MIN(narrowest, axis->sizes[run]);
        for (uint32_t other = axis->sizes[run]; other;) {
            uint32_t rest = divisor % other;
            divisor = other;
            other = rest;
        }
    }
    bool rounded = narrowest >= LEAST_ROUNDED;
    for (size_t run = 0; rounded && run < axis->run_count; run++)
        rounded = axis->sizes[run] % narrowest <= axis->sizes[run] / narrowest;
    return rounded ? narrowest : divisor;
}

static bool find_swatches(Axis *axis)
{
    uint32_t size = swatch_size(axis);
    for (size_t run = 0; size && run < axis->run_count; run++)
        for (uint32_t i = 0; i < axis->sizes[run] / size; i++) {
            if (axis->swatch_count == CGRAM_COLORS)
                return false;
            axis->swatches[axis->swatch_count++] = axis->starts[run];
        }
    return true;
}

/* Gives the place of a pixel in each swatch, in reading order; or none if there are too many. */
static size_t list_swatches(const Picture *picture, size_t *places)
{
    Axis columns = {picture, picture->width, picture->height, 1, .step = picture->width};
    Axis rows = {picture, picture->height, picture->width, picture->width, .step = 1};
    if (!find_runs(&columns) || !find_runs(&rows))
        return 0;
    Rgba gap;
    if (find_gap_color(&columns, &gap) || find_gap_color(&rows, &gap)) {
        drop_gaps(&columns, gap);
        drop_gaps(&rows, gap);
    }
    if (!find_swatches(&columns) || !find_swatches(&rows) ||
        columns.swatch_count * rows.swatch_count > CGRAM_COLORS)
        return 0;
    size_t count = 0;
    for (size_t y = 0; y < rows.swatch_count; y++)
        for (size_t x = 0; x < columns.swatch_count; x++)
            places[count++] = (size_t)rows.swatches[y] * picture->width + columns.swatches[x];
    while (count && is_clear(picture_pixel(picture, places[count - 1])))
        count--;
    return count;
}

/* Optimisers save swatches as an indexed file, in an order of their own and without repeats. Such
 * a file shows all of its entries, and few of them twice, as a small drawing does not. */
static bool shows_whole_palette(const Picture *picture, const size_t *places, size_t count)
{
    enum { MOST_REPEATS = 4 };
    bool shown[CGRAM_COLORS] = {false};
    size_t distinct = 0;
    for (size_t at = 0; at < (size_t)picture->width * picture->height; at++) {
        distinct += !shown[picture->indices[at]];
        shown[picture->indices[at]] = true;
    }
    for (unsigned index = 0; index < picture->palette_size; index++)
        if (!shown[index] && (index < distinct || color_from_rgba(picture->palette[index])))
            return false;
    bool in_order = true;
    for (size_t i = 0; i < count; i++)
        in_order &= picture->indices[places[i]] == i;
    return !in_order && count + 1 >= distinct && count < MOST_REPEATS * distinct;
}

static bool list_colors(PaletteFile *palette, const Picture *picture)
{
    palette->count = picture_has_holes(picture);
    ColorTally tally = {0};
    for (size_t at = 0; at < (size_t)picture->width * picture->height; at++) {
        Rgba pixel = picture->pixels[at];
        if (!is_clear(pixel) && tally_add(&tally, color_from_rgba(pixel)) &&
            !palette_add(palette, pixel))
            return false;
    }
    return true;
}

bool palette_from_picture(PaletteFile *palette, const Picture *picture)
{
    size_t places[CGRAM_COLORS], count = list_swatches(picture, places);
    if (picture->indices && !(count && shows_whole_palette(picture, places, count))) {
        for (unsigned index = 0; index < picture->palette_size; index++)
            palette_add(palette, picture->palette[index]);
        return true;
    }
    for (size_t i = 0; i < count; i++)
        palette_add(palette, picture_pixel(picture, places[i]));
    return count || list_colors(palette, picture);
}
