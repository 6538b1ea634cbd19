/* Choosing each pixel's entry in palettes that are already fixed. */
#ifndef QUANTIZE_DITHER_DITHER_H
#define QUANTIZE_DITHER_DITHER_H

#include "snes/color.h"

typedef enum { DITHER_NONE, DITHER_ORDERED, DITHER_DIFFUSION } Dither;

/* The values of the `dither` key, in that order, then NULL. */
extern const char *const DITHER_WORDS[];

/* The colours that one cell of a picture may use: entries `first` to `first + count - 1`. */
typedef struct {
    const Color *entries;
    uint16_t first, count;
} CellPalette;

typedef struct {
    const Rgba *pixels;
    uint32_t width, height;
    uint32_t cell_width, cell_height; /* the last cells may be partial */
    const CellPalette *cells;         /* row by row */
} DitherInput;

/* Writes each pixel's entry, 0 for a transparent one. Returns the squared error, summed over the
 * 8-bit channels of the opaque pixels. DITHER_NONE takes the nearest entry. */
uint64_t dither_picture(Task *task, const DitherInput *input, Dither dither, uint8_t *indices);

/* In decibels, for a squared error over so many pixels; 99 if there is no error. */
double dither_psnr(uint64_t squared_error, size_t pixel_count);

#endif
