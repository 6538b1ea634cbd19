/* The console's 15-bit colours. */
#ifndef SNES_COLOR_H
#define SNES_COLOR_H

#include "base/task.h"
#include "base/text.h"

/* Alpha below this is transparent. */
enum { ALPHA_OPAQUE_FROM = 128 };

typedef struct {
    uint8_t r, g, b, a;
} Rgba;

/* As "#ff00ff". */
static inline const char *rgba_text(Arena *arena, Rgba color)
{
    return text_printf(arena, "#%02x%02x%02x", color.r, color.g, color.b);
}

/* Red in bits 0-4, green in 5-9, blue in 10-14. */
typedef uint16_t Color;

enum { COLOR_COUNT = 32768, CGRAM_COLORS = 256, PALETTE_BANKS = 8 };

/* Truncates, which is exact for art widened as v<<3 or as v<<3 | v>>2. */
static inline Color color_from_rgba(Rgba pixel)
{
    return (Color)(pixel.r >> 3 | (pixel.g >> 3) << 5 | (pixel.b >> 3) << 10);
}

/* A 5-bit channel as the 8-bit value on screen. */
static inline uint8_t color_widen(unsigned channel)
{
    return (uint8_t)(channel << 3 | channel >> 2);
}

static inline Rgba color_to_rgba(Color color)
{
    return (Rgba){color_widen(color & 31U), color_widen(color >> 5 & 31U),
                  color_widen(color >> 10 & 31U), 255};
}

static inline const char *color_text(Arena *arena, Color color)
{
    return rgba_text(arena, color_to_rgba(color));
}

/* From 0xRRGGBB, as settings hold it. */
static inline Rgba rgba_from_hex(int32_t hex)
{
    return (Rgba){(uint8_t)(hex >> 16), (uint8_t)(hex >> 8), (uint8_t)hex, 255};
}

static inline Color color_from_hex(int32_t hex)
{
    return color_from_rgba(rgba_from_hex(hex));
}

#endif
