/* Sound files, as mono samples in whole BRR blocks. The libraries that read and resample them would
 * triple the time that this program takes to start, so they are in another: sound_reader/. */
#ifndef FORMATS_SOUND_H
#define FORMATS_SOUND_H

#include "base/task.h"

#define SOUND_READER "opensnes-sound-reader"

enum { SOUND_LOWEST_RATE = 2000, SOUND_TEXT = 400 };

typedef enum { SOUND_ONCE, SOUND_FILE_LOOP, SOUND_GIVEN_LOOP, SOUND_NO_SAMPLES } SoundUse;

typedef struct {
    SoundUse use;
    uint32_t loop_start, loop_end; /* if given; in the file's samples, and the end is not played */
    uint32_t lowest_rate, highest_rate; /* the file's own rate is brought within these */
} SoundRequest;

typedef struct {
    char format[32];
    uint32_t rate, channels;
    uint64_t length;               /* samples in each channel */
    uint32_t loop_start, loop_end; /* both 0 if it has no loop */
    bool lossy;                    /* its decoder may round differently on another machine */
} SoundFile;

typedef struct {
    SoundFile file;
    uint32_t rate;
    double tuning;      /* play it at `rate` times this; 1 unless a loop was stretched */
    size_t intro, loop; /* samples that play once, and those after them that repeat */
    int16_t *samples;
} Sound;

/* What the reader writes, followed by the samples. */
typedef struct {
    char refusal[SOUND_TEXT]; /* or empty */
    Sound sound;
} SoundReply;

/* A sound that does not loop ends in enough silence for all of it to be heard. Refuses a sound
 * that is larger, as BRR, than audio RAM. */
bool sound_read(Task *task, const char *path, SoundRequest request, Sound *sound);

#endif
