/* One voice of the sound chip, written from its description and sharing nothing with the product.
 */
#ifndef SUPPORT_DSP_H
#define SUPPORT_DSP_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

enum { DSP_NO_LOOP = -1 };

typedef struct {
    const uint8_t *brr;
    size_t size;
    long loop;   /* a byte offset */
    int history; /* what an earlier sound left in the decoder */
    unsigned pitch;
} DspVoice;

/* `count` decoded samples, with zeros after the end. Returns how many came before those. */
size_t dsp_decode(const DspVoice *voice, size_t count, int16_t *samples);

/* `count` samples from the interpolator. Returns how many of them overflowed. */
size_t dsp_play(const DspVoice *voice, size_t count, int16_t *samples);

/* After an envelope held by GAIN 127, the voice's volume, and a main volume of 127. */
int16_t dsp_amplify(int16_t sample, int volume);

typedef struct {
    double noise; /* dB: the sound against its source, both interpolated */
    double heard; /* dB: the chip's output against the source, at the gain that fits best */
    size_t pops;
} DspQuality;

/* At pitch $1000. A loop is followed for four more passes. */
DspQuality dsp_measure(const DspVoice *voice, const int16_t *source, size_t count);

#endif
