/* An animation's drawings, cut into sprites and the blocks of tiles that those show. */
#ifndef KINDS_ANIMATION_CUT_H
#define KINDS_ANIMATION_CUT_H

#include "base/archive.h"
#include "base/task.h"
#include "kinds/animation/cover.h"

/* Palette indices, row by row; 0 is transparent. */
typedef struct {
    int width, height;
    uint8_t *pixels;
} Bitmap;

static inline uint8_t bitmap_at(const Bitmap *bitmap, int x, int y)
{
    bool inside = (unsigned)x < (unsigned)bitmap->width && (unsigned)y < (unsigned)bitmap->height;
    return inside ? bitmap->pixels[y * bitmap->width + x] : 0;
}

/* A drawing's squares show their blocks, mirrored by their flips. Where squares overlap they agree,
 * so they may be drawn in any order. */
typedef struct {
    Squares *drawings;
    ARRAY(Bitmap) blocks;
} Cut;

/* The most slivers on a line that a cover of the drawing may have, and a first cover. That is the
 * best grid, which breaks the limit if it is beyond the console's. */
CoverProblem cut_start(Arena *arena, const Bitmap *drawing, SpriteSizes sizes, Prices prices,
                       Cover *cover);

/* Each drawing has the cheapest cover that we find, and blocks of its own. */
Cut cut_apart(Arena *arena, const Bitmap *drawings, size_t count, SpriteSizes sizes);

/* Drawings share blocks. The cost of them all together is what is kept low. Gives up, and returns
 * false, once they are far beyond `most_tiles`. Those that are `shrunk` copies seldom share, and
 * are cut only once. */
bool cut_together(Task *task, const Bitmap *drawings, const bool *shrunk, size_t count,
                  SpriteSizes sizes, int most_tiles, Cut *cut);

void cut_archive(Archive *archive, Cut *cut, size_t count);

#endif
