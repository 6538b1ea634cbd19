/* Pictures that share a palette leave an indexed file's entries where the artist put them. */
#include "graphics/gfx.h"
#include "support/converting.h"

#include "base/random.h"

/* Asserts that every pixel still has its colour, from one bank in each cell. */
static GfxPalette share(Task *task, const Picture *pictures, const unsigned *depths, Gfx *gfx)
{
    for (size_t i = 0; i < 2; i++) {
        GfxRules rules = {depths[i], COLORS_AUTO, .palettes = PALETTE_BANKS, .shape = {8, 8},
                          .no_backdrop = true};
        assert_true(gfx_from_picture(task, &pictures[i], &rules, &gfx[i]));
    }
    GfxPalette palette;
    assert_true(gfx_color(task, gfx, 2, &palette));
    for (size_t i = 0; i < 2; i++) {
        const uint8_t *indices = grid_join(&task->arena, &gfx[i].indices);
        for (size_t at = 0; at < (size_t)gfx[i].width * gfx[i].height; at++) {
            assert_int_equal(palette_decode(palette.bytes, indices[at]),
                             color_from_rgba(picture_pixel(&pictures[i], at)));
            assert_int_not_equal(indices[at] % (1U << depths[i]), 0);
            assert_int_equal(indices[at] >> depths[i],
                             indices[at % gfx[i].width / 8 * 8] >> depths[i]);
        }
    }
    return palette;
}

static void expect_kept(Task *task, const Gfx *gfx, const Picture *picture)
{
    assert_memory_equal(grid_join(&task->arena, &gfx->indices), picture->indices,
                        (size_t)picture->width * picture->height);
}

static void entries_for_cycling_stay_apart_from_their_twins(void **state)
{
    Task *task = *state;
    Picture waterfall = new_indexed(task, 16, 8), hill = new_rgba(task, 16, 8);
    memcpy(&waterfall.palette[8], &waterfall.palette[1], 3 * sizeof(Rgba));
    fill_tile(&waterfall, 0, 1, 3);
    fill_tile(&waterfall, 1, 8, 10);
    fill_tile(&hill, 0, 1, 3);
    fill_tile(&hill, 1, 40, 43);
    for (size_t entry = 12; entry < 16; entry++)
        waterfall.palette[entry] = (Rgba){0, 0, 0, 255};
    for (size_t first = 0; first < 2; first++) {
        Gfx gfx[2];
        Picture pictures[] = {first ? hill : waterfall, first ? waterfall : hill};
        GfxPalette palette = share(task, pictures, (unsigned[]){4, 4}, gfx);
        expect_kept(task, &gfx[first], &waterfall);
        assert_int_equal(palette.bytes.size, 32);
        assert_int_equal(palette_decode(palette.bytes, 11), test_color(11));
        assert_memory_equal(gfx[!first].indices.cells, "\1\2\3", 3);
    }
}

static void the_first_keeps_its_indices_at_any_depths(void **state)
{
    Task *task = *state;
    for (uint64_t seed = 0; seed < 200; seed++) {
        Random random = {seed};
        unsigned depths[] = {2U << seed % 3, 2U << seed / 3 % 3};
        Picture pictures[] = {new_indexed(task, 16, 8),
                              (seed % 2 ? new_indexed : new_rgba)(task, 16, 8)};
        for (unsigned tile = 0; tile < 2; tile++) {
            unsigned first = 1 + 4 * random_below(&random, 3),
                     other = 1 + random_below(&random, 40);
            fill_tile(&pictures[0], tile, first, first + random_below(&random, 3));
            fill_tile(&pictures[1], tile, other, other + random_below(&random, 3));
        }
        pictures[1].palette[2] = color_to_rgba(test_color(999));
        Gfx gfx[2];
        share(task, pictures, depths, gfx);
        expect_kept(task, gfx, pictures);
    }
}

static void entries_move_when_nothing_else_fits(void **state)
{
    Task *task = *state;
    Picture pictures[] = {new_indexed(task, 8, 8), new_rgba(task, 8, 8)};
    fill_tile(&pictures[0], 0, 125, 127);
    fill_tile(&pictures[1], 0, 300, 314);
    Gfx gfx[2];
    assert_int_equal(share(task, pictures, (unsigned[]){4, 4}, gfx).bytes.size, 64);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        CONVERTING_TEST(entries_for_cycling_stay_apart_from_their_twins),
        CONVERTING_TEST(the_first_keeps_its_indices_at_any_depths),
        CONVERTING_TEST(entries_move_when_nothing_else_fits),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
