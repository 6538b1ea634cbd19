#include "snes/fog.h"

#include <math.h>

enum { ON_GROUND = 1, ON_BACKDROP = 1 << BACKDROP_LAYER, LEVELS = CHANNEL_MAX + 1 };

/* For CGADSUB. Of two that are as good, the earlier is taken. */
static const uint8_t WAYS[] = {
    ON_GROUND,
    ON_GROUND | CGADSUB_SUBTRACT,
    ON_GROUND | CGADSUB_HALF,
    ON_GROUND | CGADSUB_SUBTRACT | CGADSUB_HALF,
    ON_BACKDROP,
    ON_BACKDROP | CGADSUB_SUBTRACT,
};

/* A line has two writes to COLDATA for three channels. These are the channels that each may take,
 * from red's bit up: one channel keeps its level, or two share one. */
static const uint8_t WRITES[][2] = {{1, 2}, {1, 4}, {2, 4}, {3, 4}, {5, 2}, {6, 1}};

/* The squared error of each channel for each level of the fixed colour. */
typedef struct {
    double of[CHANNEL_COUNT][LEVELS];
} Errors;

typedef struct {
    uint8_t cgadsub, coldata[2];
    double error;
} Line;

void fog_count_ground(Fog *fog, Color color, uint32_t pixels)
{
    for (unsigned channel = 0; channel < CHANNEL_COUNT; channel++)
        fog->ground[channel][color_channel(color, channel)] += pixels;
}

static Errors measure(const Fog *fog, double share, uint8_t way)
{
    Errors errors = {0};
    for (unsigned channel = 0; channel < CHANNEL_COUNT; channel++) {
        for (unsigned level = 0; level < LEVELS; level++) {
            double wanted = level * (1 - share) + color_channel(fog->color, channel) * share;
            unsigned shown = way & ON_GROUND ? level : color_channel(fog->backdrop, channel);
            for (unsigned fixed = 0; fixed < LEVELS; fixed++) {
                double miss = color_math_level(way, shown, fixed) - wanted;
                errors.of[channel][fixed] += miss * miss * fog->ground[channel][level];
            }
        }
    }
    return errors;
}

static uint8_t best_write(const Errors *errors, unsigned channels)
{
    unsigned best = 0;
    double least = INFINITY;
    for (unsigned level = 0; level < LEVELS; level++) {
        double error = 0;
        for (unsigned channel = 0; channel < CHANNEL_COUNT; channel++)
            error += channels >> channel & 1 ? errors->of[channel][level] : 0;
        if (error < least) {
            least = error;
            best = level;
        }
    }
    return (uint8_t)(channels * COLDATA_RED | best);
}

static Color fixed_after(Color fixed, const Line *line)
{
    return color_math_write(color_math_write(fixed, line->coldata[0]), line->coldata[1]);
}

static Line best_line(const Fog *fog, double share, Color fixed)
{
    Line best = {.error = INFINITY};
    for (size_t way = 0; way < COUNT_OF(WAYS); way++) {
        Errors errors = measure(fog, share, WAYS[way]);
        for (size_t i = 0; i < COUNT_OF(WRITES); i++) {
            Line line = {WAYS[way],
                         {best_write(&errors, WRITES[i][0]), best_write(&errors, WRITES[i][1])},
                         0};
            for (unsigned channel = 0; channel < CHANNEL_COUNT; channel++)
                line.error += errors.of[channel][color_channel(fixed_after(fixed, &line), channel)];
            if (line.error < best.error)
                best = line;
        }
    }
    return best;
}

Bytes fog_table(Arena *arena, const Camera *camera, const Fog *fog, bool hidden[SCREEN_HEIGHT])
{
    enum { TO_BLACK = 7 * COLDATA_RED };
    Buffer lines = {.arena = arena};
    Color fixed = 0;
    for (unsigned row = 0; row < SCREEN_HEIGHT; row++) {
        double share = row < camera->split ? 0 : camera_fog(camera, row);
        /* A clear line also blackens the fixed colour, so that each frame starts the same. */
        Line line = share > 0 ? best_line(fog, share, fixed) : (Line){0, {TO_BLACK, TO_BLACK}, 0};
        if (row == 0)
            line.coldata[0] = TO_BLACK;
        fixed = fixed_after(fixed, &line);
        hidden[row] = line.cgadsub & ON_BACKDROP;
        buffer_add(&lines, (uint8_t[]){line.cgadsub, line.cgadsub}, 2);
        buffer_add(&lines, line.coldata, 2);
    }
    return hdma_table(arena, HDMA_TWO_REGISTERS_TWICE, lines.data, SCREEN_HEIGHT);
}
