#include "quantize/dither/dither_kernel.h"

#include "quantize/lanes.h"

enum { PATTERN_SIDE = 4, PATTERN_PICKS = 8 };

/* Bayer's matrix, halved. */
static const uint8_t PATTERN[PATTERN_SIDE][PATTERN_SIDE] = {
    {0, 4, 1, 5}, {6, 2, 7, 3}, {1, 5, 0, 4}, {7, 3, 6, 2}};

typedef struct {
    int32_t r, g, b;
} Rgb;

static inline Rgb rgb_of(Rgba pixel)
{
    return (Rgb){pixel.r, pixel.g, pixel.b};
}

static inline Rgb rgb_less(Rgb a, Rgb b)
{
    return (Rgb){a.r - b.r, a.g - b.g, a.b - b.b};
}

static inline Rgb shown(const Choices *choices, unsigned entry)
{
    return rgb_of(color_to_rgba(choices->source.entries[entry]));
}

static inline uint32_t distance(Rgb a, Rgb b)
{
    Rgb way = rgb_less(a, b);
    return (uint32_t)(way.r * way.r + way.g * way.g + way.b * way.b);
}

/* No mix of the entries reaches outside their box, so error that leads there would only pile up,
 * and spill into the next cell. */
static inline Rgb within_reach(const Choices *choices, Rgb color)
{
    return (Rgb){MAX(choices->low[0], MIN(color.r, choices->high[0])),
                 MAX(choices->low[1], MIN(color.g, choices->high[1])),
                 MAX(choices->low[2], MIN(color.b, choices->high[2]))};
}

static inline unsigned nearest(const Choices *choices, Rgb color)
{
    Lanes red_green =
        lanes_of(pair_of((color.r - MIDDLE) * PLACE_UNIT, (color.g - MIDDLE) * PLACE_UNIT));
    Lanes blue = lanes_of(pair_of((color.b - MIDDLE) * PLACE_UNIT, 0));
    Lanes best = lanes_of(INT32_MAX);
    for (size_t block = 0; block < choices->source.count; block += CHOICE_BLOCK)
        for (size_t at = block; at < block + CHOICE_BLOCK; at += LANES)
            best = lanes_min(best, lanes_load(choices->base + at) -
                                       lanes_dot(red_green, lanes_load(choices->red_green + at)) -
                                       lanes_dot(blue, lanes_load(choices->blue + at)));
    return (unsigned)lanes_least(best) & KEY_ENTRY;
}

/* Knoll's pattern dither, which needs no even grid of colours: a few picks, each making up for
 * those before it, are sorted by brightness, and the pixel's place in the pattern takes one. */
static unsigned ordered(const Choices *choices, Rgb color, unsigned rank)
{
    int32_t picks[PATTERN_PICKS];
    Rgb goal = within_reach(choices, color), excess = {0, 0, 0};
    for (unsigned i = 0; i < PATTERN_PICKS; i++) {
        unsigned entry = nearest(choices, within_reach(choices, rgb_less(goal, excess)));
        Rgb picked = shown(choices, entry);
        excess = rgb_less(excess, rgb_less(goal, picked));
        picks[i] = (2 * picked.r + 5 * picked.g + picked.b) << KEY_SHIFT | (int32_t)entry;
    }
    int32_t chosen = 0;
    for (unsigned i = 0; i < PATTERN_PICKS; i++) {
        unsigned darker = 0;
        for (unsigned j = 0; j < PATTERN_PICKS; j++)
            darker += picks[j] < picks[i];
        chosen = MAX(chosen, darker <= rank ? picks[i] : 0);
    }
    return (unsigned)chosen & KEY_ENTRY;
}

static inline void carry_add(Carry *carry, Rgb error, int32_t share)
{
    carry->channels[0] += error.r * share;
    carry->channels[1] += error.g * share;
    carry->channels[2] += error.b * share;
}

static inline int32_t carried(const Carry *carry, unsigned channel)
{
    int32_t sum = carry->channels[channel];
    return (sum + (sum < 0 ? -CARRY_UNIT / 2 : CARRY_UNIT / 2)) / CARRY_UNIT;
}

/* Floyd and Steinberg's weights. */
static unsigned diffused(const DitherRun *run, Rgb color, uint32_t x)
{
    Carry *here = run->carries + x, *below = run->carries_below + x;
    Rgb goal =
        within_reach(run->choices, (Rgb){color.r + carried(here, 0), color.g + carried(here, 1),
                                         color.b + carried(here, 2)});
    unsigned entry = nearest(run->choices, goal);
    Rgb error = rgb_less(goal, shown(run->choices, entry));
    int ahead = run->leftwards ? -1 : 1;
    carry_add(here + ahead, error, 7);
    carry_add(below - ahead, error, 3);
    carry_add(below, error, 5);
    carry_add(below + ahead, error, 1);
    return entry;
}

uint64_t KERNEL_NAME(dither_run)(const DitherRun *run, Dither dither)
{
    const Choices *choices = run->choices;
    uint64_t error = 0;
    for (uint32_t step = 0; step < run->width; step++) {
        uint32_t x = run->x + (run->leftwards ? run->width - 1 - step : step);
        if (run->pixels[x].a < ALPHA_OPAQUE_FROM || !choices->source.count) {
            run->indices[x] = 0;
            continue;
        }
        Rgb color = rgb_of(run->pixels[x]);
        unsigned entry = nearest(choices, color);
        /* A colour that the palette has is kept, so that flat art beside a gradient stays flat. */
        if (dither != DITHER_NONE && distance(color, shown(choices, entry)))
            entry = dither == DITHER_DIFFUSION
                        ? diffused(run, color, x)
                        : ordered(choices, color, PATTERN[run->y % PATTERN_SIDE][x % PATTERN_SIDE]);
        run->indices[x] = (uint8_t)entry;
        error += distance(color, shown(choices, entry));
    }
    return error;
}
