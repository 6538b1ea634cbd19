/* BRR, the sound chip's sample format, and what the chip makes of it. */
#ifndef SNES_BRR_H
#define SNES_BRR_H

#include "base/buffer.h"

enum {
    BRR_BLOCK_SAMPLES = 16,
    BRR_BLOCK_BYTES = 9, /* a header, then a nibble for each sample, the high one first */
    BRR_FILTERS = 4,
    BRR_LARGEST_SHIFT = 12,
    BRR_END = 1, /* bits of the header, below the filter and the shift */
    BRR_LOOPS = 2,

    /* Samples have 15 bits. Three in a row beyond this overflow the interpolator, which pops. */
    BRR_PEAK = 16375,
    /* The chip decodes ahead and stops at the end block, so it never plays the last 25 samples. */
    BRR_UNPLAYED_SAMPLES = 32,

    DSP_RATE = 32000,
    DSP_UNIT_PITCH = 4096, /* plays DSP_RATE samples a second */
    DSP_HIGHEST_PITCH = 16383,
    AUDIO_RAM_BYTES = 65536
};

/* The two samples from which a filter predicts the next. */
typedef struct {
    int32_t last, before;
} BrrHistory;

/* A prediction is (last * this >> 6) + (before * that >> 4). */
static inline BrrHistory brr_filter_weights(unsigned filter)
{
    static const BrrHistory WEIGHTS[BRR_FILTERS] = {{0, 0}, {60, 0}, {122, -15}, {115, -13}};
    return WEIGHTS[filter];
}

/* Moves the history on. A sample beyond 15 bits is left so, where the chip would wrap it. */
void brr_decode_block(const uint8_t *block, BrrHistory *history, int32_t *samples);

/* The first `count` samples that a voice puts out, at DSP_RATE. `loop` is the offset of the block
 * that follows the last, if that one loops. */
int16_t *brr_play(Arena *arena, Bytes brr, size_t loop, unsigned pitch, size_t count);

#endif
