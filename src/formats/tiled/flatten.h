/* Layers of a map drawn over each other, as cells of 8x8 pixels. No picture of the whole is made:
 * each place only notes which tiles cover it, and each different stack of them is drawn once. */
#ifndef FORMATS_TILED_FLATTEN_H
#define FORMATS_TILED_FLATTEN_H

#include "formats/tiled/art.h"
#include "snes/tile.h"

typedef struct {
    Rgba pixels[TILE_PIXELS];
} FlatCell;

typedef struct {
    uint32_t cell;         /* in Flat.cells */
    uint32_t milliseconds; /* 0 in a look that stands still */
} FlatFrame;

/* What a place shows: one frame, or a loop of them from time 0. */
typedef struct {
    const FlatFrame *frames;
    uint32_t frame_count;
    size_t first_place;
    const TiledLayer *translucent; /* a layer whose opacity leaves it partly clear, or NULL */
} FlatLook;

/* The top left in the map's pixels, and the size in cells. */
typedef struct {
    int32_t x, y;
    uint32_t columns, rows;
} FlatArea;

/* Look 0 and cell 0 are transparent, used or not. No two looks or cells are equal. */
typedef struct {
    FlatArea area;
    uint32_t *places; /* the look of each, row by row */
    ARRAY(FlatLook) looks;
    const FlatCell *cells;
    uint32_t cell_count;
} Flat;

/* Draws tile and image layers, bottom first, whether they are visible or not, and without
 * parallax. Other layers are passed over. */
bool tiled_flatten(Task *task, TiledPictures *pictures, const TiledMap *map,
                   const TiledLayer *const *layers, size_t count, FlatArea area, Flat *flat);

#endif
