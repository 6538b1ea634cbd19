/* The SDK's <stem>_anim.h: clips as its AnimClip structures, and the same for ca65. */
#ifndef FORMATS_SDK_CLIPS_H
#define FORMATS_SDK_CLIPS_H

#include "base/text.h"

typedef struct {
    uint16_t value;
    uint8_t ticks;
} SdkStep;

typedef struct {
    const char *name; /* a symbol in lower case */
    bool once;
    ARRAY(SdkStep) steps; /* 1 to 255 */
} SdkClip;

typedef struct {
    const char *prefix; /* likewise */
    ARRAY(SdkClip) clips;
} SdkClips;

Bytes sdk_clips_write_c(Arena *arena, const SdkClips *all);
Bytes sdk_clips_write_ca65(Arena *arena, const SdkClips *all);

#endif
