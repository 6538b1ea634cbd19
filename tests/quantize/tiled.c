/* The tiled quantiser: its result is legal and measured truly, and it finds planted palettes. */
#include "support/unit.h"

#include "base/random.h"
#include "quantize/fit/tiled.h"
#include "support/shown.h"

static Task task;

static int release(void **state)
{
    (void)state;
    task_free(&task);
    return 0;
}

static Tiled quantize(const TiledInput *input)
{
    Tiled tiled;
    task.cpu = cpu_detect();
    tiled_quantize(&task, input, &tiled);
    return tiled;
}

/* Slopes with noise, and so many pixels in 8 transparent. */
static Rgba *draw_slopes(Random *random, uint32_t width, uint32_t height, unsigned holes)
{
    Rgba *pixels = ARENA_NEW(&task.arena, Rgba, (size_t)width * height);
    unsigned grain = 1 + random_below(random, 80);
    for (uint32_t i = 0; i < width * height; i++) {
        uint32_t x = i % width, y = i / width;
        bool clear = random_below(random, 8) < holes || (holes && x < 16 && y < 16);
        pixels[i] = (Rgba){(uint8_t)(5 * x + random_below(random, grain)), (uint8_t)(7 * y),
                           (uint8_t)(x * y + random_below(random, grain)), clear ? 127 : 128};
    }
    return pixels;
}

static void check(const TiledInput *input, const Tiled *tiled)
{
    size_t count = (size_t)input->width * input->height, opaque = 0;
    uint32_t columns = (input->width + input->cell_width - 1) / input->cell_width;
    unsigned *cell_banks = ARENA_NEW(&task.arena, unsigned, count), highest = 0; /* each + 1 */
    uint64_t error = 0;
    bool used[CGRAM_COLORS] = {false}, on_backdrop = false;
    for (size_t i = 0; i < count; i++) {
        unsigned index = tiled->indices[i], bank = index / input->bank_size;
        if (input->pixels[i].a < 128) {
            assert_int_equal(index, 0);
            continue;
        }
        opaque++;
        used[index] = true;
        highest = MAX(highest, index);
        on_backdrop |= index == 0;
        error += shown_error(tiled->palette[index], input->pixels[i]);
        if (index == 0)
            continue;
        assert_int_not_equal(index % input->bank_size, 0);
        unsigned *cell_bank = &cell_banks[i / input->width / input->cell_height * columns +
                                          i % input->width / input->cell_width];
        assert_true(*cell_bank == 0 || *cell_bank == bank + 1);
        *cell_bank = bank + 1;
    }
    assert_int_equal(tiled->opaque_count, opaque);
    assert_int_equal(tiled->squared_error, error);
    assert_int_equal(tiled->has_backdrop, on_backdrop);
    assert_false(on_backdrop && (!input->use_backdrop || opaque < count));
    assert_int_equal(tiled->palette_used, highest + 1);
    assert_int_equal(tiled->bank_count, highest / input->bank_size + 1);
    assert_in_range(tiled->bank_count, 1, input->banks);
    for (unsigned index = 0; index < CGRAM_COLORS; index++)
        assert_true(used[index] || tiled->palette[index] == 0);
}

static void gives_legal_and_equal_results_for_any_shape(void **state)
{
    (void)state;
    static const unsigned SIDES[] = {8, 8, 16, 64}, SIZES[] = {2, 4, 11, 16};
    Random random = {1};
    for (unsigned trial = 0; trial < 30; trial++) {
        TiledInput input = {.width = 1 + random_below(&random, 70),
                            .height = 1 + random_below(&random, 24),
                            .cell_width = SIDES[random_below(&random, 4)],
                            .cell_height = SIDES[random_below(&random, 4)],
                            .banks = 1 + trial % PALETTE_BANKS,
                            .bank_size = trial % 16 ? SIZES[random_below(&random, 4)] : 256,
                            .use_backdrop = random_below(&random, 2),
                            .dither = (Dither)random_below(&random, 3)};
        input.pixels = draw_slopes(&random, input.width, input.height, trial % 3 ? 0 : trial / 3);
        Tiled first = quantize(&input), other;
        check(&input, &first);
        task.cpu = cpu_variant(trial % 2);
        tiled_quantize(&task, &input, &other);
        assert_memory_equal(first.palette, other.palette, sizeof first.palette);
        assert_memory_equal(first.indices, other.indices, (size_t)input.width * input.height);
    }
}

/* Cells of colours from hidden banks, each channel then moved by up to `blur`. Sets `planted` to
 * the error that those banks have. */
