/* What a scene and the report need of an [animation]'s product. */
#ifndef KINDS_ANIMATION_ANIMATION_H
#define KINDS_ANIMATION_ANIMATION_H

#include "kinds/animation/cover.h"
#include "product/kind.h"

typedef struct {
    int pair[2];       /* the scene's two sizes of sprite */
    SpriteSizes sizes; /* those of them that it uses */
    bool streamed;
    int cells; /* of its room (see room.h); if it is streamed, of each actor's */
    int frame_count, scale_count, clip_count, variant_count, most_sprites, priority;
    int most_bytes, most_transfers; /* to send one frame */
} AnimationDetails;

extern const Blob ANIMATION_TABLE, ANIMATION_DETAILS;

/* NULL if the product is no animation. One that is has a constant for each clip first. */
const AnimationDetails *animation_details(const Product *product);

/* As OAM would have it, but placed from the origin and counting tiles from the room's first. */
typedef struct {
    int x, y, side, tile, flips;
} ActorSprite;

typedef ARRAY(ActorSprite) ActorSprites;

/* `pose` counts through every frame at the first scale, then at the next. */
ActorSprites animation_sprites(Arena *arena, const Product *product, size_t pose);

/* The room's tiles while that pose shows, in whole bands. */
Bytes animation_room(Arena *arena, const Product *product, size_t pose);

/* The steps of a clip, once through. */
void animation_steps(Arena *arena, const Product *product, size_t clip, Figure *figure);

/* The kind's `draw` and `show`. */
bool animation_draw(Task *task, const Asset *asset, const Product *product, Picture *picture);
bool animation_show(Task *task, const Asset *asset, const Product *product, Figures *figures);

#endif
