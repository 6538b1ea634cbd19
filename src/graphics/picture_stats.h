/* What `inspect` can say of any picture. */
#ifndef GRAPHICS_PICTURE_STATS_H
#define GRAPHICS_PICTURE_STATS_H

#include "formats/picture.h"
#include "product/stats.h"

/* Its size, and how many colours its opaque pixels have, as saved and at 15 bits. */
void picture_describe(Arena *arena, const Picture *picture, Stats *stats);

#endif
