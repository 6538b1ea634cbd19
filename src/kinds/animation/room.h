/* Blocks of tiles, laid out as the sprites' VRAM has them: 16 tiles to a row.
 *
 * A *cell* is the square of one large sprite, and a *band* is a row of cells. A room is so many
 * cells in reading order. Small blocks share cells, after the large ones. */
#ifndef KINDS_ANIMATION_ROOM_H
#define KINDS_ANIMATION_ROOM_H

#include "kinds/animation/cut.h"

typedef struct {
    int cells, tile_count; /* the second counts the blocks' own */
    int *tiles;            /* where each block starts */
    int rows;              /* of tiles, in whole bands */
    int *row_lengths;      /* as far as the last tile in use */
    uint8_t *image;        /* all the rows, encoded */
} Room;

Room room_fill(Arena *arena, const Bitmap *blocks, size_t count, SpriteSizes sizes);

#endif
