/* Dithering: each pixel keeps to its cell's palette, and an area keeps its mean colour. */
#include "support/unit.h"

#include "base/random.h"
#include "quantize/dither/dither.h"
#include "support/distance.h"

#include <stdlib.h>

/* Partial cells, transparent pixels, and palettes of every size and place. */
static DitherInput random_input(Arena *arena, Random *random, uint32_t longest_side)
{
    DitherInput input = {0};
    input.width = longest_side - random_below(random, MIN(longest_side, 40));
    input.height = longest_side - random_below(random, MIN(longest_side, 40));
    input.cell_width = 8U << random_below(random, 2);
    input.cell_height = 8U << random_below(random, 2);
    size_t count = (size_t)input.width * input.height;
    Rgba *pixels = ARENA_RAW(arena, Rgba, count);
    CellPalette *cells = ARENA_RAW(arena, CellPalette, count);
    Color *colors = ARENA_RAW(arena, Color, 2 * CGRAM_COLORS);
    for (size_t i = 0; i < 2 * CGRAM_COLORS; i++)
        colors[i] = (Color)random_below(random, COLOR_COUNT);
    for (size_t i = 0; i < count; i++) {
        uint64_t bits = random_next(random);
        pixels[i] = (Rgba){(uint8_t)bits, (uint8_t)(bits >> 8), (uint8_t)(bits >> 16),
                           bits >> 24 & 7 ? 128 : 127};
        cells[i].entries = colors + (bits >> 32 & 255);
        cells[i].first = bits >> 40 & 1;
        cells[i].count = (uint16_t)(1 + random_below(random, bits >> 41 & 7 ? 16 : 255));
    }
    input.pixels = pixels;
    input.cells = cells;
    return input;
}

static uint64_t checked_error(const DitherInput *input, Dither dither, const uint8_t *indices)
{
    uint32_t columns = (input->width + input->cell_width - 1) / input->cell_width;
    uint64_t error = 0;
    for (uint32_t at = 0; at < input->width * input->height; at++) {
        uint32_t x = at % input->width, y = at / input->width;
        CellPalette cell = input->cells[y / input->cell_height * columns + x / input->cell_width];
        Rgba p = input->pixels[at];
        if (p.a < 128) {
            assert_int_equal(indices[at], 0);
            continue;
        }
        assert_in_range(indices[at], cell.first, cell.first + cell.count - 1);
        if (dither == DITHER_NONE)
            assert_int_equal(indices[at] - cell.first,
                             nearest_entry(p.r, p.g, p.b, cell.entries + cell.first, cell.count));
        error += squared_distance(p.r, p.g, p.b, cell.entries[indices[at]]);
    }
    return error;
}

static void pixels_keep_to_their_cells_on_any_processor(void **state)
{
    (void)state;
    Random random = {1};
    for (unsigned i = 0; i < 60; i++) {
        Task task = {0};
        Dither dither = (Dither)(i % 3);
        DitherInput input = random_input(&task.arena, &random, i < 3 ? 240 : 40);
        size_t count = (size_t)input.width * input.height;
        uint8_t *plain = ARENA_RAW(&task.arena, uint8_t, count);
        uint8_t *other = ARENA_RAW(&task.arena, uint8_t, count);
        uint64_t error = dither_picture(&task, &input, dither, plain);
        assert_int_equal(error, checked_error(&input, dither, plain));
        for (VectorLevel level = VECTOR_BASE; level <= cpu_detect().vector; level++) {
            task.cpu = (Cpu){3, level};
            assert_int_equal(dither_picture(&task, &input, dither, other), error);
            assert_memory_equal(other, plain, count);
        }
        task_free(&task);
    }
}

enum { SIDE = 64, AREA = SIDE * SIDE };

/* The mean red of a flat grey, drawn with four greys that are 74 to 91 apart. */
static int mean_of_flat(uint8_t grey, Dither dither)
{
    static const Color GREYS[] = {0, 0x421 * 9, 0x421 * 20, 0x421 * 31};
    static Rgba pixels[AREA];
    uint8_t indices[AREA];
    for (size_t at = 0; at < AREA; at++)
        pixels[at] = (Rgba){grey, grey, grey, 255};
    Task task = {.cpu = cpu_detect()};
    DitherInput input = {pixels, SIDE, SIDE, SIDE, SIDE, &(CellPalette){GREYS, 0, 4}};
    uint64_t error = dither_picture(&task, &input, dither, indices);
    assert_int_equal(error == 0, grey == 0 || grey == 74 || grey == 165 || grey == 255);
    task_free(&task);
    int sum = 0;
    for (size_t at = 0; at < AREA; at++)
        sum += shown_channel(GREYS[indices[at]], 0);
    return (sum + AREA / 2) / AREA;
}

static void a_flat_area_keeps_its_brightness(void **state)
{
    (void)state;
    assert_int_equal(mean_of_flat(110, DITHER_NONE), 74);
    for (int grey = 0; grey < 256; grey++) {
        /* The pattern has eight steps, so it is within a sixteenth of the gap. */
        assert_in_range(abs(mean_of_flat((uint8_t)grey, DITHER_ORDERED) - grey), 0, 6);
        assert_in_range(abs(mean_of_flat((uint8_t)grey, DITHER_DIFFUSION) - grey), 0, 2);
    }
}

static void psnr_is_in_decibels_a_channel(void **state)
{
    (void)state;
    assert_float_equal(dither_psnr(3 * 100, 100), 48.1308, 0.0001);
    assert_float_equal(dither_psnr(3 * 255 * 255, 1), 0, 0.0001);
    assert_float_equal(dither_psnr(0, 100), 99, 0.0001);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(pixels_keep_to_their_cells_on_any_processor),
        cmocka_unit_test(a_flat_area_keeps_its_brightness),
        cmocka_unit_test(psnr_is_in_decibels_a_channel),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
