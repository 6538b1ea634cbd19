/* How a picture's colours reach the palette: the rules of docs/backgrounds.md. */
#include "formats/picture.h"
#include "support/converting.h"

#include "base/file.h"

#include <string.h>

static const Kind *const BG = &KIND_TILESET;

static bool regrouped(const Product *product)
{
    return text_equal(stats_value(&product->stats, "regrouped"), "true");
}

static void save_palette(Task *task, const char *path, const uint8_t *numbers, size_t count)
{
    Buffer words = {.arena = &task->arena};
    for (size_t i = 0; i < count; i++)
        buffer_add_word(&words, test_color(numbers[i]));
    assert_true(file_write(task, path, buffer_bytes(&words)));
}

static void working_indices_are_kept(void **state)
{
    Picture picture = new_indexed(*state, 16, 8);
    fill_tile(&picture, 0, 0, 15);
    fill_tile(&picture, 1, 49, 55);
    Product product = converted(*state, BG, &picture, "colors=auto");
    expect_warning(*state, NULL);
    assert_false(regrouped(&product));
    assert_int_equal(product_word(&product, ".map", 1), 1 | 3 << 10);
    assert_int_equal(product_file(&product, ".pal").size, 4 * 32);
    for (unsigned i = 0; i < 64; i++)
        assert_int_equal(product_word(&product, ".pal", i), test_color(i));
}

static void other_indices_are_regrouped_behind_entry_0(void **state)
{
    /* Two banks in a tile, a bank's hidden first entry, a bank above 7, and past `palettes`. */
    static const struct {
        unsigned first, last;
        const char *settings;
    } CASES[] = {{12, 19, ""}, {32, 35, ""}, {129, 133, ""}, {33, 35, "palettes=2"}};
    for (size_t i = 0; i < COUNT_OF(CASES); i++) {
        Picture picture = new_indexed(*state, 16, 8);
        fill_tile(&picture, 1, CASES[i].first, CASES[i].last);
        Product product = converted(*state, BG, &picture, CASES[i].settings);
        expect_text(product.summary, "1 palette, regrouped");
        assert_int_equal(product_word(&product, ".pal", 0), test_color(0));
        expect_shown(*state, &product, (Encoding){0}, &picture);
    }
}

static void explicit_colors_keeps_the_indices_and_warns(void **state)
{
    Picture picture = new_indexed(*state, 8, 8);
    fill_tile(&picture, 0, 145, 150);
    Product product = converted(*state, BG, &picture, "colors=16");
    assert_int_equal(product_word(&product, ".map", 0), 1 << 10);
    assert_int_equal(product_file(&product, ".pal").size, 32);
    expect_warning(*state, "uses palette bank 9");
    expect_warning(*state, "uses index 150, but `colors` writes only 16");
    fill_tile(&picture, 0, 16, 20);
    converted(*state, BG, &picture, "colors=32");
    expect_warning(*state, "uses index 16, the first of its bank");
    fill_tile(&picture, 0, 12, 19);
    product = converted(*state, BG, &picture, "no-palette");
    assert_null(product_file(&product, ".pal").data);
    expect_warning(*state, "the palette that shows them is not written");
}

static void an_unused_transparent_entry_moves_no_index_of_the_games(void **state)
{
    Picture picture = new_indexed(*state, 8, 8);
    fill_tile(&picture, 0, 0, 5);
    Product plain = converted(*state, BG, &picture, "colors=16");
    picture.palette[9].a = 0;
    picture.has_alpha = true;
    Product product = converted(*state, BG, &picture, "colors=16");
    expect_warning(*state, "a transparent entry that no pixel uses");
    assert_true(bytes_equal(product_file(&product, ".pic"), product_file(&plain, ".pic")));
    product = converted(*state, BG, &picture, "colors=auto");
    expect_shown(*state, &product, (Encoding){0}, &picture);
    picture.indices[7] = 9;
    product = converted(*state, BG, &picture, "colors=16");
    expect_shown(*state, &product, (Encoding){0}, &picture);
}

static void the_backdrop_is_used_only_for_room(void **state)
{
    Picture picture = new_rgba(*state, 8, 8);
    fill_tile(&picture, 0, 1, 15);
    Product product = converted(*state, BG, &picture, "");
    assert_null(stats_value(&product.stats, "backdrop"));
    fill_tile(&picture, 0, 1, 16);
    product = converted(*state, BG, &picture, "");
    expect_text(product.summary, "as the backdrop");
    expect_shown(*state, &product, (Encoding){0}, &picture);
    expect_refusal(*state, BG, &picture, "palette-entry=1", "has 16 colours");
    picture.pixels[63].a = 0;
    expect_refusal(*state, BG, &picture, "bpp=4", "the tile at 0,0 has 16 colours");
}

