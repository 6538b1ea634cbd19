/* Most modes are those of the W3C's Compositing and Blending. */
#include "formats/aseprite/blend.h"

#include <math.h>
#include <stdlib.h>

enum { FULL = 255 };

static int quotient(int a, int b)
{
    return a == 0 ? 0 : a >= b ? FULL : (a * FULL + b / 2) / b;
}

static int screen(int backdrop, int source)
{
    return backdrop + source - blend_product(backdrop, source);
}

static int hard_light(int base, int light)
{
    return light < 128 ? blend_product(base, 2 * light) : screen(base, 2 * light - FULL);
}

static int soft_light(int backdrop, int source)
{
    double b = backdrop / 255.0, s = source / 255.0;
    double lit = b <= 0.25 ? ((16 * b - 12) * b + 4) * b : sqrt(b);
    double result = s <= 0.5 ? b - (1 - 2 * s) * b * (1 - b) : b + (2 * s - 1) * (lit - b);
    return (int)(result * FULL + 0.5);
}

static int blend_channel(int backdrop, int source, BlendMode mode)
{
    switch (mode) {
    case BLEND_MULTIPLY:
        return blend_product(backdrop, source);
    case BLEND_SCREEN:
        return screen(backdrop, source);
    case BLEND_OVERLAY:
        return hard_light(source, backdrop);
    case BLEND_DARKEN:
        return MIN(backdrop, source);
    case BLEND_LIGHTEN:
        return MAX(backdrop, source);
    case BLEND_DODGE:
        return quotient(backdrop, FULL - source);
    case BLEND_BURN:
        return FULL - quotient(FULL - backdrop, source);
    case BLEND_HARD_LIGHT:
        return hard_light(backdrop, source);
    case BLEND_SOFT_LIGHT:
        return soft_light(backdrop, source);
    case BLEND_DIFFERENCE:
        return abs(backdrop - source);
    case BLEND_EXCLUSION:
        return backdrop + source - 2 * blend_product(backdrop, source);
    case BLEND_ADD:
        return MIN(backdrop + source, FULL);
    case BLEND_SUBTRACT:
        return MAX(backdrop - source, 0);
    case BLEND_DIVIDE:
        return quotient(backdrop, source);
    default:
        return source;
    }
}

/* Red, green and blue, from 0 to 1. */
typedef struct {
    double c[3];
} Shade;

static double lowest(Shade shade)
{
    return MIN(shade.c[0], MIN(shade.c[1], shade.c[2]));
}

static double highest(Shade shade)
{
    return MAX(shade.c[0], MAX(shade.c[1], shade.c[2]));
}

static double luma(Shade shade)
{
    return 0.3 * shade.c[0] + 0.59 * shade.c[1] + 0.11 * shade.c[2];
}

static Shade with_luma_of(Shade shade, Shade model)
{
    double shift = luma(model) - luma(shade);
    for (int i = 0; i < 3; i++)
        shade.c[i] += shift;
    double middle = luma(shade), low = lowest(shade), high = highest(shade);
    for (int i = 0; i < 3; i++) {
        if (low < 0 && middle > low)
            shade.c[i] = middle + (shade.c[i] - middle) * middle / (middle - low);
        if (high > 1 && high > middle)
            shade.c[i] = middle + (shade.c[i] - middle) * (1 - middle) / (high - middle);
    }
    return shade;
}

static Shade with_saturation_of(Shade shade, Shade model)
{
    double low = lowest(shade), range = highest(shade) - low;
    double wanted = highest(model) - lowest(model);
    for (int i = 0; i < 3; i++)
        shade.c[i] = range > 0 ? (shade.c[i] - low) * wanted / range : 0;
    return shade;
}

static uint8_t truncated(double channel)
{
    int value = (int)(255.0 * channel);
    return (uint8_t)(value < 0 ? 0 : MIN(value, FULL));
}

/* The mode's colour, with the source's alpha. */
static Rgba mode_color(Rgba backdrop, Rgba source, BlendMode mode)
{
    if (mode < BLEND_HUE || mode > BLEND_LUMINOSITY)
        return (Rgba){(uint8_t)blend_channel(backdrop.r, source.r, mode),
                      (uint8_t)blend_channel(backdrop.g, source.g, mode),
                      (uint8_t)blend_channel(backdrop.b, source.b, mode), source.a};
    Shade under = {{backdrop.r / 255.0, backdrop.g / 255.0, backdrop.b / 255.0}};
    Shade over = {{source.r / 255.0, source.g / 255.0, source.b / 255.0}};
    Shade result = mode == BLEND_HUE          ? with_luma_of(with_saturation_of(over, under), under)
                   : mode == BLEND_SATURATION ? with_luma_of(with_saturation_of(under, over), under)
                   : mode == BLEND_COLOR      ? with_luma_of(over, under)
                                              : with_luma_of(under, over);
    return (Rgba){truncated(result.c[0]), truncated(result.c[1]), truncated(result.c[2]), source.a};
}

static Rgba cover(Rgba backdrop, Rgba source)
{
    if (backdrop.a == 0 || source.a == FULL)
        return source;
    int alpha = screen(backdrop.a, source.a);
    return (Rgba){(uint8_t)(backdrop.r + (source.r - backdrop.r) * source.a / alpha),
                  (uint8_t)(backdrop.g + (source.g - backdrop.g) * source.a / alpha),
                  (uint8_t)(backdrop.b + (source.b - backdrop.b) * source.a / alpha),
                  (uint8_t)alpha};
}

static Rgba mix(Rgba from, Rgba to, int amount)
{
    return (Rgba){(uint8_t)(from.r + blend_product(to.r - from.r, amount)),
                  (uint8_t)(from.g + blend_product(to.g - from.g, amount)),
                  (uint8_t)(from.b + blend_product(to.b - from.b, amount)),
                  (uint8_t)(from.a + blend_product(to.a - from.a, amount))};
}

Rgba blend_pixel(Rgba backdrop, Rgba source, BlendMode mode, int opacity)
{
    source.a = (uint8_t)blend_product(source.a, opacity);
    if (source.a == 0)
        return backdrop;
    Rgba normal = cover(backdrop, source);
    if (mode == BLEND_NORMAL || backdrop.a == 0)
        return normal;
    Rgba blended = cover(backdrop, mode_color(backdrop, source, mode));
    return mix(mix(normal, blended, backdrop.a), blended, blend_product(backdrop.a, source.a));
}
