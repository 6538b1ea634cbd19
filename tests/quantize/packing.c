/* Packing colour sets into banks, against planted answers and an exhaustive search. */
#include "support/unit.h"

#include "base/random.h"
#include "quantize/pack/packing.h"

#include <string.h>

enum { CAPACITY = 15, MOST_POOL = 128 };

static Arena arena;

static int release(void **state)
{
    (void)state;
    arena_free(&arena);
    return 0;
}

static ColorSet draw_subset(Random *random, ColorSet from, unsigned count)
{
    Color *colors = ARENA_NEW(&arena, Color, from.count);
    memcpy(colors, from.colors, from.count * sizeof *colors);
    for (unsigned i = 0; i < count; i++) {
        unsigned pick = i + random_below(random, from.count - i);
        Color color = colors[pick];
        colors[pick] = colors[i];
        colors[i] = color;
    }
    return (ColorSet){colors, (uint16_t)count};
}

static ColorSet run_of(unsigned first, unsigned count)
{
    Color *colors = ARENA_NEW(&arena, Color, count);
    for (unsigned i = 0; i < count; i++)
        colors[i] = (Color)(first + i);
    return (ColorSet){colors, (uint16_t)count};
}

static bool holds(ColorSet set, Color color)
{
    for (unsigned i = 0; i < set.count; i++)
        if (set.colors[i] == color)
            return true;
    return false;
}

static Packing expect_fit(const PackingInput *input)
{
    Packing packing;
    assert_true(packing_solve(&arena, input, &packing));
    assert_in_range(packing.bank_count, 1, input->most_banks);
    for (unsigned bank = 0; bank < packing.bank_count; bank++) {
        assert_in_range(packing.banks[bank].count, 0, input->capacity);
        assert_false(packing.has_backdrop && holds(packing.banks[bank], packing.backdrop));
    }
    for (size_t cell = 0; cell < input->cell_count; cell++) {
        assert_in_range(packing.cell_banks[cell], 0, packing.bank_count - 1);
        for (unsigned i = 0; i < input->cells[cell].count; i++) {
            Color color = input->cells[cell].colors[i];
            assert_true(holds(packing.banks[packing.cell_banks[cell]], color) ||
                        (packing.has_backdrop && color == packing.backdrop));
        }
    }
    return packing;
}

/* Each cell takes some colours of one hidden bank, and the banks all draw on one pool. */
typedef struct {
    unsigned banks, capacity, pool, fewest, most, cells;
} Planting;

static PackingInput plant(Random *random, Planting planting)
{
    ColorSet banks[PALETTE_BANKS], *cells = ARENA_NEW(&arena, ColorSet, planting.cells);
    for (unsigned bank = 0; bank < planting.banks; bank++)
        banks[bank] = draw_subset(random, run_of(0, planting.pool), planting.capacity);
    for (unsigned cell = 0; cell < planting.cells; cell++) {
        unsigned count =
            planting.fewest + random_below(random, planting.most - planting.fewest + 1);
        cells[cell] = draw_subset(random, banks[random_below(random, planting.banks)], count);
    }
    return (PackingInput){cells,          planting.cells, planting.capacity,
                          planting.banks, BACKDROP_NONE,  0};
}

/* Small cells and a small pool hide the banks best: greedy rules need more of them. */
static void finds_banks_that_share_many_colors(void **state)
{
    (void)state;
    static const Planting PLANTINGS[] = {
        {8, 15, 120, 0, 15, 900}, {8, 15, 40, 2, 6, 900}, {8, 15, 24, 4, 10, 900},
        {8, 15, 60, 2, 4, 300},   {8, 15, 40, 3, 5, 120}, {8, 15, 32, 4, 4, 900},
        {8, 15, 50, 2, 2, 500},   {4, 15, 30, 2, 5, 100}, {8, 3, 16, 2, 2, 100}};
    Random random = {1};
    for (size_t i = 0; i < 4 * COUNT_OF(PLANTINGS); i++) {
        PackingInput input = plant(&random, PLANTINGS[i % COUNT_OF(PLANTINGS)]);
        assert_false(expect_fit(&input).has_backdrop);
    }
}

/* Sets and banks are masks of colours here. The fewest banks, by subsets of the sets. */
static unsigned fewest_banks(const unsigned *sets, unsigned count, unsigned capacity)
{
    unsigned *colors = ARENA_NEW(&arena, unsigned, 1U << count);
    unsigned *fewest = ARENA_NEW(&arena, unsigned, 1U << count);
    for (unsigned some = 1; some < 1U << count; some++) {
        colors[some] = colors[some & (some - 1)] | sets[__builtin_ctz(some)];
        fewest[some] = count;
        for (unsigned bank = some; bank; bank = (bank - 1) & some)
            if ((unsigned)__builtin_popcount(colors[bank]) <= capacity)
                fewest[some] = MIN(fewest[some], 1 + fewest[some ^ bank]);
    }
    return fewest[(1U << count) - 1];
}

static void uses_as_few_banks_as_an_exhaustive_search(void **state)
{
    (void)state;
    enum { CELLS = 10, POOL = 12 };
    Random random = {2};
    for (unsigned trial = 0; trial < 150; trial++) {
        unsigned capacity = 3 + trial % 5, masks[CELLS] = {0};
        ColorSet cells[CELLS];
        for (unsigned cell = 0; cell < CELLS; cell++) {
            cells[cell] = draw_subset(&random, run_of(0, POOL), 2 + random_below(&random, 2));
            for (unsigned i = 0; i < cells[cell].count; i++)
                masks[cell] |= 1U << cells[cell].colors[i];
        }
        PackingInput input = {cells, CELLS, capacity, CELLS, BACKDROP_NONE, 0};
        assert_int_equal(expect_fit(&input).bank_count, fewest_banks(masks, CELLS, capacity));
    }
}

