/* One row of a HiColor screen: its pixels, its palettes, and which of them each tile uses. */
#ifndef QUANTIZE_HICOLOR_ROW_H
#define QUANTIZE_HICOLOR_ROW_H

#include "quantize/cluster/cluster.h"
#include "quantize/hicolor/hicolor.h"

enum { ROW_PIXELS = HICOLOR_COLUMNS * TILE_PIXELS };

typedef struct {
    ClusterPoint pixels[ROW_PIXELS]; /* tile by tile */
    Cluster *cluster;                /* for the tiles of one palette */
} Row;

typedef struct {
    Color colors[SEGMENT_COLORS];
    unsigned count;
} RowPalette;

typedef struct {
    RowPalette palettes[HICOLOR_SEGMENTS];
    uint8_t choices[HICOLOR_COLUMNS];
    uint64_t error;
} RowLayout;

/* From eight lines of a screen. */
void row_read(Row *row, const Rgba *pixels);

/* Loads the cluster with the tiles that chose that palette, in order. False if there are none. */
bool row_load(Row *row, const uint8_t *choices, unsigned palette);

/* Makes or improves a palette for the tiles that are loaded. Their error never rises. */
void row_fit(Row *row, RowPalette *palette, unsigned passes);

#endif
