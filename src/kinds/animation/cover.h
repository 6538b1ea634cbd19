/* Covering a frame's pixels with freely placed square sprites of two sizes, at the least cost. */
#ifndef KINDS_ANIMATION_COVER_H
#define KINDS_ANIMATION_COVER_H

#include "base/buffer.h"
#include "kinds/animation/mask.h"

/* A sprite of 64 cannot be shown across the top or the bottom of the screen: its rows wrap round.
 */
enum { COVER_LARGEST_SIDE = 32 };

/* What the console can draw on one line. A sliver is 8 pixels of one sprite. */
enum { LINE_MOST_SLIVERS = 34, LINE_MOST_SPRITES = 32 };

typedef struct {
    int small, large; /* pixels on a side; they may be equal */
} SpriteSizes;

typedef struct {
    int tile, sprite;
} Prices;

typedef struct {
    int x, y, side;
    /* NULL for a sprite with tiles of its own. Else it shows tiles that are paid for, and these are
     * the pixels of each of its rows that it covers. */
    const uint64_t *rows;
    /* What it shows: a block, or the part of a larger one that starts at block_x, block_y. */
    int block, block_x, block_y, flips;
} Square;

typedef ARRAY(Square) Squares;

typedef struct {
    Squares squares; /* those that a search placed first come first */
    int cost;
} Cover;

typedef struct {
    Mask mask;
    SpriteSizes sizes;
    Prices prices;
    int most_slivers; /* on any line */
    Squares placed;   /* sprites that are there already, and take their share of those */
    Squares offers;   /* each with `rows` */
    int beam;         /* how many partial covers of each cost are kept */
} CoverProblem;

/* The nonzero ones of `width` x `height` indices. */
Mask cover_mask(Arena *arena, const uint8_t *pixels, int width, int height);

/* The cheapest grid of one size at any offset, less its empty squares; of those, the one with the
 * fewest slivers on its worst line. */
Squares cover_by_grid(Arena *arena, const Mask *mask, int side);

enum { COVER_CORNERS = 4 };

/* Replaces `best` if it finds a cover that costs less. `flips` says from which corner it starts:
 * 1 is the right, 2 the bottom. Four narrow searches find more than one wide one. */
void cover_improve(Arena *arena, const CoverProblem *problem, int flips, Cover *best);

int cover_square_cost(const Square *square, Prices prices);

/* The most on any line. */
int cover_slivers(const Squares *squares);
int cover_sprites_on_a_line(const Squares *squares);

#endif
