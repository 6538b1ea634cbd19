/* Fog over a Mode 7 ground, by colour math that HDMA changes on every line.
 *
 * The hardware cannot blend by degrees. It can add or subtract a fixed colour, halve the result,
 * and show the backdrop in the ground's place. Each line gets whichever of those comes nearest to
 * a true blend, for the colours that the ground has. */
#ifndef SNES_FOG_H
#define SNES_FOG_H

#include "snes/camera.h"
#include "snes/color_math.h"
#include "snes/video.h"

typedef struct {
    Color color, backdrop;
    uint32_t ground[CHANNEL_COUNT][CHANNEL_MAX + 1]; /* how many of its pixels have each level */
} Fog;

void fog_count_ground(Fog *fog, Color color, uint32_t pixels);

/* Returns a table for HDMA_TWO_REGISTERS_TWICE to CGADSUB and COLDATA. `hidden` is set for each row
 * on which the ground must be left out of TM. */
Bytes fog_table(Arena *arena, const Camera *camera, const Fog *fog, bool hidden[SCREEN_HEIGHT]);

#endif
