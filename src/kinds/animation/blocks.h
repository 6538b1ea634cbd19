/* The blocks of tiles that drawings share, while they are being cut. A block has no content of its
 * own: it shows the pixels on which all its uses agree, so each new use may take some away. */
#ifndef KINDS_ANIMATION_BLOCKS_H
#define KINDS_ANIMATION_BLOCKS_H

#include "kinds/animation/cut.h"

typedef struct {
    Square square;
    uint64_t *shown; /* the square's `rows` */
} Use;

typedef ARRAY(Use) Uses;

typedef struct {
    int side, use_count;
    uint8_t *pixels;
    uint64_t *needed; /* the pixels that, in some drawing, no other block shows */
    bool needed_is_known;
} Block;

typedef struct {
    Arena *arena;
    unsigned threads;
    const Bitmap *drawings;
    size_t count;
    int small_side;
    Uses *uses; /* of each drawing */
    ARRAY(Block) blocks;
} Blocks;

int blocks_tiles(const Blocks *blocks);

/* Gives a drawing other uses: some of those that it has, or those that it had before the last
 * such call. */
void blocks_set_uses(Blocks *blocks, size_t drawing, Uses uses);

/* The pixels of a drawing that none of its uses shows. */
Mask blocks_uncovered(Arena *arena, const Blocks *blocks, size_t drawing);

/* The places where a block fits a drawing, keeps what it needs, and covers some of `uncovered`. */
Squares blocks_offers(Arena *arena, Blocks *blocks, size_t drawing, const Mask *uncovered);

/* Adds uses for a cover of a drawing's uncovered pixels. */
void blocks_use_cover(Arena *scratch, Blocks *blocks, size_t drawing, const Squares *squares);

#endif
