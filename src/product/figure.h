/* What a kind adds to an asset's card in the report: a picture, a moving one, or a sound. */
#ifndef PRODUCT_FIGURE_H
#define PRODUCT_FIGURE_H

#include "formats/picture.h"

typedef struct {
    uint32_t frame, milliseconds;
} FigureStep;

typedef struct {
    const char *caption;
    Picture picture;         /* if it moves, its frames, one below the other */
    uint32_t frame_height;   /* 0 if it does not */
    ARRAY(FigureStep) steps; /* played in a loop */
    Bytes wav;               /* in place of a picture */
} Figure;

typedef ARRAY(Figure) Figures;

#endif
