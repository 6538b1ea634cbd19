/* Covers by a grid, and the measures of any cover. */
#include "kinds/animation/cover.h"
#include "snes/tile.h"

#include <limits.h>

Mask cover_mask(Arena *arena, const uint8_t *pixels, int width, int height)
{
    Mask mask = {width, height, MAX(1, (width + MASK_WORD_BITS - 1) / MASK_WORD_BITS)};
    mask.words = ARENA_NEW(arena, uint64_t, (size_t)(mask.stride * height));
    for (int y = 0; y < height; y++)
        for (int x = 0; x < width; x++)
            mask.words[y * mask.stride + x / MASK_WORD_BITS] |=
                (uint64_t)(pixels[y * width + x] != 0) << x % MASK_WORD_BITS;
    return mask;
}

int cover_square_cost(const Square *square, Prices prices)
{
    int tiles = square->rows ? 0 : square->side * square->side / TILE_PIXELS;
    return prices.sprite + prices.tile * tiles;
}

/* The worst line is always the top line of some square. */
static int most_on_a_line(const Squares *squares, bool slivers)
{
    int most = 0;
    for (size_t top = 0; top < squares->count; top++) {
        int y = squares->items[top].y, sum = 0;
        for (const Square *one = squares->items; one < squares->items + squares->count; one++)
            if (one->y <= y && y < one->y + one->side)
                sum += slivers ? one->side / TILE_SIDE : 1;
        most = MAX(most, sum);
    }
    return most;
}

int cover_slivers(const Squares *squares)
{
    return most_on_a_line(squares, true);
}

int cover_sprites_on_a_line(const Squares *squares)
{
    return most_on_a_line(squares, false);
}

/* A row for each row of the grid that starts at `top`: the columns of pixels that it holds. */
static void merge_rows(const Mask *mask, int top, int side, Mask *bands)
{
    bands->height = (mask->height - top + side - 1) / side;
    memset(bands->words, 0, sizeof(uint64_t) * (size_t)(bands->height * mask->stride));
    for (int y = 0; y < mask->height; y++)
        for (int word = 0; word < mask->stride; word++)
            bands->words[(y - top) / side * mask->stride + word] |=
                mask->words[y * mask->stride + word];
}

Squares cover_by_grid(Arena *arena, const Mask *mask, int side)
{
    Mask bands = *mask;
    bands.words = ARENA_RAW(arena, uint64_t, (size_t)((mask->height / side + 2) * mask->stride));
    int least = INT_MAX, narrowest = INT_MAX, best_left = 0, best_top = 0;
    for (int top = 0; top > -side; top--) {
        merge_rows(mask, top, side, &bands);
        for (int left = 0; left > -side; left--) {
            int count = 0, widest = 0;
            for (int band = 0; band < bands.height; band++) {
                int across = 0;
                for (int x = left; x < mask->width; x += side)
                    across += (mask_read(&bands, x, band) & mask_ones(side)) != 0;
                count += across;
                widest = MAX(widest, across);
            }
            if (count < least || (count == least && widest < narrowest))
                least = count, narrowest = widest, best_left = left, best_top = top;
        }
    }
    Squares squares = {0};
    merge_rows(mask, best_top, side, &bands);
    for (int band = 0; band < bands.height; band++)
        for (int x = best_left; x < mask->width; x += side)
            if (mask_read(&bands, x, band) & mask_ones(side))
                ARRAY_PUSH(arena, &squares, (Square){x, best_top + band * side, side});
    return squares;
}
