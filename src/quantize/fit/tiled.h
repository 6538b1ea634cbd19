/* Fitting a full-colour picture into a few palettes, of which each cell uses one. */
#ifndef QUANTIZE_FIT_TILED_H
#define QUANTIZE_FIT_TILED_H

#include "quantize/dither/dither.h"

typedef struct {
    const Rgba *pixels; /* alpha below ALPHA_OPAQUE_FROM is transparent */
    uint32_t width, height;
    uint32_t cell_width, cell_height; /* to 64, the last maybe partial; unused with one bank */
    unsigned banks;                   /* at most so many: 1 to PALETTE_BANKS */
    unsigned bank_size; /* entries, index 0 included: 2 to 16, or to 256 with one bank */
    /* Opaque pixels may lie on index 0, which is then one more colour that all banks share.
     * Ignored if any pixel is transparent. */
    bool use_backdrop;
    Dither dither;
} TiledInput;

typedef struct {
    /* bank * bank_size + entry for each pixel; plain 0 for transparency and for the backdrop. */
    uint8_t *indices;
    Color palette[CGRAM_COLORS]; /* 0 where unused */
    unsigned palette_used;       /* leading entries that the pixels need, index 0 included */
    unsigned bank_count;
    bool has_backdrop;      /* some opaque pixel is on index 0 */
    uint64_t squared_error; /* as dither_picture gives it */
    size_t opaque_count;    /* of pixels, for dither_psnr */
} Tiled;

static inline uint32_t tiled_columns(const TiledInput *input)
{
    return (input->width - 1) / input->cell_width + 1;
}

static inline uint32_t tiled_cell_count(const TiledInput *input)
{
    return tiled_columns(input) * ((input->height - 1) / input->cell_height + 1);
}

/* Aims at the least squared error. It does not promise to find a fit without loss where there is
 * one, so try quantize/pack/packing.h first. */
void tiled_quantize(Task *task, const TiledInput *input, Tiled *result);

#endif
