/* The terms of the Mode 7 matrix, line by line, that make a flat picture recede. A term is signed
 * 8.8 fixed point: how many pixels of the picture one pixel of the screen steps over. */
#ifndef SNES_MODE7_H
#define SNES_MODE7_H

#include <stdint.h>

enum { MODE7_ONE = 256, MODE7_LARGEST_SCALE = 127 };

/* The flips turn the screen's x or y into 255 less it. Beyond a plane that does not repeat there
 * is tile 0, or else nothing. */
enum { M7SEL_FLIP_X = 0x01, M7SEL_FLIP_Y = 0x02, M7SEL_TILE_0 = 0x40, M7SEL_NO_REPEAT = 0x80 };

/* Of `step` out of `steps` of a full turn, the same to the last bit on every machine. */
double mode7_sine(unsigned step, unsigned steps);
double mode7_cosine(unsigned step, unsigned steps);

/* `factor` times a scale that is `zoom` on line 1 and falls as 1 / line, to the nearest term. */
int16_t mode7_perspective_term(double factor, unsigned zoom, unsigned line);

/* On line `line`, from 0, of a ground of `lines` lines whose scale is `far` on its first line and
 * `near` on its last. Both are at least 1 / MODE7_ONE. Rounded down. */
int16_t mode7_ground_term(double far, double near, unsigned line, unsigned lines);

#endif
