/* Merging cells: few enough are left, each is legal, and hidden originals are found again. */
#include "support/unit.h"

#include "base/random.h"
#include "quantize/merge/merge.h"
#include "support/shown.h"

#include <string.h>

enum { GREATEST_ERROR = 3 * 255 * 255 };

static Task task;

static int release(void **state)
{
    (void)state;
    task_free(&task);
    return 0;
}

static size_t pixel_count(const MergeInput *input)
{
    return (size_t)input->width * input->height;
}

static unsigned cell_size(const MergeInput *input)
{
    return input->cell_width * input->cell_height;
}

/* Where pixel `i` of a cell is, mirrored in x by bit 0 of `flip` and in y by bit 1. */
static size_t place(const MergeInput *input, size_t cell, unsigned i, unsigned flip)
{
    unsigned x = i % input->cell_width, y = i / input->cell_width;
    size_t columns = input->width / input->cell_width;
    x = flip & 1 ? input->cell_width - 1 - x : x;
    y = flip & 2 ? input->cell_height - 1 - y : y;
    return (cell / columns * input->cell_height + y) * input->width +
           cell % columns * input->cell_width + x;
}

static bool are_equal(const MergeInput *input, size_t a, size_t b)
{
    for (unsigned flip = 0; flip < (input->flips ? 4 : 1); flip++) {
        unsigned i = 0;
        while (i < cell_size(input) &&
               input->indices[place(input, a, i, 0)] == input->indices[place(input, b, i, flip)])
            i++;
        if (i == cell_size(input))
            return true;
    }
    return false;
}

static bool is_blank(const MergeInput *input, const uint8_t *indices, size_t cell)
{
    for (unsigned i = 0; i < cell_size(input); i++)
        if (indices[place(input, cell, i, 0)])
            return false;
    return true;
}

static unsigned count_distinct(const MergeInput *input)
{
    unsigned count = 0;
    bool has_blank = false;
    for (size_t cell = 0; cell < pixel_count(input) / cell_size(input); cell++) {
        size_t earlier = 0;
        while (earlier < cell && !are_equal(input, earlier, cell))
            earlier++;
        count += earlier == cell;
        has_blank |= is_blank(input, input->indices, cell);
    }
    return count + (input->reserve_blank && !has_blank);
}

static uint8_t *copy_indices(const MergeInput *input)
{
    return memcpy(ARENA_NEW(&task.arena, uint8_t, pixel_count(input)), input->indices,
                  pixel_count(input));
}

/* Fills the picture with `originals` tiles in turn, mirrored if allowed, with `specks` random
 * pixels in each cell. Tile 0 is blank if `holes`. Returns the picture without the specks. */
static uint8_t *draw(Random *random, MergeInput *input, unsigned originals, unsigned specks,
                     bool holes)
{
    Color *palette = ARENA_NEW(&task.arena, Color, CGRAM_COLORS);
    for (unsigned index = 0; index < CGRAM_COLORS; index++)
        palette[index] = (Color)random_below(random, COLOR_COUNT);
    input->palette = palette;
    input->indices = ARENA_NEW(&task.arena, uint8_t, pixel_count(input));
    uint8_t *clean = copy_indices(input);
    unsigned size = input->bank_size, banks = MIN(CGRAM_COLORS / size, PALETTE_BANKS);
    for (size_t cell = 0; cell < pixel_count(input) / cell_size(input); cell++) {
        Random tile = {cell % originals};
        if (holes && tile.state == 0)
            continue;
        unsigned first = random_below(&tile, banks) * size;
        unsigned flip = input->flips ? random_below(random, 4) : 0;
        for (unsigned i = 0; i < cell_size(input); i++) {
            unsigned entry = !holes + random_below(&tile, size - !holes);
            size_t at = place(input, cell, i, flip);
            clean[at] = input->indices[at] = (uint8_t)(entry ? first + entry : 0);
        }
        for (unsigned i = 0; i < specks; i++)
            input->indices[place(input, cell, random_below(random, cell_size(input)), 0)] =
                (uint8_t)(first + 1 + random_below(random, size - 1));
    }
    return clean;
}

static Merged measure(const MergeInput *input, const uint8_t *before, const uint8_t *after)
{
    Merged merged = {0};
    for (size_t i = 0; i < pixel_count(input); i++) {
        bool was = before[i] || input->has_backdrop, is = after[i] || input->has_backdrop;
        Rgba wanted = input->source ? input->source[i] : shown_pixel(input->palette[before[i]]);
        merged.pixel_count += was || is;
        merged.shape_errors += was != is;
        if (was || is)
            merged.squared_error +=
                was == is ? shown_error(input->palette[after[i]], wanted) : GREATEST_ERROR;
    }
    return merged;
}

