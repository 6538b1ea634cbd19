/* Colour math with the fixed colour. */
#ifndef SNES_COLOR_MATH_H
#define SNES_COLOR_MATH_H

#include "snes/color.h"

enum { CHANNEL_COUNT = 3, CHANNEL_BITS = 5, CHANNEL_MAX = 31 };

/* CGADSUB has a bit for each layer as TM does, one for the backdrop, and these. */
enum { BACKDROP_LAYER = 5, CGADSUB_HALF = 0x40, CGADSUB_SUBTRACT = 0x80 };

/* A byte for COLDATA is a level, and a bit for each channel that takes it, from red's up. */
enum { COLDATA_RED = 0x20 };

static inline unsigned color_channel(Color color, unsigned channel)
{
    return (unsigned)color >> channel * CHANNEL_BITS & CHANNEL_MAX;
}

/* The fixed colour after a write to COLDATA. */
static inline Color color_math_write(Color fixed, uint8_t coldata)
{
    unsigned result = 0;
    for (unsigned i = 0; i < CHANNEL_COUNT; i++)
        result |= (coldata & COLDATA_RED << i ? coldata & CHANNEL_MAX : color_channel(fixed, i))
                  << i * CHANNEL_BITS;
    return (Color)result;
}

static inline unsigned color_math_level(uint8_t cgadsub, unsigned level, unsigned fixed)
{
    unsigned sum = cgadsub & CGADSUB_SUBTRACT ? level - MIN(level, fixed) : level + fixed;
    return cgadsub & CGADSUB_HALF ? sum / 2 : MIN(sum, CHANNEL_MAX);
}

static inline Color color_math(uint8_t cgadsub, Color color, Color fixed)
{
    unsigned result = 0;
    for (unsigned i = 0; i < CHANNEL_COUNT; i++)
        result |= color_math_level(cgadsub, color_channel(color, i), color_channel(fixed, i))
                  << i * CHANNEL_BITS;
    return (Color)result;
}

#endif