static void eight_bpp_holds_256_colours_with_the_backdrop(void **state)
{
    Picture picture = new_rgba(*state, 40, 8);
    for (unsigned tile = 0; tile < 5; tile++)
        fill_tile(&picture, tile, tile % 4 * 64, tile % 4 * 64 + 63);
    Product product = converted(*state, BG, &picture, "bpp=8");
    expect_shown(*state, &product, (Encoding){.bpp = 8}, &picture);
    fill_tile(&picture, 4, 300, 301);
    expect_refusal(*state, BG, &picture, "bpp=8",
                   "has 258 colours, and the palette has room for 255");
}

static void too_many_banks_are_refused_with_their_cause(void **state)
{
    Task *task = *state;
    Picture picture = new_rgba(task, 80, 8);
    for (unsigned tile = 0; tile < 9; tile++)
        fill_tile(&picture, tile, tile * 15, tile * 15 + 14);
    expect_refusal(task, BG, &picture, "bpp=4",
                   "needs 9 palettes of 15 colours, and the console has 8");
    assert_int_equal(task->marks.count, 1);
    expect_refusal(task, BG, &picture, "palettes=3", "`palettes` allows 3");
    expect_refusal(task, BG, &picture, "palette-entry=2", "`palette-entry` leaves 6");
    expect_refusal(task, BG, &picture, "colors=32", "`colors` has room for 2");
    expect_refusal(task, BG, &picture, "colors=8", "`colors` has room for 7");
}

static void an_opaque_rgb_sheet_needs_a_key_colour(void **state)
{
    Picture picture = new_rgba(*state, 8, 8);
    fill_tile(&picture, 0, 1, 4);
    picture.pixels[0] = (Rgba){255, 0, 255, 255};
    expect_refusal(*state, &KIND_SHEET, &picture, "size=8", "`transparent = \"#ff00ff\"`");
    converted(*state, &KIND_SHEET, &picture, "size=8 transparent=#ff00fe");
    expect_warning(*state, "no pixel has the `transparent` colour #ff00fe");
    Product product = converted(*state, &KIND_SHEET, &picture, "size=8 transparent=#ff00ff");
    picture.pixels[0].a = 0;
    expect_shown(*state, &product, (Encoding){.sheet = true}, &picture);
}

static void rearrange_orders_as_the_sdk_does(void **state)
{
    Picture picture = new_indexed(*state, 24, 8);
    fill_tile(&picture, 0, 9, 9);
    fill_tile(&picture, 1, 20, 21);
    fill_tile(&picture, 2, 5, 7);
    Product product = converted(*state, BG, &picture, "bpp=2 rearrange colors=32");
    static const uint8_t ENTRIES[] = {0, 5, 6, 7, 0, 20, 21, 9, 8, 9};
    for (size_t i = 0; i < COUNT_OF(ENTRIES); i++)
        assert_int_equal(product_word(&product, ".pal", i), test_color(ENTRIES[i]));
    assert_int_equal(product_file(&product, ".pal").size, 2 * 32);
    expect_shown(*state, &product, (Encoding){.bpp = 2}, &picture);
    converted(*state, BG, &picture, "bpp=8 rearrange");
    expect_warning(*state, "`rearrange` has no effect at 8 bpp");
}

