/* [encode]: one sound as BRR, by itself or as a member of a [sounds]. */
#ifndef KINDS_SOUND_SAMPLE_H
#define KINDS_SOUND_SAMPLE_H

#include "formats/sound.h"
#include "product/kind.h"
#include "snes/brr.h"

enum { SAMPLE_LOOP, SAMPLE_RATE, SAMPLE_TREBLE, SAMPLE_KEY_COUNT };

/* For a table of keys that starts with these. */
#define SAMPLE_KEYS                                                                                \
    [SAMPLE_LOOP] = {"loop",                                                                       \
                     KEY_INTS,                                                                     \
                     "Repeat the file's own loop, or from one sample up to another",               \
                     .max = INT32_MAX,                                                             \
                     .length = 2,                                                                  \
                     .optional = true,                                                             \
                     .or_flag = true},                                                             \
    [SAMPLE_RATE] = {"rate",                                                                       \
                     KEY_INT,                                                                      \
                     "Resample to so many Hz",                                                     \
                     .min = SOUND_LOWEST_RATE,                                                     \
                     .max = DSP_RATE,                                                              \
                     .optional = true},                                                            \
    [SAMPLE_TREBLE] = {"treble", KEY_FLAG, "Make up for the console's dull top", .max = 1}

extern const Kind KIND_SAMPLE;

typedef struct {
    Bytes brr;
    uint32_t loop; /* its offset, in bytes */
    uint32_t rate, pitch;
    bool loops;
} Sample;

Sample sample_of(const Product *product);

/* Refuses a loop that ends before it starts. `place` is the file that gave it. */
bool sample_check_loop(Task *task, const char *place, const Value *loop);

/* The sound as the console plays it, with a loop going round for a while. */
Figure sample_figure(Arena *arena, const Product *product, const char *caption);

#endif
