/* The table that runtime/actors.s plays an animation from; docs/animations.md describes it. */
#ifndef KINDS_ANIMATION_TABLE_H
#define KINDS_ANIMATION_TABLE_H

#include "kinds/animation/animation.h"
#include "kinds/animation/drawings.h"

enum { TABLE_SPRITE_SIZE = 10 };

typedef struct {
    Bytes table, tiles;
    int tile_count;
} EncodedAnimation;

/* `details` has its sizes and `streamed`; this adds its room and its largest transfer. */
EncodedAnimation animation_encode(Arena *arena, const AnimationSource *source,
                                  const Drawings *drawings, const Cut *cut,
                                  AnimationDetails *details);

#endif
