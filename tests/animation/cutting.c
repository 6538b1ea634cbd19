/* The cutter, on random drawings: what it gives is the drawing, within the cap, and near the best.
 */
#include "support/unit.h"

#include "base/random.h"
#include "kinds/animation/cut.h"
#include "support/task_fixture.h"

#include <string.h>

static const SpriteSizes SIZES[] = {{8, 16}, {8, 32}, {16, 32}, {8, 8}};

static int below(Random *random, int limit)
{
    return (int)random_below(random, (uint32_t)limit);
}

/* Pastes a few of the same ellipses, moved and mirrored, so that drawings have parts in common. */
static Bitmap random_drawing(Random *random, int width, int height, int colors)
{
    Bitmap drawing = {width, height, ARENA_NEW(&task.arena, uint8_t, (size_t)(width * height))};
    for (int parts = below(random, 5); parts > 0; parts--) {
        int shape = below(random, 4), across = 1 + shape * 4, down = 12 - shape * 3;
        int x = below(random, width), y = below(random, height), flips = below(random, 4);
        for (int at = 0; at < width * height; at++) {
            int u = (at % width - x) * (flips & 1 ? -1 : 1),
                v = (at / width - y) * (flips & 2 ? -1 : 1);
            if (u * u * down * down + v * v * across * across <= across * across * down * down)
                drawing.pixels[at] = (uint8_t)(1 + (200 + u * 3 + v * (v + shape)) % colors);
        }
    }
    return drawing;
}

/* Every pixel that a sprite shows is right, whichever sprite is in front, and none is left out. */
static void assert_shows(const Cut *cut, size_t number, const Bitmap *drawing)
{
    uint8_t *shown = ARENA_NEW(&task.arena, uint8_t, (size_t)(drawing->width * drawing->height));
    FOR_EACH (square, cut->drawings[number])
        for (int at = 0; at < square->side * square->side; at++) {
            int u = at % square->side, v = at / square->side;
            uint8_t pixel = bitmap_at(&cut->blocks.items[square->block], square->block_x + u,
                                      square->block_y + v);
            int x = square->x + (square->flips & 1 ? square->side - 1 - u : u);
            int y = square->y + (square->flips & 2 ? square->side - 1 - v : v);
            if (pixel) {
                assert_int_equal(pixel, bitmap_at(drawing, x, y));
                shown[y * drawing->width + x] = pixel;
            }
        }
    assert_memory_equal(shown, drawing->pixels, (size_t)(drawing->width * drawing->height));
}

static int worst_line(const Squares *squares, int height)
{
    int worst = 0;
    for (int y = -COVER_LARGEST_SIDE; y < height + COVER_LARGEST_SIDE; y++) {
        int slivers = 0;
        FOR_EACH (square, *squares)
            slivers += y >= square->y && y < square->y + square->side ? square->side / 8 : 0;
        worst = MAX(worst, slivers);
    }
    return worst;
}

static int tiles_of(const Cut *cut)
{
    int tiles = 0;
    FOR_EACH (block, cut->blocks)
        tiles += block->width * block->height / 64;
    return tiles;
}

static void any_cut_is_exact_and_no_wider_than_a_grid(void **state)
{
    (void)state;
    enum { COUNT = 4 };
    Random random = {7};
    for (size_t trial = 0; trial < 40; trial++) {
        SpriteSizes sizes = SIZES[trial % COUNT_OF(SIZES)];
        int width = 1 + below(&random, 90), height = 1 + below(&random, 50),
            colors = 1 + below(&random, 15);
        Bitmap drawings[COUNT];
        for (size_t i = 0; i < COUNT; i++)
            drawings[i] = random_drawing(&random, width, height, colors);
        Cut cuts[2] = {cut_apart(&task.arena, drawings, COUNT, sizes)};
        assert_true(cut_together(&task, drawings, (bool[COUNT]){0}, COUNT, sizes, 512, &cuts[1]));
        for (size_t i = 0; i < 2 * COUNT; i++) {
            Mask mask = cover_mask(&task.arena, drawings[i / 2].pixels, width, height);
            Squares grid = cover_by_grid(&task.arena, &mask, sizes.large);
            assert_shows(&cuts[i % 2], i / 2, &drawings[i / 2]);
            assert_in_range(worst_line(&cuts[i % 2].drawings[i / 2], height), 0,
                            worst_line(&grid, height));
        }
        task_free(&task);
    }
}

static void a_mirror_image_takes_no_tile(void **state)
{
    (void)state;
    Random random = {3};
    Bitmap drawings[4];
    uint8_t pixels[4][27 * 30];
    for (int at = 0; at < 27 * 30; at++) {
        uint8_t pixel = (uint8_t)below(&random, 16);
        for (int flips = 0; flips < 4; flips++) {
            drawings[flips] = (Bitmap){27, 30, pixels[flips]};
            pixels[flips][(flips & 2 ? 29 - at / 27 : at / 27) * 27 +
                          (flips & 1 ? 26 - at % 27 : at % 27)] = pixel;
        }
    }
    Cut cut;
    assert_true(cut_together(&task, drawings, (bool[4]){0}, 4, SIZES[0], 512, &cut));
    assert_int_equal(tiles_of(&cut), 16);
    assert_false(cut_together(&task, drawings, (bool[4]){0}, 4, SIZES[0], 8, &cut));
}

/* Squares that are far apart and off any common grid need a sprite each, of their own size. */
static void nothing_is_spent_on_empty_space(void **state)
{
    (void)state;
    static const Square PLANTED[] = {
        {3, 1, 16}, {41, 22, 16}, {90, 47, 8}, {13, 70, 8}, {59, 93, 16}};
    Bitmap drawing = {100, 110, ARENA_NEW(&task.arena, uint8_t, 100 * 110)};
    for (const Square *square = PLANTED; square < PLANTED + COUNT_OF(PLANTED); square++)
        for (int y = 0; y < square->side; y++)
            memset(drawing.pixels + (square->y + y) * 100 + square->x, 1, (size_t)square->side);
    Cut cut = cut_apart(&task.arena, &drawing, 1, SIZES[0]);
    assert_int_equal(cut.drawings->count, 5);
    assert_int_equal(tiles_of(&cut), 14);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(any_cut_is_exact_and_no_wider_than_a_grid),
        cmocka_unit_test(a_mirror_image_takes_no_tile),
        cmocka_unit_test(nothing_is_spent_on_empty_space),
    };
    return cmocka_run_group_tests(tests, NULL, release);
}
