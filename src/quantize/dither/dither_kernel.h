/* Dithering one row of pixels. */
#ifndef QUANTIZE_DITHER_DITHER_KERNEL_H
#define QUANTIZE_DITHER_DITHER_KERNEL_H

#include "quantize/cluster/center.h"
#include "quantize/dither/dither.h"

enum { CHOICE_BLOCK = 16, CARRY_UNIT = 16 };

/* A cell's palette, laid out to be searched. Its last entry is repeated to fill a block. */
typedef struct {
    CellPalette source;
    int32_t red_green[CGRAM_COLORS], blue[CGRAM_COLORS], base[CGRAM_COLORS]; /* as in Center */
    uint8_t low[CHANNELS], high[CHANNELS]; /* the box that holds the colours */
} Choices;

/* Error on its way to a pixel, in CARRY_UNITs. */
typedef struct {
    int32_t channels[CHANNELS];
} Carry;

/* The part of a row that lies in one cell. */
typedef struct {
    const Choices *choices;
    const Rgba *pixels; /* this and the next three start at the row's left end */
    uint8_t *indices;
    Carry *carries, *carries_below; /* with a spare one at each end */
    uint32_t x, y, width;
    bool leftwards;
} DitherRun;

/* Returns the squared error. */
typedef uint64_t DitherKernel(const DitherRun *run, Dither dither);
KERNEL_DECLARE(DitherKernel, dither_run);

#endif
