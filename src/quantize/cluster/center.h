/* Colours in the form that makes the nearest one quick to find.
 *
 * |p - c|^2 is |p|^2 + |c|^2 - 2 p.c, and |p|^2 does not say which c is nearest. The rest, in
 * eighths, is a "score": two multiply-adds of 16-bit pairs. A "key" is a score above a palette
 * entry's number, so that one minimum finds both. */
#ifndef QUANTIZE_CLUSTER_CENTER_H
#define QUANTIZE_CLUSTER_CENTER_H

#include "snes/color.h"

enum {
    CHANNELS = 3,
    MIDDLE = 128, /* taken from every channel, so that it fits 16 bits once scaled */
    PLACE_BITS = 4,
    PLACE_UNIT = 1 << PLACE_BITS, /* a point's place is in sixteenths of a channel's step */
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

static inline int32_t pair_low(int32_t pair)
{
    return (int16_t)pair;
}

static inline int32_t pair_high(int32_t pair)
{
    return pair >> 16;
}

/* From channels less MIDDLE. */
static inline Center center_for_keys(int32_t r, int32_t g, int32_t b, unsigned entry)
{
    enum { SCALE = 1 << KEY_SHIFT };
    return (Center){pair_of(r * SCALE, g * SCALE), pair_of(b * SCALE, 0),
                    (r * r + g * g + b * b) * SCORE_UNIT * SCALE + (int32_t)entry};
}

static inline Center center_of_color(Color color, unsigned entry)
{
    Rgba shown = color_to_rgba(color);
    return center_for_keys(shown.r - MIDDLE, shown.g - MIDDLE, shown.b - MIDDLE, entry);
}

/* Of a centre for keys, less MIDDLE. */
static inline int32_t center_channel(const Center *center, unsigned channel)
{
    int32_t pair = channel == 2 ? center->blue : center->red_green;
    return (channel == 1 ? pair_high(pair) : pair_low(pair)) >> KEY_SHIFT;
}

static inline Color center_color(const Center *center)
{
    return color_from_rgba((Rgba){(uint8_t)(center_channel(center, 0) + MIDDLE),
                                  (uint8_t)(center_channel(center, 1) + MIDDLE),
                                  (uint8_t)(center_channel(center, 2) + MIDDLE), UINT8_MAX});
}

#endif