static void a_given_palette_is_used_bank_by_bank(void **state)
{
    Task *task = *state;
    /* Colour 2 is in both banks, and colour 3 is entry 0 as well. */
    static const uint8_t GIVEN[] = {3, 1, 2, 9, 0, 4, 3, 2};
    save_palette(task, "given.pal", GIVEN, COUNT_OF(GIVEN));
    Picture picture = new_rgba(task, 24, 8), swatch = new_rgba(task, 8, 1);
    Picture indexed = new_indexed(task, 8, 8);
    for (size_t i = 0; i < COUNT_OF(GIVEN); i++)
        swatch.pixels[i] = indexed.palette[i] = color_to_rgba(test_color(GIVEN[i]));
    indexed.palette_size = COUNT_OF(GIVEN);
    save_picture(task, "swatch.png", &swatch);
    save_picture(task, "indexed.png", &indexed);
    fill_tile(&picture, 0, 1, 2);
    fill_tile(&picture, 1, 2, 4);
    static const char *const SETTINGS[] = {"bpp=2 palette=given.pal", "bpp=2 palette=swatch.png",
                                           "bpp=2 palette=indexed.png"};
    for (size_t i = 0; i < COUNT_OF(SETTINGS); i++) {
        Product product = converted(task, BG, &picture, SETTINGS[i]);
        expect_shown(task, &product, (Encoding){.bpp = 2}, &picture);
        for (size_t entry = 0; entry < COUNT_OF(GIVEN); entry++)
            assert_int_equal(product_word(&product, ".pal", entry), test_color(GIVEN[entry]));
    }
    Product product = converted(task, BG, &picture, "palette=given.pal rearrange");
    expect_shown(task, &product, (Encoding){0}, &picture);

    fill_tile(&picture, 2, 1, 4);
    expect_refusal(task, BG, &picture, SETTINGS[0],
                   "the tile at 16,0 has colours from several banks");
    fill_tile(&picture, 2, 5, 5);
    expect_refusal(task, BG, &picture, SETTINGS[0], "which given.pal has in no entry");
    fill_tile(&picture, 2, 4, 5);
    product = converted(task, BG, &picture, "bpp=2 palette=given.pal quantize");
    expect_true_psnr(task, &product, (Encoding){.bpp = 2}, &picture);
    assert_int_equal(product_word(&product, ".map", 0) >> 10, 0);
    assert_int_equal(product_word(&product, ".map", 1) >> 10, 1);
}

static void word_0_of_a_given_palette_is_only_a_backdrop(void **state)
{
    Task *task = *state;
    save_palette(task, "given.pal", (const uint8_t[]){1, 2, 3, 0}, 4);
    Picture picture = new_rgba(task, 8, 8);
    fill_tile(&picture, 0, 1, 3);
    Product product = converted(task, BG, &picture, "bpp=2 palette=given.pal");
    expect_shown(task, &product, (Encoding){.bpp = 2}, &picture);
    picture.pixels[5].a = 0;
    expect_refusal(task, BG, &picture, "bpp=2 palette=given.pal",
                   "only as its transparent entry 0");
    picture = new_indexed(task, 8, 8);
    converted(task, BG, &picture, "bpp=2 palette=given.pal");
    expect_warning(task, "its index 0 stays transparent");
}

static void a_missing_colour_is_named_by_its_pixel_as_the_file_has_it(void **state)
{
    save_palette(*state, "given.pal", (const uint8_t[]){0, 1, 2, 3}, 4);
    Picture picture = new_rgba(*state, 24, 8);
    fill_tile(&picture, 2, 1, 3);
    picture.pixels[5 * 24 + 19] = (Rgba){0xA0, 0xC0, 0xE8, 255};
    expect_refusal(*state, BG, &picture, "palette=given.pal",
                   "the pixel at 19,5 has the colour #a0c0e8");
}

static void an_indexed_file_that_leaves_index_0_unused_fits_as_its_rgb_twin(void **state)
{
    Picture picture = new_indexed(*state, 8, 8);
    fill_tile(&picture, 0, 1, 16);
    Product product = converted(*state, BG, &picture, "");
    expect_text(product.summary, "as the backdrop");
    expect_shown(*state, &product, (Encoding){0}, &picture);
    fill_tile(&picture, 0, 5, 8);
    product = converted(*state, BG, &picture, "bpp=2");
    expect_shown(*state, &product, (Encoding){.bpp = 2}, &picture);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        CONVERTING_TEST(working_indices_are_kept),
        CONVERTING_TEST(other_indices_are_regrouped_behind_entry_0),
        CONVERTING_TEST(explicit_colors_keeps_the_indices_and_warns),
        CONVERTING_TEST(an_unused_transparent_entry_moves_no_index_of_the_games),
        CONVERTING_TEST(the_backdrop_is_used_only_for_room),
        CONVERTING_TEST(eight_bpp_holds_256_colours_with_the_backdrop),
        CONVERTING_TEST(too_many_banks_are_refused_with_their_cause),
        CONVERTING_TEST(an_opaque_rgb_sheet_needs_a_key_colour),
        CONVERTING_TEST(rearrange_orders_as_the_sdk_does),
        CONVERTING_TEST(a_given_palette_is_used_bank_by_bank),
        CONVERTING_TEST(word_0_of_a_given_palette_is_only_a_backdrop),
        CONVERTING_TEST(a_missing_colour_is_named_by_its_pixel_as_the_file_has_it),
        CONVERTING_TEST(an_indexed_file_that_leaves_index_0_unused_fits_as_its_rgb_twin),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
