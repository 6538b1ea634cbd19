/* A converted level as a picture, for --preview and the report. */
#ifndef KINDS_LEVEL_DRAWING_H
#define KINDS_LEVEL_DRAWING_H

#include "kinds/level/level.h"
#include "product/figure.h"

/* So many of the level's pixels make one of its picture, along each side. */
uint32_t level_drawing_scale(const Level *level);

/* The whole level, put together from the screens that show it, so parallax has seams. */
Picture level_draw(Arena *arena, const Level *level);

/* That picture with a colour for each flag, and a caption that names them. */
Figure level_draw_flags(Arena *arena, const Level *level, Picture picture);

#endif
