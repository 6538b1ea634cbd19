/* How far a pixel is from a 15-bit colour on screen, worked out with none of the product's code. */
#ifndef SUPPORT_DISTANCE_H
#define SUPPORT_DISTANCE_H

#include <stdint.h>

static inline int shown_channel(unsigned color, unsigned channel)
{
    return (int)((color >> 5 * channel & 31) * 33 / 4);
}

static inline uint32_t squared_distance(int r, int g, int b, unsigned color)
{
    r -= shown_channel(color, 0);
    g -= shown_channel(color, 1);
    b -= shown_channel(color, 2);
    return (uint32_t)(r * r + g * g + b * b);
}

/* The first of the nearest. */
static inline unsigned nearest_entry(int r, int g, int b, const uint16_t *colors, unsigned count)
{
    unsigned best = 0;
    for (unsigned i = 1; i < count; i++)
        if (squared_distance(r, g, b, colors[i]) < squared_distance(r, g, b, colors[best]))
            best = i;
    return best;
}

#endif
