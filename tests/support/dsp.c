#include "support/dsp.h"

#include <math.h>
#include <stdlib.h>

static int clamp(int value)
{
    return value < INT16_MIN ? INT16_MIN : value > INT16_MAX ? INT16_MAX : value;
}

static int predict(int filter, int a, int b)
{
    switch (filter) {
    case 1:
        return a + (-a >> 4);
    case 2:
        return 2 * a + (-3 * a >> 5) - b + (b >> 4);
    case 3:
        return 2 * a + (-13 * a >> 6) - b + (3 * b >> 4);
    default:
        return 0;
    }
}

size_t dsp_decode(const DspVoice *voice, size_t count, int16_t *samples)
{
    int a = voice->history, b = -voice->history;
    size_t n = 0;
    for (long at = 0; at >= 0 && (size_t)at + 9 <= voice->size && n < count;) {
        int header = voice->brr[at], shift = header >> 4;
        for (int i = 0; i < 16 && n < count; i++) {
            int nibble = (int8_t)(voice->brr[at + 1 + i / 2] << i % 2 * 4) >> 4;
            int step = shift <= 12 ? nibble * (1 << shift) >> 1 : nibble < 0 ? -2048 : 0;
            samples[n] = (int16_t)(2 * clamp(step + predict(header >> 2 & 3, a, b)));
            b = a;
            a = samples[n++] >> 1;
        }
        at = !(header & 1) ? at + 9 : header & 2 ? voice->loop : DSP_NO_LOOP;
    }
    for (size_t rest = n; rest < count; rest++)
        samples[rest] = 0;
    return n;
}

/* Half of the interpolator's curve, rising. The emulator holds the chip's own table, so the tests
 * that compare with it check this formula too. */
static void make_curve(int *curve)
{
    double raw[512];
    for (int n = 0; n < 512; n++) {
        double k = 511.5 - n;
        double window = (cos(M_PI * k * 2 / 1023) - 1) / 2 + (cos(M_PI * k * 4 / 1023) - 1) * 0.08;
        raw[n] = sin(M_PI * k / 800) * (window + 1) / k;
    }
    for (int n = 0; n < 512; n++) {
        int p = n % 256;
        curve[n] =
            (int)lround(raw[n] * 2048 / (raw[p] + raw[p + 256] + raw[255 - p] + raw[511 - p]));
    }
}

size_t dsp_play(const DspVoice *voice, size_t count, int16_t *samples)
{
    int curve[512];
    make_curve(curve);
    size_t needed = count * voice->pitch / 4096 + 4, pops = 0;
    int16_t *decoded = calloc(needed, sizeof *decoded);
    dsp_decode(voice, needed, decoded);
    for (size_t n = 0; n < count; n++) {
        const int16_t *in = decoded + n * voice->pitch / 4096;
        size_t p = n * voice->pitch / 16 % 256;
        int three = (curve[255 - p] * in[0] >> 11) + (curve[511 - p] * in[1] >> 11) +
                    (curve[256 + p] * in[2] >> 11);
        pops += three != (int16_t)three;
        samples[n] = (int16_t)(clamp((int16_t)three + (curve[p] * in[3] >> 11)) & ~1);
    }
    free(decoded);
    return pops;
}

int16_t dsp_amplify(int16_t sample, int volume)
{
    return (int16_t)((((sample * 0x7F0 >> 11) & ~1) * volume >> 7) * 127 >> 7);
}

DspQuality dsp_measure(const DspVoice *voice, const int16_t *source, size_t count)
{
    size_t loop = voice->loop < 0 ? 0 : count - (size_t)voice->loop / 9 * 16;
    size_t total = count + 4 * loop;
    int16_t *wanted = calloc(total + 1, sizeof *wanted), *played = calloc(total, sizeof *played);
    for (size_t n = 0; n < total; n++)
        wanted[n] = (int16_t)(n < count ? source[n] : wanted[n - loop]);
    DspVoice plain = *voice;
    plain.pitch = 4096;
    DspQuality quality = {.pops = dsp_play(&plain, total, played)};

    double power = 0, error = 0, xx = 0, xy = 0, yy = 0;
    for (size_t n = 1; n + loop < total; n++) {
        double x = wanted[n], y = played[n - 1];
        double ideal = (370 * wanted[n - 1] + 1305 * x + 374 * wanted[n + 1]) / 2048;
        power += ideal * ideal;
        error += (ideal - y) * (ideal - y);
        xx += x * x;
        xy += x * y;
        yy += y * y;
    }
    quality.noise = 10 * log10(power / error);
    quality.heard = 10 * log10(xy * xy / (xx * yy - xy * xy));
    free(wanted);
    free(played);
    return quality;
}
