/* A pinhole camera that looks level over a Mode 7 ground.
 *
 * With M7X and M7Y at the eye, a line whose ground is `depth` ahead needs the matrix
 *
 *     A =  across * cos    B = ahead * sin      across = depth / focal length
 *     C = -across * sin    D = ahead * cos      ahead  = depth / (CAMERA_EYE_LINE - line)
 *
 * One HDMA channel sends A and B, and another C and D, which are A and B a quarter turn on. M7SEL's
 * flips negate a column of the matrix, so the tables of half a turn serve every angle. */
#ifndef SNES_CAMERA_H
#define SNES_CAMERA_H

#include "base/buffer.h"

/* The line, below the screen, that the scroll puts on the eye. As a multiple of 64 it loses nothing
 * in the hardware's products. */
enum { CAMERA_EYE_LINE = 256 };

enum { CAMERA_MOST_ANGLES = 1024 };

typedef struct {
    uint32_t split;  /* rows above the horizon */
    uint32_t height; /* in pixels of the ground, as all distances are */
    uint32_t fov;    /* in degrees */
    uint32_t angles; /* a multiple of 4 */
    /* The fog starts at one depth and hides all from the other. Both are 0 if there is none. */
    uint32_t fog_from, fog_to;
} Camera;

/* In pixels of the screen. It is also the depth at which the ground has its own size. */
double camera_focal_length(const Camera *camera);

/* How far ahead the ground is in the middle of a row, which is not one of the sky's. */
double camera_depth(const Camera *camera, unsigned row);

/* How much of a row of the ground is fog, from 0 to 1. It thickens evenly up the screen: by depth,
 * most of the change would fall on a few rows. */
double camera_fog(const Camera *camera, unsigned row);

/* The depth at which the ground can no longer be made out, if there is a fog. */
double camera_sight(const Camera *camera);

static inline unsigned camera_table_count(const Camera *camera)
{
    return camera->angles / 2 + 1;
}

/* For HDMA_TWO_REGISTERS_TWICE. */
Bytes camera_table(Arena *arena, const Camera *camera, unsigned index);

/* How the hardware shows one angle. */
typedef struct {
    unsigned tables[2]; /* for M7A and for M7C */
    uint8_t flips;      /* for M7SEL */
} CameraView;

CameraView camera_view(const Camera *camera, unsigned angle);

/* BG1VOFS less M7Y. BG1HOFS is M7X less half the screen, however it is flipped. */
int camera_scroll_y(uint8_t flips);

#endif
