/* The bytes of maps and sprite tables, and the limits and clashes of their keys. */
#include "formats/picture.h"
#include "support/converting.h"

static const Kind *const BG = &KIND_TILESET, *const SHEET = &KIND_SHEET;

/* 32 tiles to a row, of which the first `count` differ even when mirrored and the rest are blank.
 */
static Picture numbered_tiles(Task *task, unsigned count)
{
    Picture picture = new_indexed(task, 256, (count + 31) / 32 * 8);
    for (unsigned tile = 0; tile < count; tile++)
        for (unsigned digit = 0, rest = tile; digit < 4; digit++, rest /= 8)
            picture.indices[tile / 32 * 8 * 256 + tile % 32 * 8 + digit] = (uint8_t)(1 + rest % 8);
    return picture;
}

static unsigned tile_count(const Product *product)
{
    return product_find(product, ROLE_TILES)->tiles.count;
}

/* One pixel in each of four tiles: in the top left corner, the top right, and so on. */
static Picture corners(Task *task)
{
    Picture picture = new_indexed(task, 32, 8);
    picture.indices[0] = picture.indices[15] = 17;
    picture.indices[7 * 32 + 16] = picture.indices[7 * 32 + 31] = 17;
    return picture;
}

static void map_words_hold_every_field(void **state)
{
    Picture picture = corners(*state);
    Product product = converted(*state, BG, &picture, "flip priority offset=5 palette-entry=2");
    assert_int_equal(tile_count(&product), 1);
    for (unsigned i = 0; i < 4; i++)
        assert_int_equal(product_word(&product, ".map", i), i << 14 | 0x2000 | 3 << 10 | 5);
    assert_int_equal(product_file(&product, ".map").size, 2048);
    assert_int_equal(product_word(&product, ".map", 4), 0);
    product = converted(*state, BG, &picture, "flip=false");
    assert_int_equal(tile_count(&product), 4);
}

static void blank_adds_a_tile_unless_the_first_is_one(void **state)
{
    Picture picture = new_indexed(*state, 24, 8);
    fill_tile(&picture, 1, 1, 2);
    Product product = converted(*state, BG, &picture, "blank");
    assert_int_equal(tile_count(&product), 2);
    product = converted(*state, BG, &picture, "blank no-reduce");
    assert_int_equal(tile_count(&product), 3);
    fill_tile(&picture, 0, 3, 4);
    product = converted(*state, BG, &picture, "blank");
    assert_int_equal(product_word(&product, ".map", 0), 1);
    assert_int_equal(product_word(&product, ".map", 2), 0);
    product = converted(*state, BG, &picture, "blank no-reduce");
    assert_int_equal(product_word(&product, ".map", 2), 3);
}

static void map_files_have_their_sizes(void **state)
{
    static const struct {
        uint32_t columns, rows;
        const char *settings, *suffix;
        size_t size;
    } CASES[] = {
        {32, 40, "pages", ".map", 2560},   {40, 28, "pages", ".map", 4096},
        {40, 28, "", ".map", 2240},        {4, 2, "column-major", ".cmap", 16},
        {4, 2, "mode=7", ".mp7", 16384},   {4, 2, "metatiles=16", ".mtm", 4},
        {4, 2, "metatiles=16", ".mtl", 8}, {128, 32, "mode=5", ".map", 4096},
    };
    for (size_t i = 0; i < COUNT_OF(CASES); i++) {
        Picture picture = new_indexed(*state, CASES[i].columns * 8, CASES[i].rows * 8);
        Product product = converted(*state, BG, &picture, CASES[i].settings);
        assert_int_equal(product_file(&product, CASES[i].suffix).size, CASES[i].size);
    }
}

static void one_shape_in_two_banks_is_stored_once_only_for_room(void **state)
{
    Picture picture = new_indexed(*state, 16, 8);
    fill_tile(&picture, 0, 1, 3);
    fill_tile(&picture, 1, 17, 19);
    Product product = converted(*state, BG, &picture, "");
    assert_int_equal(tile_count(&product), 2);
    product = converted(*state, BG, &picture, "offset=1023");
    expect_shown(*state, &product, (Encoding){.offset = 1023}, &picture);
}

static void tile_limits_are_exact(void **state)
{
    Task *task = *state;
    Picture picture = numbered_tiles(task, 1024);
    Product product = converted(task, BG, &picture, "flip");
    expect_shown(task, &product, (Encoding){0}, &picture);
    product = converted(task, BG, &picture, "size=16");
    expect_shown(task, &product, (Encoding){.cell_width = 16, .cell_height = 16}, &picture);
    expect_refusal(task, BG, &picture, "blank",
                   "needs 1025 tiles, and a map can name 1024; the first too many is at 248,248");
    expect_refusal(task, BG, &picture, "offset=4", "`offset` leaves 1020");
    assert_int_equal(task->marks.count, 4);
    expect_text(task->error.text, "try `flip = true`, or set `max-tiles = 1020`");
    expect_refusal(task, BG, &picture, "offset=1 no-reduce", "remove `no-reduce`");
    expect_refusal(task, BG, &picture, "mode=7", "a Mode 7 map can name 256");
    expect_refusal(task, BG, &picture, "bpp=8 lz", "65535");
    picture = numbered_tiles(task, 256);
    product = converted(task, BG, &picture, "mode=7 priority lz");
    expect_shown(task, &product, (Encoding){.mode7 = true}, &picture);
    expect_warning(task, "no room for `priority`");
    expect_warning(task, "`lz` has no effect");
}