static void keeps_the_order_of_first_use(void **state)
{
    (void)state;
    const Color later[] = {9, 7, 8}, again[] = {8, 9};
    ColorSet cells[] = {{0}, {later, 3}, run_of(1, 3), {again, 2}};
    Packing packing = expect_fit(&(PackingInput){cells, 4, 3, 8, BACKDROP_NONE, 0});
    assert_memory_equal(packing.cell_banks, "\0\0\1\0", 4);
    assert_memory_equal(packing.banks[0].colors, later, sizeof later);
}

static void gives_one_empty_bank_for_no_colors(void **state)
{
    (void)state;
    ColorSet cells[2] = {{0}};
    Packing packing = expect_fit(&(PackingInput){cells, 2, CAPACITY, 8, BACKDROP_IF_NEEDED, 0});
    assert_int_equal(packing.bank_count, 1);
    assert_int_equal(packing.banks[0].count, 0);
}

static void takes_a_backdrop_only_for_the_room(void **state)
{
    (void)state;
    ColorSet cells[] = {run_of(0, 15), run_of(14, 15)};
    PackingInput input = {cells, 2, CAPACITY, 2, BACKDROP_IF_NEEDED, 0};
    assert_false(expect_fit(&input).has_backdrop);

    cells[0] = run_of(0, 16);
    cells[1] = run_of(15, 16);
    assert_int_equal(expect_fit(&input).backdrop, 15);

    cells[0] = run_of(0, 3);
    input = (PackingInput){cells, 1, CAPACITY, 1, BACKDROP_GIVEN, 1};
    assert_int_equal(expect_fit(&input).banks[0].count, 2);
}

/* No cell is overfull, and the one colour that can be the backdrop is the least used. */
static void finds_a_rare_backdrop(void **state)
{
    (void)state;
    enum { RARE = 1000, PER_BANK = 40 };
    Random random = {3};
    ColorSet cells[PALETTE_BANKS * PER_BANK];
    for (unsigned cell = 0; cell < COUNT_OF(cells); cell++) {
        ColorSet bank = run_of(cell / PER_BANK * CAPACITY, CAPACITY);
        cells[cell] = draw_subset(&random, bank, 12);
        if (cell % PER_BANK == 0)
            ((Color *)cells[cell].colors)[0] = RARE;
    }
    PackingInput input = {cells, COUNT_OF(cells), CAPACITY, PALETTE_BANKS, BACKDROP_IF_NEEDED, 0};
    assert_int_equal(expect_fit(&input).backdrop, RARE);
}

static void names_overfull_cells(void **state)
{
    (void)state;
    ColorSet cells[] = {run_of(0, 15), run_of(0, 17), run_of(40, 2), run_of(20, 16)};
    Packing packing;
    assert_false(packing_solve(
        &arena, &(PackingInput){cells, 4, CAPACITY, 8, BACKDROP_IF_NEEDED, 0}, &packing));
    assert_true(packing.overfull);
    assert_int_equal(packing.left_over_count, 2);
    assert_int_equal(packing.left_over[0], 1);
    assert_int_equal(packing.left_over[1], 3);
}

static void names_cells_without_which_the_rest_fit(void **state)
{
    (void)state;
    Random random = {4};
    PackingInput input = plant(&random, (Planting){8, 15, MOST_POOL, 6, 12, 200});
    input.most_banks = 6;
    Packing packing;
    assert_false(packing_solve(&arena, &input, &packing));
    assert_false(packing.overfull);
    assert_int_equal(packing.banks_needed, 8);
    assert_in_range(packing.left_over_count, 1, input.cell_count / 4);
    for (size_t i = 0; i < packing.left_over_count; i++)
        ((ColorSet *)input.cells)[packing.left_over[i]].count = 0;
    expect_fit(&input);
}

static void stops_counting_banks_at_its_limit(void **state)
{
    (void)state;
    ColorSet cells[PACKING_MOST_BANKS + 6];
    for (unsigned cell = 0; cell < COUNT_OF(cells); cell++)
        cells[cell] = run_of(cell * CAPACITY, CAPACITY);
    PackingInput input = {cells, COUNT_OF(cells), CAPACITY, 8, BACKDROP_NONE, 0};
    Packing packing;
    assert_false(packing_solve(&arena, &input, &packing));
    assert_int_equal(packing.banks_needed, 0);
    assert_int_equal(packing.left_over_count, COUNT_OF(cells) - 8);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(finds_banks_that_share_many_colors),
        cmocka_unit_test(uses_as_few_banks_as_an_exhaustive_search),
        cmocka_unit_test(keeps_the_order_of_first_use),
        cmocka_unit_test(gives_one_empty_bank_for_no_colors),
        cmocka_unit_test(takes_a_backdrop_only_for_the_room),
        cmocka_unit_test(finds_a_rare_backdrop),
        cmocka_unit_test(names_overfull_cells),
        cmocka_unit_test(names_cells_without_which_the_rest_fit),
        cmocka_unit_test(stops_counting_banks_at_its_limit),
    };
    return cmocka_run_group_tests(tests, NULL, release);
}
