/* An animation's one palette of 15 colours, and its variants. */
#ifndef KINDS_ANIMATION_COLORS_H
#define KINDS_ANIMATION_COLORS_H

#include "graphics/gfx.h"
#include "kinds/animation/cut.h"
#include "kinds/animation/source.h"

enum { ANIMATION_BANK_SIZE = 16 };

typedef struct {
    Bitmap *sheets; /* each source's whole picture */
    Gfx *pictures;
    Color entries[PALETTE_BANKS][ANIMATION_BANK_SIZE]; /* its own, then each variant's */
    unsigned banks;
} AnimationColors;

/* For an asset and its partners, with one source each. The variants are the first one's. */
bool animation_color(Task *task, const Asset *asset, const AnimationSource *sources,
                     AnimationColors *colors);

#endif
