/* Fitting a sound to BRR's blocks of 16 samples, at the rate that was asked for. */
#ifndef FORMATS_SOUND_READER_FIT_H
#define FORMATS_SOUND_READER_FIT_H

#include "formats/sound.h"

typedef struct {
    size_t intro, loop; /* of the file's samples */
    double ratio;       /* samples that come out for each that goes in */
    size_t new_intro, new_loop;
} Fit;

/* Sets the sound's tuning. Refuses one that will not fit audio RAM, before any sample is read. */
bool fit_plan(Task *task, size_t intro, size_t loop, Sound *sound, Fit *fit);

/* Sets the sound's samples and lengths. Full scale is 1. */
bool fit_samples(Task *task, const Fit *fit, const float *samples, Sound *sound);

#endif
