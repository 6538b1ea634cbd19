/* Listens to BRR files, and to what `emulate --audio` saved. A LOOP is a byte offset, or -1.
 *
 *   hear quality BRR LOOP WAV                prints `noise` and `heard` in dB, and the pops
 *   hear play BRR LOOP PITCH COUNT           writes a voice's output, as `emulate --audio` would
 *   hear find BRR LOOP PITCH COUNT VOLUME AUDIO
 *                                            prints each place where AUDIO is exactly that output
 *   hear tone AUDIO FIRST COUNT HZ...        prints each tone's amplitude, then that of the rest
 *   hear wav WAV                             writes a 16-bit mono WAV as `emulate --audio` would */
#include "support/dsp.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { LARGEST_FILE = 1 << 23, MOST_SAMPLES = 1 << 20 };

static union {
    uint8_t bytes[LARGEST_FILE];
    int16_t samples[LARGEST_FILE / 2];
} brr, audio;
static int16_t played[MOST_SAMPLES];

static size_t load(const char *path, uint8_t *bytes)
{
    FILE *file = fopen(path, "rb");
    if (!file) {
        perror(path);
        exit(2);
    }
    size_t size = fread(bytes, 1, LARGEST_FILE, file);
    fclose(file);
    return size;
}

static long number(const char *text)
{
    return strtol(text, NULL, 0);
}

static const int16_t *load_wav(const char *path, size_t *count)
{
    size_t size = load(path, audio.bytes);
    for (uint32_t at = 12, length; at + 8 <= size; at += 8 + length + length % 2) {
        memcpy(&length, audio.bytes + at + 4, sizeof length);
        *count = length / 2;
        if (memcmp(audio.bytes + at, "data", 4) == 0)
            return audio.samples + at / 2 + 4;
    }
    exit(2);
}

static void write_stereo(const int16_t *samples, size_t count)
{
    for (size_t n = 0; n < 2 * count; n++)
        fwrite(&samples[n / 2], sizeof *samples, 1, stdout);
}

static int find(size_t count, int volume, const char *path)
{
    size_t length = load(path, audio.bytes) / 4, found = 0, first = 0;
    for (size_t n = 0; n < count; n++)
        played[n] = dsp_amplify(played[n], volume);
    while (first < count && !played[first])
        first++;
    for (size_t at = 0; first < count && at + count <= length; at++) {
        const int16_t *pairs = audio.samples + 2 * at;
        size_t n = pairs[2 * first] == played[first] ? 0 : count + 1;
        while (n < count && pairs[2 * n] == played[n] && pairs[2 * n + 1] == played[n])
            n++;
        if (n == count)
            printf("%s%zu", found++ ? " " : "", at);
    }
    puts(found ? "" : "not found");
    return !found;
}

/* Through a Hann window, so that a tone need not fit the stretch a whole number of times. */
static int tones(const char *path, size_t first, size_t count, char **hertz)
{
    if (load(path, audio.bytes) / 4 < first + count)
        return 2;
    double rest = 0;
    for (size_t n = 0; n < count; n++)
        rest += pow(audio.samples[2 * (first + n)], 2) *
                (1 - cos(2 * M_PI * (double)n / (double)count));
    rest *= 2 / (double)count;
    for (; *hertz; hertz++) {
        double x = 0, y = 0, turn = 2 * M_PI * strtod(*hertz, NULL) / 32000;
        for (size_t n = 0; n < count; n++) {
            double value =
                audio.samples[2 * (first + n)] * (1 - cos(2 * M_PI * (double)n / (double)count));
            x += value * cos(turn * (double)n);
            y += value * sin(turn * (double)n);
        }
        double amplitude = hypot(x, y) * 2 / (double)count;
        printf("%.0f ", amplitude);
        rest -= amplitude * amplitude;
    }
    printf("%.0f\n", sqrt(fabs(rest)));
    return 0;
}

int main(int argc, char **argv)
{
    size_t count = 0;
    if (argc >= 5 && strcmp(argv[1], "tone") == 0)
        return tones(argv[2], (size_t)number(argv[3]), (size_t)number(argv[4]), argv + 5);
    if (argc == 3 && strcmp(argv[1], "wav") == 0) {
        const int16_t *samples = load_wav(argv[2], &count);
        write_stereo(samples, count);
        return 0;
    }
    if (argc < 5)
        return 2;
    DspVoice voice = {brr.bytes, load(argv[2], brr.bytes), number(argv[3]), 12345};
    if (strcmp(argv[1], "quality") == 0) {
        const int16_t *source = load_wav(argv[4], &count);
        DspQuality quality = dsp_measure(&voice, source, count);
        printf("%.2f %.2f %zu\n", quality.noise, quality.heard, quality.pops);
        return 0;
    }
    if (argc < 6 || (count = (size_t)number(argv[5])) > MOST_SAMPLES)
        return 2;
    voice.pitch = (unsigned)number(argv[4]);
    size_t pops = dsp_play(&voice, count, played);
    if (argc == 8)
        return find(count, (int)number(argv[6]), argv[7]);
    write_stereo(played, count);
    return pops > 0;
}
