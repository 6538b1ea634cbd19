/* An animation's frames at each scale, cropped, with equal ones kept once. */
#ifndef KINDS_ANIMATION_DRAWINGS_H
#define KINDS_ANIMATION_DRAWINGS_H

#include "kinds/animation/cut.h"
#include "kinds/animation/source.h"

enum { DRAWING_LONGEST_SIDE = 512, MOST_DRAWINGS = 1024 };

typedef struct {
    size_t drawing;
    Point corner; /* the drawing's, from the origin */
} Pose;

typedef struct {
    ARRAY(Bitmap) drawings;
    Pose *poses; /* every frame at the first scale, then at the next */
    size_t frame_count, scale_count;
    const int32_t *scales;
} Drawings;

bool drawings_list(Task *task, const Asset *asset, const AnimationSource *source,
                   const Bitmap *sheet, Drawings *drawings);

/* "frame 3", "frame 3 at 50%". */
const char *drawings_name(Arena *arena, const Drawings *drawings, size_t pose);

#endif
