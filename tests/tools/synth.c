/* Writes a sine wave, in a format that libsndfile numbers.
 *
 *   synth OUT [NAME=NUMBER]...
 *
 * With several channels, the first has all of the tone, so that their mean has `level`. `fall` is
 * how much of the level is lost by the end. `end` above 0 stores a loop, of libsndfile's `mode`. */
#include <math.h>
#include <sndfile.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { FORMAT, RATE, CHANNELS, LENGTH, HZ, LEVEL, FALL, START, END, MODE, SETTINGS };

int main(int argc, char **argv)
{
    const char *names[] = {"format=", "rate=", "channels=", "length=", "hz=",
                           "level=",  "fall=", "start=",    "end=",    "mode="};
    double is[SETTINGS] = {
        SF_FORMAT_WAV | SF_FORMAT_PCM_16, 32000, 1, 3200, 440, 0.4, [MODE] = SF_LOOP_FORWARD};
    for (int i = 2; i < argc; i++)
        for (int k = 0; k < SETTINGS; k++)
            if (strncmp(argv[i], names[k], strlen(names[k])) == 0)
                is[k] = strtod(argv[i] + strlen(names[k]), NULL);

    SF_INFO info = {0, (int)is[RATE], (int)is[CHANNELS], (int)is[FORMAT]};
    SNDFILE *file = argc > 1 ? sf_open(argv[1], SFM_WRITE, &info) : NULL;
    if (!file) {
        fprintf(stderr, "synth: %s\n", sf_strerror(NULL));
        return 2;
    }
    SF_INSTRUMENT loop = {.loop_count = 1,
                          .loops = {{(int)is[MODE], (uint32_t)is[START], (uint32_t)is[END]}}};
    if (is[END] > 0)
        sf_command(file, SFC_SET_INSTRUMENT, &loop, sizeof loop);
    size_t length = (size_t)is[LENGTH], channels = (size_t)info.channels;
    double *values = calloc(length * channels + 1, sizeof *values);
    for (size_t n = 0; n < length; n++)
        values[n * channels] = sin(2 * M_PI * is[HZ] * (double)n / is[RATE]) * is[LEVEL] *
                               is[CHANNELS] * (1 - is[FALL] * (double)n / is[LENGTH]);
    sf_writef_double(file, values, (sf_count_t)length);
    free(values);
    return sf_close(file);
}
