/* What the console shows for a colour word, and how far that is from a pixel. */
#ifndef SUPPORT_SHOWN_H
#define SUPPORT_SHOWN_H

#include "base/cpu.h"
#include "formats/picture.h"

/* Every way to run a conversion on this machine, by number; each must give the same bytes. */
enum { CPU_VARIANTS = 3 };

static inline Cpu cpu_variant(unsigned number)
{
    return (Cpu){1 + 2 * number, (VectorLevel)MIN(number, (unsigned)cpu_detect().vector)};
}

static inline Rgba shown_pixel(uint16_t word)
{
    unsigned r = word % 32U, g = word / 32U % 32, b = word / 1024U;
    return (Rgba){(uint8_t)(r * 33 / 4), (uint8_t)(g * 33 / 4), (uint8_t)(b * 33 / 4), 255};
}

static inline uint64_t shown_error(uint16_t word, Rgba pixel)
{
    Rgba shown = shown_pixel(word);
    int64_t r = shown.r - pixel.r, g = shown.g - pixel.g, b = shown.b - pixel.b;
    return (uint64_t)(r * r + g * g + b * b);
}

#endif
