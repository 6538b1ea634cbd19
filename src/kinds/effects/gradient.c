/* [gradient]: a backdrop that changes colour down the screen. */
#include "formats/picture.h"
#include "kinds/effects/effect.h"
#include "snes/color.h"

enum { COLORS, STOPS, LINES, ENTRY };

static const Key KEYS[] = {
    [COLORS] = {"colors", KEY_COLORS, "Colours to blend from the top down, in place of a picture",
                .optional = true},
    [STOPS] = {"stops", KEY_INTS, "The line of each colour; evenly spread if not given",
               .max = SCREEN_HEIGHT - 1, .optional = true},
    [LINES] = {"lines", KEY_INT, "Lines that it is spread over; the last colour stays below them",
               .fallback = SCREEN_HEIGHT, .min = 1, .max = SCREEN_HEIGHT},
    [ENTRY] = {"entry", KEY_INT, "The CGRAM colour that changes; 0 is the backdrop",
               .max = CGRAM_COLORS - 1},
};

static bool has_picture(const Asset *asset)
{
    return !text_ends_with(asset->path, ".toml");
}

static bool check_stops(Task *task, const char *place, const Value *values)
{
    const Value *stops = &values[STOPS];
    if (stops->count != values[COLORS].count)
        return task_refuse_line(task, place, stops->line,
                                "there are %u stops for %u colors; give one line for each colour",
                                stops->count, values[COLORS].count);
    for (size_t i = 0; i < stops->count; i++) {
        if (i && stops->numbers[i] <= stops->numbers[i - 1])
            return task_refuse_line(task, place, stops->line,
                                    "stop %d follows stop %d; list the lines from the top down",
                                    stops->numbers[i], stops->numbers[i - 1]);
        if (stops->numbers[i] >= values[LINES].number)
            return task_refuse_line(task, place, stops->line,
                                    "stop %d is below the last line, %d; raise lines",
                                    stops->numbers[i], values[LINES].number - 1);
    }
    return true;
}

static bool plan_gradient(Task *task, const Asset *asset, Plan *plan)
{
    const Value *values = asset->settings.values;
    const char *place = asset_settings_place(asset);
    if (has_picture(asset) && (values[COLORS].given || values[STOPS].given))
        return task_refuse_line(task, place, MAX(values[COLORS].line, values[STOPS].line),
                                "the colours come from %s; remove colors and stops, or give the "
                                "settings file a name of its own",
                                asset->path);
    if (!has_picture(asset) && !values[COLORS].count)
        return task_refuse_line(task, place, values[COLORS].line,
                                "a gradient needs colours; add colors = [\"#102060\", "
                                "\"#f0a070\"], or name this file after a picture (sky.png.toml)");
    if (!values[STOPS].given && values[COLORS].count > (uint32_t)values[LINES].number)
        return task_refuse_line(task, place, values[COLORS].line,
                                "there are %u colors for %d lines; give at most one a line",
                                values[COLORS].count, values[LINES].number);
    effect_plan(task, plan);
    plan->sets_colors = true;
    plan->names_colors = asset->settings.values[ENTRY].number != 0;
    return !values[STOPS].given || check_stops(task, place, values);
}

/* Among 15-bit colours, so that the steps are even and both ends are exact. */
static Color blend(Color from, Color to, unsigned step, unsigned steps)
{
    unsigned result = 0;
    for (unsigned shift = 0; shift < 15; shift += 5) {
        unsigned sum =
            ((unsigned)from >> shift & 31U) * (steps - step) + ((unsigned)to >> shift & 31U) * step;
        result |= (sum + steps / 2) / steps << shift;
    }
    return (Color)result;
}

static unsigned stop_line(const Value *values, unsigned stop)
{
    if (values[STOPS].given)
        return (unsigned)values[STOPS].numbers[stop];
    return stop ? stop * (unsigned)(values[LINES].number - 1) / (values[COLORS].count - 1) : 0;
}

