/* Aseprite's blend modes, rounded as it rounds them. */
#ifndef FORMATS_ASEPRITE_BLEND_H
#define FORMATS_ASEPRITE_BLEND_H

#include "snes/color.h"

/* As numbered in the file. */
typedef enum {
    BLEND_NORMAL,
    BLEND_MULTIPLY,
    BLEND_SCREEN,
    BLEND_OVERLAY,
    BLEND_DARKEN,
    BLEND_LIGHTEN,
    BLEND_DODGE,
    BLEND_BURN,
    BLEND_HARD_LIGHT,
    BLEND_SOFT_LIGHT,
    BLEND_DIFFERENCE,
    BLEND_EXCLUSION,
    BLEND_HUE,
    BLEND_SATURATION,
    BLEND_COLOR,
    BLEND_LUMINOSITY,
    BLEND_ADD,
    BLEND_SUBTRACT,
    BLEND_DIVIDE,
    BLEND_MODE_COUNT
} BlendMode;

/* a * b / 255, rounded. `a` may be negative. */
static inline int blend_product(int a, int b)
{
    int t = a * b + 128;
    return (t + (t >> 8)) >> 8;
}

Rgba blend_pixel(Rgba backdrop, Rgba source, BlendMode mode, int opacity);

#endif