static void check(const MergeInput *input, const uint8_t *before, Merged merged)
{
    assert_in_range(count_distinct(input), 1, input->most_cells);
    Merged expected = measure(input, before, input->indices);
    assert_int_equal(merged.squared_error, expected.squared_error);
    assert_int_equal(merged.pixel_count, expected.pixel_count);
    assert_int_equal(merged.shape_errors, expected.shape_errors);

    bool used[CGRAM_COLORS] = {true};
    for (size_t i = 0; i < pixel_count(input); i++)
        used[before[i]] = true;
    for (size_t cell = 0; cell < pixel_count(input) / cell_size(input); cell++) {
        uint64_t banks = 0;
        for (unsigned i = 0; i < cell_size(input); i++) {
            uint8_t index = input->indices[place(input, cell, i, 0)];
            assert_true(used[index]);
            banks |= (uint64_t)(index != 0) << index / input->bank_size;
        }
        assert_in_range(__builtin_popcountll(banks), 0, 1);
        assert_true(banks == 0 || input->has_backdrop || !is_blank(input, before, cell));
    }
}

static const Rgba *draw_source(Random *random, const MergeInput *input)
{
    Rgba *source = ARENA_NEW(&task.arena, Rgba, pixel_count(input));
    for (size_t i = 0; i < pixel_count(input); i++) {
        source[i] = shown_pixel(input->palette[input->indices[i]]);
        source[i].g ^= (uint8_t)random_below(random, 8);
        source[i].a = input->indices[i] || input->has_backdrop ? 255 : 0;
    }
    return source;
}

static void leaves_few_enough_legal_cells_on_any_processor(void **state)
{
    (void)state;
    static const unsigned SIZES[] = {4, 16, 256};
    Random random = {1};
    for (unsigned trial = 0; trial < 120; trial++) {
        MergeInput input = {.cell_width = 8U << random_below(&random, 2),
                            .cell_height = 8U << random_below(&random, 2),
                            .bank_size = SIZES[random_below(&random, 3)],
                            .has_backdrop = random_below(&random, 2),
                            .flips = random_below(&random, 2),
                            .most_cells = 1 + random_below(&random, 1U << trial % 7),
                            .reserve_blank = random_below(&random, 2)};
        input.width = input.cell_width * (1 + random_below(&random, trial % 10 ? 12 : 80));
        input.height = input.cell_height * (1 + random_below(&random, 12));
        draw(&random, &input, 1 + random_below(&random, 60), trial % 4, random_below(&random, 2));
        input.source = random_below(&random, 2) ? draw_source(&random, &input) : NULL;
        const uint8_t *before = copy_indices(&input);
        bool fits = count_distinct(&input) <= input.most_cells;
        MergeInput other = input;
        other.indices = copy_indices(&input);

        task.cpu = cpu_variant(CPU_VARIANTS - 1);
        check(&input, before, merge_cells(&task, &input));
        if (fits)
            assert_memory_equal(input.indices, before, pixel_count(&input));
        task.cpu = cpu_variant(trial % 2);
        merge_cells(&task, &other);
        assert_memory_equal(input.indices, other.indices, pixel_count(&input));
    }
}

static void does_as_well_as_the_hidden_originals(void **state)
{
    (void)state;
    Random random = {2};
    task.cpu = cpu_detect();
    for (unsigned trial = 0; trial < 8; trial++) {
        MergeInput input = {.width = 256,
                            .height = trial < 4 ? 24 : 512,
                            .cell_width = 8,
                            .cell_height = 8,
                            .bank_size = 16,
                            .flips = trial & 1,
                            .most_cells = 40};
        const uint8_t *clean = draw(&random, &input, input.most_cells, 3, trial & 2);
        uint64_t planted = measure(&input, input.indices, clean).squared_error;
        assert_in_range(merge_cells(&task, &input).squared_error, 1, planted + planted / 50);
    }
}

static void merges_only_the_most_alike_pair_when_one_cell_must_go(void **state)
{
    (void)state;
    Random random = {3};
    MergeInput input = {.width = 8 * 101,
                        .height = 8,
                        .cell_width = 8,
                        .cell_height = 8,
                        .bank_size = 16,
                        .most_cells = 100};
    draw(&random, &input, 100, 0, false);
    size_t speck = place(&input, 100, 9, 0);
    input.indices[speck] =
        (uint8_t)(input.indices[speck] + (input.indices[speck] % 16 == 1 ? 1 : -1));
    const uint8_t *before = copy_indices(&input);
    merge_cells(&task, &input);
    assert_int_equal(count_distinct(&input), 100);
    for (size_t i = 0; i < pixel_count(&input); i++)
        assert_true(input.indices[i] == before[i] || i == speck || i == place(&input, 0, 9, 0));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(leaves_few_enough_legal_cells_on_any_processor),
        cmocka_unit_test(does_as_well_as_the_hidden_originals),
        cmocka_unit_test(merges_only_the_most_alike_pair_when_one_cell_must_go),
    };
    return cmocka_run_group_tests(tests, NULL, release);
}