static void blend_colors(const Value *values, unsigned lines, Color *colors)
{
    const int32_t *listed = values[COLORS].numbers;
    unsigned next = 0, count = values[COLORS].count;
    for (unsigned line = 0; line < lines; line++) {
        while (next < count && stop_line(values, next) <= line)
            next++;
        if (next == 0 || next == count) {
            colors[line] = color_from_hex(listed[next ? count - 1 : 0]);
            continue;
        }
        unsigned top = stop_line(values, next - 1);
        colors[line] = blend(color_from_hex(listed[next - 1]), color_from_hex(listed[next]),
                             line - top, stop_line(values, next) - top);
    }
}

static bool check_strip(Task *task, const Picture *picture, const Rgba *pixels, size_t row_length)
{
    for (size_t i = 0; i < (size_t)picture->width * picture->height; i++) {
        Region pixel = {(uint32_t)(i % picture->width), (uint32_t)(i / picture->width), 1, 1};
        bool clear = pixels[i].a < ALPHA_OPAQUE_FROM;
        if (!clear && color_from_rgba(pixels[i]) == color_from_rgba(pixels[i - i % row_length]))
            continue;
        task_mark(task, pixel);
        return task_refuse(task, picture->path, "pixel (%u, %u) %s", pixel.x, pixel.y,
                           clear ? "is transparent, which the backdrop cannot be; fill it"
                                 : "differs from the first of its row, but a line has one colour; "
                                   "turn dithering off, or crop the picture to one column");
    }
    return true;
}

static bool read_strip(Task *task, const char *path, unsigned lines, Color *colors)
{
    Picture picture;
    if (!picture_read(task, path, &picture))
        return false;
    const Rgba *pixels = picture_colors(&task->arena, &picture);
    /* A single row can only be meant from left to right. */
    size_t length = picture.height > 1 ? picture.height : picture.width;
    size_t row_length = picture.height > 1 ? picture.width : 1;
    if (!check_strip(task, &picture, pixels, row_length))
        return false;
    for (size_t line = 0; line < lines; line++)
        colors[line] = color_from_rgba(pixels[(2 * line + 1) * length / (2 * lines) * row_length]);
    return true;
}

static bool convert_gradient(Task *task, const Asset *asset, Product *product)
{
    const Value *values = asset->settings.values;
    unsigned lines = (unsigned)values[LINES].number, bands = 0;
    Color colors[SCREEN_HEIGHT] = {0};
    if (!has_picture(asset))
        blend_colors(values, lines, colors);
    else if (!read_strip(task, asset->path, lines, colors))
        return false;

    /* No mode writes one register once and the next twice, so CGADD is written twice too. */
    Buffer sent = {.arena = &task->arena};
    for (unsigned line = 0; line < lines; line++) {
        buffer_add_byte(&sent, (uint8_t)values[ENTRY].number);
        buffer_add_byte(&sent, (uint8_t)values[ENTRY].number);
        buffer_add_word(&sent, colors[line]);
        bands += line == 0 || colors[line] != colors[line - 1];
    }
    Bytes table = hdma_table(&task->arena, HDMA_TWO_REGISTERS_TWICE, sent.data, lines);
    effect_add_table(product, table, 0, HDMA_TWO_REGISTERS_TWICE, PPU_CGADD,
                     "HDMA table: a colour for each line");
    stats_int(&product->stats, "bands", bands);
    product->summary = text_printf(&task->arena, "%u bands in %zu bytes", bands, table.size);
    return true;
}

const Kind KIND_GRADIENT = {
    .tool = "image",
    .table = {.name = "gradient", .keys = KEYS, .key_count = COUNT_OF(KEYS)},
    .summary = "An HDMA table for a backdrop gradient, from a picture strip or a list of colours",
    .source = "[PICTURE]",
    .json_list = "gradients",
    .scene_list = "effect",
    .plan = plan_gradient,
    .convert = convert_gradient,
};
