/* Samples into BRR, with the least error after the chip's interpolation. */
#ifndef QUANTIZE_BRR_ENCODE_H
#define QUANTIZE_BRR_ENCODE_H

#include "base/task.h"

/* Both lengths are whole blocks, and there is at least one. */
typedef struct {
    const int16_t *samples;
    size_t intro, loop; /* samples that play once, and those after them that repeat */
    bool treble;        /* make up for what the interpolation takes away */
} BrrSource;

typedef struct {
    Bytes bytes;
    double gain;  /* below 1 if `treble` had to make room for higher peaks */
    double noise; /* the power of the error, as a part of the sound's */
} BrrSample;

BrrSample brr_encode(Task *task, const BrrSource *source);

#endif
