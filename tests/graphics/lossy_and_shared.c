/* `quantize` and `max-tiles`, and pictures that share a palette or tiles. */
#include "formats/picture.h"
#include "support/converting.h"

static const Kind *const BG = &KIND_TILESET;

static void lossy_settings_report_the_psnr_of_the_files(void **state)
{
    static const struct {
        const char *settings;
        Encoding is;
        unsigned most_tiles, most_colors;
    } CASES[] = {
        {"", {0}, 256, 128},
        {"palettes=2 dither=ordered", {0}, 256, 32},
        {"bpp=2 dither=diffusion", {.bpp = 2}, 256, 32},
        {"palette-entry=5", {.palette_entry = 5}, 256, 48},
        {"bpp=8", {.bpp = 8}, 256, 256},
        {"max-tiles=40 flip blank", {0}, 40, 128},
        {"max-tiles=40 size=16", {.cell_width = 16, .cell_height = 16}, 40, 128},
        {"max-tiles=41 mode=5", {.cell_width = 16, .cell_height = 8}, 41, 128},
        {"max-tiles=256 mode=7 offset=200", {.mode7 = true, .offset = 200}, 56, 256},
    };
    Task *task = *state;
    Picture picture = new_photo(task, 128);
    for (size_t i = 0; i < COUNT_OF(CASES); i++) {
        Product product =
            converted(task, BG, &picture,
                      text_join(&task->arena, "quantize colors=auto ", CASES[i].settings));
        assert_true(expect_true_psnr(task, &product, CASES[i].is, &picture) > 18);
        assert_in_range(product_find(&product, ROLE_TILES)->tiles.count, 1, CASES[i].most_tiles);
        assert_in_range(product_file(&product, ".pal").size, 1, 2 * CASES[i].most_colors);
    }
}

static void max_tiles_merges_exact_art_only_if_it_must(void **state)
{
    Picture picture = new_indexed(*state, 32, 8);
    for (unsigned tile = 0; tile < 4; tile++) {
        fill_tile(&picture, tile, 1 + tile / 2 * 5, 4 + tile / 2 * 5);
        picture.indices[tile * 8] = (uint8_t)(12 + tile);
    }
    Product product = converted(*state, BG, &picture, "max-tiles=4");
    assert_null(stats_value(&product.stats, "psnr"));
    product = converted(*state, BG, &picture, "max-tiles=2");
    expect_true_psnr(*state, &product, (Encoding){0}, &picture);
    for (unsigned tile = 0; tile < 4; tile++)
        assert_int_equal(product_word(&product, ".map", tile), tile / 2);
}

static void index_0_of_an_opaque_ground_merges_as_a_colour(void **state)
{
    Picture picture = new_indexed(*state, 32, 8);
    for (unsigned tile = 0; tile < 4; tile++)
        fill_tile(&picture, tile, 0, 3 + tile);
    Product product = converted(*state, BG, &picture, "mode=7 max-tiles=2");
    expect_warning(*state, NULL);
    expect_true_psnr(*state, &product, (Encoding){.mode7 = true}, &picture);
    converted(*state, BG, &picture, "max-tiles=2");
    expect_warning(*state, "merging tiles changed the transparency");
}

typedef struct {
    Product products[2];
    bool done;
} Pair;

static Pair convert_pair(Task *task, const Kind *kind, const Picture *pictures, const char *first,
                         const char *second, bool share_tiles)
{
    Asset assets[2];
    Pair pair = {{product_new(&task->arena), product_new(&task->arena)}, false};
    assert_true(plan_picture(task, kind, "first.png", &pictures[0], first, &assets[0]));
    assert_true(plan_picture(task, kind, "second.png", &pictures[1], second, &assets[1]));
    assets[0].membership.partners = 1;
    assets[1].membership.tiles_group = !share_tiles;
    pair.done = asset_convert(task, assets, pair.products);
    return pair;
}

static void lossy_pictures_share(void **state)
{
    Task *task = *state;
    Picture pictures[] = {new_photo(task, 64), new_photo(task, 96)};
    Pair pair = convert_pair(task, BG, pictures, "quantize palettes=2", "quantize mode=7", false);
    assert_true(pair.done);
    assert_true(expect_true_psnr(task, &pair.products[0], (Encoding){0}, &pictures[0]) > 20);
    assert_true(expect_true_psnr(task, &pair.products[1], (Encoding){.mode7 = true}, &pictures[1]) >
                25);
    pair = convert_pair(task, BG, pictures, "quantize", "quantize max-tiles=50", true);
    assert_true(pair.done);
    assert_in_range(product_find(pair.products, ROLE_TILES)->tiles.count, 40, 50);
    assert_false(convert_pair(task, BG, pictures, "quantize", "quantize bpp=2", true).done);
    expect_text(task->error.text, "has 8x8 tiles of 2 bpp at offset 0, and first.png has");
    assert_false(convert_pair(task, BG, pictures, "quantize", "palette=first.png", false).done);
    expect_text(task->error.text, "cannot have a `palette` of its own");
}

static void a_full_shared_palette_is_refused(void **state)
{
    Task *task = *state;
    Picture pictures[] = {new_rgba(task, 64, 8), new_rgba(task, 64, 8)};
    for (unsigned tile = 0; tile < 8; tile++) {
        fill_tile(&pictures[0], tile, tile * 3, tile * 3 + 2);
        fill_tile(&pictures[1], tile, 100 + tile * 15, 114 + tile * 15);
    }
    assert_false(convert_pair(task, BG, pictures, "bpp=2", "", false).done);
    assert_string_equal(task->error.file, "second.png");
    expect_text(task->error.text, "the pictures that share its palette leave 6");
    assert_false(convert_pair(task, BG, pictures, "", "", false).done);
    expect_text(task->error.text, "and the console has 8");
    Picture full[] = {pictures[1], new_photo(task, 16)};
    assert_false(convert_pair(task, BG, full, "", "quantize", false).done);
    expect_text(task->error.text, "has no room left in the palette that it shares");
}

static void sheets_share_a_palette(void **state)
{
    Task *task = *state;
    Picture pictures[] = {new_rgba(task, 16, 8), new_rgba(task, 16, 8)};
    fill_tile(&pictures[0], 0, 1, 9);
    fill_tile(&pictures[1], 1, 5, 14);
    Pair pair = convert_pair(task, &KIND_SHEET, pictures, "size=8", "size=8", false);
    assert_true(pair.done);
    assert_int_equal(product_file(pair.products, ".pal").size, 32);
    for (size_t i = 0; i < 2; i++)
        expect_shown(task, &pair.products[i], (Encoding){.sheet = true}, &pictures[i]);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        CONVERTING_TEST(lossy_settings_report_the_psnr_of_the_files),
        CONVERTING_TEST(max_tiles_merges_exact_art_only_if_it_must),
        CONVERTING_TEST(index_0_of_an_opaque_ground_merges_as_a_colour),
        CONVERTING_TEST(lossy_pictures_share),
        CONVERTING_TEST(a_full_shared_palette_is_refused),
        CONVERTING_TEST(sheets_share_a_palette),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
