/* [wave]: a layer's scroll on each line follows a sine, with a table for each frame. */
#include "kinds/effects/effect.h"
#include "snes/mode7.h"

#include <math.h>

enum { AMPLITUDE, PERIOD, FRAMES, LAYER, AXIS, TOP, BOTTOM };
enum { AXIS_X, AXIS_Y };

static const Key KEYS[] = {
    [AMPLITUDE] = {"amplitude", KEY_INT, "Pixels to each side", .fallback = 4, .min = 1,
                   .max = 255},
    [PERIOD] = {"period", KEY_INT, "Lines from one crest to the next", .fallback = 32, .min = 2,
                .max = 1024},
    [FRAMES] = {"frames", KEY_INT, "Tables, which move the wave up by one period in all",
                .fallback = 1, .min = 1, .max = 256},
    [LAYER] = {"layer", KEY_INT, "The background that waves", .fallback = 1, .min = 1,
               .max = LAYER_COUNT},
    [AXIS] = {"axis", KEY_WORD, "The way that the lines are pushed",
              .words = (const char *const[]){"x", "y", NULL}},
    [TOP] = {"top", KEY_INT, "The first line that waves", .max = SCREEN_HEIGHT - 1},
    [BOTTOM] = {"bottom", KEY_INT, "The last line that waves", .fallback = SCREEN_HEIGHT - 1,
                .max = SCREEN_HEIGHT - 1},
};

static bool plan_wave(Task *task, const Asset *asset, Plan *plan)
{
    const Value *values = asset->settings.values;
    if (values[TOP].number > values[BOTTOM].number)
        return task_refuse_line(task, asset_settings_place(asset), values[TOP].line,
                                "top (%d) is below bottom (%d); lines count down from 0",
                                values[TOP].number, values[BOTTOM].number);
    effect_plan(task, plan);
    return true;
}

static Bytes frame_table(Arena *arena, const Value *values, unsigned frame)
{
    unsigned period = (unsigned)values[PERIOD].number, frames = (unsigned)values[FRAMES].number;
    Buffer scrolls = {.arena = arena};
    for (int32_t line = 0; line < SCREEN_HEIGHT; line++) {
        long scroll = values[AXIS].number == AXIS_Y ? SCROLL_TO_TOP : 0;
        if (line >= values[TOP].number && line <= values[BOTTOM].number) {
            unsigned step = (unsigned)(line - values[TOP].number) * frames + frame * period;
            scroll += lround(values[AMPLITUDE].number * mode7_sine(step, period * frames));
        }
        buffer_add_word(&scrolls, (uint16_t)scroll);
    }
    return hdma_table(arena, HDMA_ONE_REGISTER_TWICE, scrolls.data, SCREEN_HEIGHT);
}

static bool convert_wave(Task *task, const Asset *asset, Product *product)
{
    const Value *values = asset->settings.values;
    unsigned frames = (unsigned)values[FRAMES].number;
    Bytes *tables = ARENA_NEW(&task->arena, Bytes, frames);
    for (unsigned frame = 0; frame < frames; frame++)
        tables[frame] = frame_table(&task->arena, values, frame);
    uint32_t stride;
    Bytes all = effect_join_tables(&task->arena, tables, frames, &stride);

    unsigned address =
        (unsigned)(PPU_BG1HOFS + 2 * (values[LAYER].number - 1) + values[AXIS].number);
    effect_add_table(product, all, stride, HDMA_ONE_REGISTER_TWICE, address,
                     "an HDMA table per frame: the scroll of each line");
    product_add_constant(product, "FRAMES", (int32_t)frames, "tables in one cycle");
    product_add_constant(product, "STRIDE", (int32_t)stride, "bytes from one table to the next");
    stats_int(&product->stats, "frames", frames);
    stats_int(&product->stats, "stride", stride);
    product->summary = text_printf(&task->arena, "%u x %u bytes for %s", frames, stride,
                                   video_register_name(address));
    return true;
}

const Kind KIND_WAVE = {
    .tool = "image",
    .table = {.name = "wave", .keys = KEYS, .key_count = COUNT_OF(KEYS)},
    .summary = "HDMA tables that make a background wave",
    .scene_list = "effect",
    .plan = plan_wave,
    .convert = convert_wave,
};
