/* [window]: the edges of the console's windows on each line, from a mask picture. */
#include "formats/picture.h"
#include "kinds/effects/effect.h"

enum { WINDOWS, INVERT };

static const Key KEYS[] = {
    [WINDOWS] = {"windows", KEY_INT, "Windows to drive: the most spans that a line may have",
                 .fallback = WINDOW_COUNT, .min = 1, .max = WINDOW_COUNT},
    [INVERT] = {"invert", KEY_FLAG, "The dark or transparent pixels are the inside"},
};

static bool plan_window(Task *task, const Asset *asset, Plan *plan)
{
    (void)asset;
    effect_plan(task, plan);
    return true;
}

/* A shape on nothing is inside, whatever its colour. With no transparency, light is inside. */
static const bool *read_mask(Arena *arena, const Picture *picture, bool invert)
{
    enum { LIGHT_FROM = 3 * 128 };
    const Rgba *pixels = picture_colors(arena, picture);
    size_t count = (size_t)picture->width * picture->height;
    bool cut_out = picture_has_holes(picture);
    bool *inside = ARENA_RAW(arena, bool, count);
    for (size_t i = 0; i < count; i++)
        inside[i] = invert != (cut_out ? pixels[i].a >= ALPHA_OPAQUE_FROM
                                       : pixels[i].r + pixels[i].g + pixels[i].b >= LIGHT_FROM);
    return inside;
}

/* Sets the edges of the first `windows` spans, and returns how many spans there are. */
static unsigned find_spans(const bool *inside, unsigned width, unsigned windows, uint8_t *edges)
{
    unsigned spans = 0;
    for (unsigned x = 0; x < width; x++) {
        if (!inside[x])
            continue;
        bool starts = x == 0 || !inside[x - 1];
        spans += starts;
        if (spans > windows)
            continue;
        if (starts)
            edges[2 * spans - 2] = (uint8_t)x;
        edges[2 * spans - 1] = (uint8_t)x;
    }
    return spans;
}

static bool find_edges(Task *task, const Picture *picture, const bool *inside, unsigned windows,
                       uint8_t *edges)
{
    unsigned faults = 0, first_fault = 0, first_spans = 0;
    for (unsigned y = 0; y < picture->height; y++) {
        unsigned spans = find_spans(inside + y * picture->width, picture->width, windows,
                                    edges + y * 2 * windows);
        if (spans <= windows)
            continue;
        task_mark(task, (Region){0, y, picture->width, 1});
        if (faults++ == 0) {
            first_fault = y;
            first_spans = spans;
        }
    }
    return !faults ||
           task_refuse(task, picture->path,
                       "row %u has %u separate spans inside the mask, and a row may have %u (rows "
                       "with too many: %u); %s",
                       first_fault, first_spans, windows, faults,
                       windows < WINDOW_COUNT
                           ? "set windows = 2, or join the shapes"
                           : "join the shapes, or set invert = true if the other part is meant");
}

static bool convert_window(Task *task, const Asset *asset, Product *product)
{
    const Value *values = asset->settings.values;
    unsigned windows = (unsigned)values[WINDOWS].number;
    Picture picture;
    if (!picture_read(task, asset->path, &picture))
        return false;
    if (picture.width > SCREEN_WIDTH || picture.height > SCREEN_HEIGHT)
        return task_refuse(task, asset->path,
                           "the mask is %ux%u, larger than the screen; crop it to %dx%d",
                           picture.width, picture.height, SCREEN_WIDTH, SCREEN_HEIGHT);

    /* A window whose left edge is past its right is empty. */
    uint8_t edges[TABLE_VALUES_SIZE];
    for (size_t i = 0; i < sizeof edges; i++)
        edges[i] = i % 2 ? 0 : SCREEN_WIDTH - 1;
    const bool *inside = read_mask(&task->arena, &picture, values[INVERT].number);
    if (!find_edges(task, &picture, inside, windows, edges))
        return false;

    HdmaMode mode = windows == 1 ? HDMA_TWO_REGISTERS : HDMA_FOUR_REGISTERS;
    Bytes table = hdma_table(&task->arena, mode, edges, SCREEN_HEIGHT);
    effect_add_table(product, table, 0, mode, PPU_WH0, "HDMA table: window edges for each line");
    stats_int(&product->stats, "windows", windows);
    product->summary = text_printf(&task->arena, "window edges in %zu bytes", table.size);
    return true;
}

const Kind KIND_WINDOW = {
    .tool = "image",
    .table = {.name = "window", .keys = KEYS, .key_count = COUNT_OF(KEYS)},
    .summary = "An HDMA table that gives the windows the shape of a mask",
    .source = "PICTURE",
    .json_list = "masks",
    .scene_list = "effect",
    .plan = plan_window,
    .convert = convert_window,
};