static TiledInput plant(Random *random, uint32_t side, unsigned banks, unsigned colors,
                        unsigned blur, uint64_t *planted)
{
    uint16_t words[PALETTE_BANKS][16];
    for (unsigned bank = 0; bank < banks; bank++)
        for (unsigned entry = 0; entry < colors; entry++) {
            words[bank][entry] = 0;
            for (unsigned shift = 0; shift < 15; shift += 5)
                words[bank][entry] |= (uint16_t)((2 + random_below(random, 28)) << shift);
        }
    Rgba *pixels = ARENA_NEW(&task.arena, Rgba, (size_t)side * side);
    *planted = 0;
    for (uint32_t i = 0; i < side * side; i++) {
        unsigned cell = i / side / 8 * (side / 8) + i % side / 8;
        uint16_t word = words[cell % banks][random_below(random, colors)];
        pixels[i] = shown_pixel(word);
        uint8_t *channels[] = {&pixels[i].r, &pixels[i].g, &pixels[i].b};
        for (size_t c = 0; c < COUNT_OF(channels); c++)
            *channels[c] = (uint8_t)(*channels[c] + random_below(random, 2 * blur + 1) - blur);
        *planted += shown_error(word, pixels[i]);
    }
    return (TiledInput){pixels, side, side, 8, 8, banks, colors + 1, false, DITHER_NONE};
}

static void finds_planted_palettes(void **state)
{
    (void)state;
    static const unsigned SHAPES[][2] = {{8, 15}, {8, 3}, {3, 15}, {1, 15}, {5, 7}};
    Random random = {2};
    for (size_t i = 0; i < COUNT_OF(SHAPES); i++) {
        uint64_t planted;
        TiledInput input = plant(&random, 64, SHAPES[i][0], SHAPES[i][1], 5, &planted);
        assert_in_range(quantize(&input).squared_error, 0, planted + planted / 100);
    }
}

static void shares_the_backdrop_between_banks(void **state)
{
    (void)state;
    Random random = {3};
    for (unsigned banks = 1; banks <= 4; banks *= 2) {
        uint64_t planted;
        TiledInput input = plant(&random, 32, banks, 3, 0, &planted);
        for (size_t i = 0; i < (size_t)32 * 32; i += 3)
            ((Rgba *)input.pixels)[i] = shown_pixel(0x7C1F);
        input.use_backdrop = true;
        Tiled tiled = quantize(&input);
        assert_int_equal(tiled.squared_error, 0);
        assert_true(tiled.has_backdrop);
    }
}

/* Most cells of a large picture are not in the sample that is searched. */
static void keeps_a_small_bright_thing_in_a_large_picture(void **state)
{
    (void)state;
    enum { SIDE = 1024, SPOTS = 3 };
    static const uint16_t WORDS[SPOTS] = {0x001F, 0x03E0, 0x7C00};
    Rgba *pixels = ARENA_NEW(&task.arena, Rgba, (size_t)SIDE * SIDE);
    for (size_t i = 0; i < (size_t)SIDE * SIDE; i++) {
        uint8_t grey = (uint8_t)(i / SIDE / 4);
        pixels[i] = (Rgba){grey, grey, grey, 255};
    }
    for (size_t spot = 0; spot < SPOTS; spot++)
        for (size_t i = 0; i < 16; i++)
            pixels[(300 * spot + i / 4) * SIDE + 400 + i % 4] = shown_pixel(WORDS[spot]);
    Tiled tiled = quantize(&(TiledInput){pixels, SIDE, SIDE, 8, 8, 8, 16, false, DITHER_NONE});
    for (size_t spot = 0; spot < SPOTS; spot++)
        assert_int_equal(tiled.palette[tiled.indices[300 * spot * SIDE + 400]], WORDS[spot]);
}

static void measures_the_worst_error_of_the_largest_cell(void **state)
{
    (void)state;
    enum { SIDE = 128 };
    Rgba *pixels = ARENA_NEW(&task.arena, Rgba, (size_t)SIDE * SIDE);
    for (size_t i = 0; i < (size_t)SIDE * SIDE; i++)
        pixels[i] = shown_pixel(i % SIDE < 64 ? 0x7FFF : 0);
    TiledInput input = {pixels, SIDE, SIDE, 64, 64, 2, 2, false, DITHER_NONE};
    assert_int_equal(quantize(&input).squared_error, 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(gives_legal_and_equal_results_for_any_shape),
        cmocka_unit_test(finds_planted_palettes),
        cmocka_unit_test(shares_the_backdrop_between_banks),
        cmocka_unit_test(keeps_a_small_bright_thing_in_a_large_picture),
        cmocka_unit_test(measures_the_worst_error_of_the_largest_cell),
    };
    return cmocka_run_group_tests(tests, NULL, release);
}
