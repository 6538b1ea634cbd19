/* An animation as the artist made it: an Aseprite file, or a picture of frames and its settings. */
#ifndef KINDS_ANIMATION_SOURCE_H
#define KINDS_ANIMATION_SOURCE_H

#include "formats/aseprite/aseprite.h"
#include "kinds/animation/keys.h"

typedef struct {
    int x, y;
} Point;

typedef struct {
    const char *name; /* as a symbol, like no other clip's */
    bool loops;
    ARRAY(FigureStep) steps;
} Clip;

typedef struct {
    const char *name; /* likewise */
    const AsepriteSlice *slice;
} Box;

/* Frames of one size, in reading order. */
typedef struct {
    Picture picture;
    uint32_t width, height, columns, count;
} FrameSheet;

typedef struct {
    FrameSheet frames;
    Point *origins; /* of each frame */
    ARRAY(Clip) clips;
    ARRAY(Box) boxes;
} AnimationSource;

/* The top left pixel of a frame. */
static inline Point frame_corner(const FrameSheet *frames, size_t frame)
{
    return (Point){(int)(frame % frames->columns * frames->width),
                   (int)(frame / frames->columns * frames->height)};
}

bool animation_read(Task *task, const Asset *asset, AnimationSource *source);

/* Another file's frames, which have the size of `model`'s. Their count is 0 if they cannot have. */
bool animation_read_like(Task *task, const char *path, const Value *layers, const FrameSheet *model,
                         FrameSheet *frames);

/* A name as the end of a symbol, with a number added if `taken` has it; it is then added there. One
 * with no Latin letter or digit becomes its place in `taken`, from 1. */
const char *animation_symbol(Arena *arena, const char *name, Texts *taken);

#endif
