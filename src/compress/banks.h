/* Reorders the colours within each bank of a palette, and the tiles' indices to match. */
#ifndef COMPRESS_BANKS_H
#define COMPRESS_BANKS_H

#include "snes/tile.h"

typedef struct {
    size_t count;
    Tile *tiles;
    uint8_t *banks; /* of each tile: a bit for each bank that it is shown in */
} ShownTiles;

/* Tiles of 4 or 8 bpp, and the palette that they share. */
typedef struct {
    Arena *arena;
    unsigned bpp;
    Bytes palette;
    unsigned used;   /* leading entries that the pixels need */
    unsigned pinned; /* leading entries that other tiles show, and that must not move */
    ARRAY(ShownTiles) sets;
} Reordering;

/* Adds planar tiles, as yet in no bank, and returns the `banks` for the caller to fill. */
uint8_t *reordering_add(Reordering *work, Bytes planes);

/* Replaces the palette, `used` and the sets' tiles. */
void reordering_run(Reordering *work, unsigned threads);

/* The set that was added in that place, from 0, as planar tiles. */
Bytes reordering_planes(const Reordering *work, size_t set);

#endif
