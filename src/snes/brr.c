#include "snes/brr.h"

#include <math.h>

enum { PHASES = 256, TAPS = 4 };

void brr_decode_block(const uint8_t *block, BrrHistory *history, int32_t *samples)
{
    BrrHistory weights = brr_filter_weights(block[0] >> 2 & 3), now = *history;
    int32_t scale = 1 << (block[0] >> 4);
    for (unsigned i = 0; i < BRR_BLOCK_SAMPLES; i++) {
        int32_t nibble = ((block[1 + i / 2] >> (i % 2 ? 0 : 4) & 15) ^ 8) - 8;
        samples[i] = (nibble * scale >> 1) + (now.last * weights.last >> 6) +
                     (now.before * weights.before >> 4);
        now = (BrrHistory){samples[i], now.last};
    }
    *history = now;
}

/* The chip's table is a windowed sinc, with the four taps of each phase scaled to sum to 2048. */
static void find_taps(unsigned phase, int32_t *taps)
{
    double weights[TAPS], sum = 0;
    for (unsigned i = 0; i < TAPS; i++) {
        double distance = fabs(phase + 0.5 + PHASES * (1.0 - i));
        double angle = M_PI * distance / 1023;
        weights[i] = sin(M_PI * distance * 1.28 / 1024) / distance *
                     (0.42 + 0.5 * cos(2 * angle) + 0.08 * cos(4 * angle));
        sum += weights[i];
    }
    for (unsigned i = 0; i < TAPS; i++)
        taps[i] = (int32_t)lround(weights[i] * 2048 / sum);
}

int16_t *brr_play(Arena *arena, Bytes brr, size_t loop, unsigned pitch, size_t count)
{
    size_t needed = count * pitch / DSP_UNIT_PITCH + TAPS;
    int32_t *decoded = ARENA_NEW(arena, int32_t, needed + BRR_BLOCK_SAMPLES);
    BrrHistory history = {0};
    for (size_t at = 0, n = 0; n < needed && at < brr.size; n += BRR_BLOCK_SAMPLES) {
        brr_decode_block(brr.data + at, &history, decoded + n);
        bool repeats = (brr.data[at] & (BRR_END | BRR_LOOPS)) == (BRR_END | BRR_LOOPS);
        at = repeats ? loop : at + BRR_BLOCK_BYTES;
    }
    int32_t taps[PHASES][TAPS];
    for (unsigned phase = 0; phase < PHASES; phase++)
        find_taps(phase, taps[phase]);

    int16_t *played = ARENA_RAW(arena, int16_t, count);
    for (size_t n = 0; n < count; n++) {
        size_t place = n * pitch * PHASES / DSP_UNIT_PITCH;
        int32_t sum = 0;
        for (unsigned i = 0; i < TAPS; i++)
            sum += taps[place % PHASES][i] * decoded[place / PHASES + i] >> 10;
        played[n] = (int16_t)(sum & ~1);
    }
    return played;
}
