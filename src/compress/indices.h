/* Chooses the order of a palette in which its tiles pack best. */
#ifndef COMPRESS_INDICES_H
#define COMPRESS_INDICES_H

#include "snes/tile.h"

enum { MOST_INDICES = 256 };

/* Sets the new index of each of the 1 << bpp old ones, for planar tiles of 4 or 8 bits a pixel.
 * Only those that are `movable` change places, among themselves. */
void indices_choose(const Tile *tiles, size_t count, unsigned bpp, const bool *movable,
                    uint8_t *new_index);

#endif
