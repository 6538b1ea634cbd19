/* Making alike cells of a picture equal, until few enough distinct ones are left. */
#ifndef QUANTIZE_MERGE_MERGE_H
#define QUANTIZE_MERGE_MERGE_H

#include "snes/color.h"

enum { MERGE_MOST_CELLS = 1024 };

typedef struct {
    /* Changed in place: bank * bank_size + entry, with each cell in one bank. Entry 0 of any bank
     * is transparent or the backdrop; a merged cell has plain 0 there. */
    uint8_t *indices;
    uint32_t width, height;           /* multiples of the cell's */
    uint32_t cell_width, cell_height; /* 8 or 16 */
    const Color *palette;             /* CGRAM_COLORS entries; only those in use are chosen */
    unsigned bank_size;               /* 4, 16 or 256 */
    bool has_backdrop;                /* entry 0 shows palette[0]; otherwise it is transparent */
    /* The colours to stay near, if `indices` came from a quantiser; otherwise NULL. */
    const Rgba *source;
    bool flips;          /* a cell and its mirror images count as one */
    uint32_t most_cells; /* distinct ones: 1 to MERGE_MOST_CELLS */
    bool reserve_blank;  /* an all-zero cell is among those, even if the picture has none */
} MergeInput;

typedef struct {
    /* Against `source`, or the picture as it was, as dither_picture counts it. A pixel that
     * changed between transparent and opaque counts as the greatest error. */
    uint64_t squared_error;
    size_t pixel_count;  /* opaque before or after, for dither_psnr */
    size_t shape_errors; /* pixels that changed between transparent and opaque */
} Merged;

/* Cells are equal when their whole indices are, bank included, and a merged cell may change its
 * bank. Wholly transparent cells stay so, and count as one. A picture that fits
 * already is left as it is. */
Merged merge_cells(Task *task, const MergeInput *input);

#endif
