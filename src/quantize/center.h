/* Colours in the form that makes the nearest one quick to find.
 *
 * |p - c|^2 is |p|^2 + |c|^2 - 2 p.c, and |p|^2 does not say which c is nearest. The rest, in
 * eighths, is a "score": two multiply-adds of 16-bit pairs. A "key" is a score above a palette
 * entry's number, so that one minimum finds both. */
#ifndef QUANTIZE_CENTER_H
#define QUANTIZE_CENTER_H

#include "snes/color.h"

enum {
    CHANNELS = 3,
    MIDDLE = 128,    /* taken from every channel, so that it fits 16 bits once scaled */
    PLACE_UNIT = 16, /* a point's place is in sixteenths of a channel's step */
    SCORE_UNIT = PLACE_UNIT / 2,
    KEY_SHIFT = 8,
    KEY_ENTRY = (1 << KEY_SHIFT) - 1
};

/* A score or key is `base` less the dot products of the pairs with those of a place. */
typedef struct {
    int32_t red_green, blue, base;
} Center;

static inline int32_t pair_of(int32_t low, int32_t high)
{
    return (int32_t)(((uint32_t)low & 0xFFFFU) | (uint32_t)high << 16);
}

static inline Center center_scaled(Color color, int32_t scale)
{
    Rgba shown = color_to_rgba(color);
    int32_t r = shown.r - MIDDLE, g = shown.g - MIDDLE, b = shown.b - MIDDLE;
    return (Center){pair_of(r * scale, g * scale), pair_of(b * scale, 0),
                    (r * r + g * g + b * b) * SCORE_UNIT * scale};
}

static inline Center center_for_scores(Color color)
{
    return center_scaled(color, 1);
}

static inline Center center_for_keys(Color color, unsigned entry)
{
    Center center = center_scaled(color, 1 << KEY_SHIFT);
    center.base += (int32_t)entry;
    return center;
}

#endif