static void keys_that_clash_are_refused_by_name(void **state)
{
    static const char *const CASES[][2] = {
        {"mode=7 flip", "remove `flip`"},
        {"mode=7 size=16", "remove `size`"},
        {"mode=7 pages", "remove `pages`"},
        {"mode=7 metatiles=16", "remove `metatiles`"},
        {"mode=7 column-major", "`column-major` is not for Mode 7"},
        {"mode=7 offset=256", "`offset` can be 255 at most"},
        {"mode=5 bpp=8", "Mode 5 has no 8 bpp layer"},
        {"mode=6 bpp=2", "Mode 6 has only a 4 bpp layer"},
        {"mode=3", "1 stands for Modes 0 to 4"},
        {"size=16 metatiles=16", "remove `metatiles`"},
        {"size=16 max-tiles=4", "`max-tiles` counts 8x8 tiles"},
        {"pages metatiles=16", "remove `pages`"},
        {"pages column-major", "remove one"},
        {"max-tiles=9 no-reduce", "remove one"},
        {"dither=ordered", "add `quantize = true`"},
        {"size=16", "is 24x16 pixels, which is off the grid of 16x16 tiles"},
        {"metatiles=16", "extend the canvas to 32x16"},
    };
    Picture picture = new_indexed(*state, 24, 16);
    for (size_t i = 0; i < COUNT_OF(CASES); i++)
        expect_refusal(*state, BG, &picture, CASES[i][0], CASES[i][1]);
    expect_refusal(*state, SHEET, &picture, "metasprite=24x16", "cannot be made of 16x16 sprites");
    expect_refusal(*state, SHEET, &picture, "metasprite=32x32", "less than one 32x32 metasprite");
}

static const char *file_text(Task *task, const Product *product, const char *suffix)
{
    Bytes file = product_file(product, suffix);
    return text_copy(&task->arena, (const char *)file.data, file.size);
}

static void flip_changes_the_table_and_compact_the_tiles(void **state)
{
    Task *task = *state;
    Picture picture = corners(task);
    Product plain = converted(task, SHEET, &picture, "size=8");
    Product product = converted(task, SHEET, &picture, "size=8 metasprite=16x8 flip priority=2");
    assert_true(bytes_equal(product_file(&product, ".pic"), product_file(&plain, ".pic")));
    expect_text(file_text(task, &product, "_meta.inc"),
                "const t_metasprite art_metasprite1[] = {\n"
                "    METASPR_ITEM(0, 0, 0, OBJ_PAL(1) | OBJ_PRIO(2) | OBJ_FLIPY),\n"
                "    METASPR_ITEM(8, 0, 0, OBJ_PAL(1) | OBJ_PRIO(2) | OBJ_FLIPX | OBJ_FLIPY),\n"
                "    METASPR_TERM\n};\n\nconst t_metasprite* art_metasprites[2] = {");
    product = converted(task, SHEET, &picture, "size=8 flip compact");
    const char *table = file_text(task, &product, "_blocks.inc");
    expect_text(table, "#define art_BLOCKS 4\n#define art_STORED_BLOCKS 1\n");
    expect_text(table, "art_blocks[4] = {\n    0x0000, 0x4000, 0x8000, 0xC000,\n};");
}

static void sheets_warn_of_what_the_game_must_know(void **state)
{
    Picture picture = new_rgba(*state, 24, 8);
    fill_tile(&picture, 0, 1, 15);
    fill_tile(&picture, 2, 21, 35);
    Product product = converted(*state, SHEET, &picture, "");
    expect_warning(*state, "off the grid of 16x16 sprites");
    expect_text(product.summary, "art_block_palettes has each sprite's palette");
    assert_true(
        bytes_equal(buffer_bytes(&product.tables.items[0]->bytes), (Bytes){(uint8_t[]){0, 1}, 2}));
    converted(*state, SHEET, &picture, "size=8 metasprite=16x8");
    expect_warning(*state, "the rest is in no frame");
    expect_refusal(*state, SHEET, &picture, "size=32", "the block at 0,0 has 30 colours");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        CONVERTING_TEST(map_words_hold_every_field),
        CONVERTING_TEST(blank_adds_a_tile_unless_the_first_is_one),
        CONVERTING_TEST(map_files_have_their_sizes),
        CONVERTING_TEST(one_shape_in_two_banks_is_stored_once_only_for_room),
        CONVERTING_TEST(tile_limits_are_exact),
        CONVERTING_TEST(keys_that_clash_are_refused_by_name),
        CONVERTING_TEST(flip_changes_the_table_and_compact_the_tiles),
        CONVERTING_TEST(sheets_warn_of_what_the_game_must_know),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
