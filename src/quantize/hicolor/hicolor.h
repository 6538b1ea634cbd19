/* A screen whose palettes change on each row of tiles: four of 15 colours to a row. */
#ifndef QUANTIZE_HICOLOR_HICOLOR_H
#define QUANTIZE_HICOLOR_HICOLOR_H

#include "quantize/dither/dither.h"
#include "snes/tile.h"

enum {
    HICOLOR_WIDTH = 256,
    HICOLOR_HEIGHT = 224,
    HICOLOR_PIXELS = HICOLOR_WIDTH * HICOLOR_HEIGHT,
    HICOLOR_ROWS = HICOLOR_HEIGHT / TILE_SIDE,
    HICOLOR_COLUMNS = HICOLOR_WIDTH / TILE_SIDE,
    HICOLOR_SEGMENTS = 4, /* to a row */
    SEGMENT_TILES = HICOLOR_COLUMNS / HICOLOR_SEGMENTS,
    SEGMENT_WIDTH = SEGMENT_TILES * TILE_SIDE,
    SEGMENT_PIXELS = SEGMENT_TILES * TILE_PIXELS,
    SEGMENT_ENTRIES = 16,
    SEGMENT_COLORS = SEGMENT_ENTRIES - 1 /* entry 0 is transparent */
};

typedef struct {
    unsigned passes;
    bool adaptive; /* a tile may use any palette of its row, not just its segment's */
    Dither dither;
} HicolorOptions;

typedef struct {
    Color entries[HICOLOR_ROWS * HICOLOR_SEGMENTS * SEGMENT_ENTRIES]; /* 0 where unused */
    uint8_t color_counts[HICOLOR_ROWS * HICOLOR_SEGMENTS];
    uint8_t tile_palettes[HICOLOR_ROWS * HICOLOR_COLUMNS]; /* among the four of its row */
    uint8_t indices[HICOLOR_PIXELS];                       /* from 1 */
    uint64_t squared_error;
} Hicolor;

/* `pixels` is a whole opaque screen. Without dithering, more passes never give more error. */
Hicolor *hicolor_quantize(Task *task, const Rgba *pixels, HicolorOptions options);

/* The colour on screen at a pixel, counted row by row. */
Color hicolor_shown(const Hicolor *screen, size_t pixel);

#endif
