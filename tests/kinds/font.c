/* Fonts saved in each way, converted and read back from their bit planes. */
#include "kinds/list.h"
#include "support/unit.h"

#include "base/random.h"
#include "formats/picture.h"
#include "product/asset.h"
#include "snes/tile.h"

#include <png.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { PIXELS = 96 * 64, MOST_COLORS = 5 };

/* Pixels are drawn at random from the first `count` colours, and the space has the first. An
 * indexed file has colour i at indices[i]. */
typedef struct {
    char bpp[2];
    bool indexed;
    uint8_t count;
    uint32_t colors[MOST_COLORS]; /* 0xRRGGBB, or HIDDEN */
    uint8_t indices[MOST_COLORS];
    uint8_t expected[MOST_COLORS];
    bool refused;
    const char *said; /* in the summary, or in the refusal */
} Case;

enum { HIDDEN = 0x7FFF00FF, BLACK = 0, WHITE = 0xFFFFFF };
enum { RED = 0xFF0000, GREEN = 0xFF00, BLUE = 0xFF };

static const Case CASES[] = {
    {"2", true, 3, {WHITE, 0x123456, BLACK}, {0, 3, 1}, {0, 3, 1}, false, "3 of 4 colours"},
    {"4", true, 2, {BLACK, WHITE}, {0, 15}, {0, 15}, false, "at 4 bpp"},
    {"2", true, 3, {BLACK, 1, 2}, {0, 255, 4}, {0, 2, 1}, false, "renumbered"},
    {"2", true, 3, {BLACK, HIDDEN, WHITE}, {0, 1, 2}, {1, 0, 2}, false, "renumbered"},
    {"2", true, 3, {HIDDEN, HIDDEN, WHITE}, {2, 9, 3}, {0, 0, 3}, false, "2 of 4 colours"},
    {"2", true, 4, {RED, GREEN, BLUE, WHITE}, {1, 2, 3, 4}, {0}, true, "Set `bpp = 4`"},
    {"2", true, 4, {RED, GREEN, RED, WHITE}, {1, 2, 7, 4}, {1, 2, 1, 3}, false, "3 of 4"},
    {"2", true, 2, {WHITE, BLACK}, {1, 0}, {0}, true, "`transparent = \"#ffffff\"`"},
    {"4", true, 2, {BLACK, WHITE}, {0, 1}, {0, 1}, false, "2 of 16"},
    {"4", false, 3, {BLACK, 0x101010, WHITE}, {0}, {0, 1, 15}, false, "3 of 16"},
    {"2", false, 3, {HIDDEN, BLACK, WHITE}, {0}, {0, 1, 2}, false, "3 of 4"},
    {"2", false, 4, {HIDDEN, 0x000040, RED, WHITE}, {0}, {0, 1, 2, 3}, false, "4 of 4"},
    {"2", false, 4, {HIDDEN, RED, GREEN, BLUE}, {0}, {0, 1, 2, 3}, false, "4 of 4"},
    {"2", false, 2, {BLACK, 0x0000A0}, {0}, {0, 1}, false, "2 of 4"},
    {"2", false, 2, {BLUE, WHITE}, {0}, {0}, true, "`transparent = \"#0000ff\"`"},
    {"2", false, 5, {HIDDEN, RED, GREEN, BLUE, WHITE}, {0}, {0}, true, "use 4 colours"},
    {"2",
     false,
     5,
     {BLACK, 0x3F3F3F, 0x404040, 0x808080, WHITE},
     {0},
     {0, 0, 1, 2, 3},
     false,
     "merged from 4"},
};

static void save(const char *path, const Case *font, uint32_t width, const uint8_t *drawn)
{
    static Rgba pixels[PIXELS];
    Rgba palette[256];
    uint8_t indices[PIXELS];
    memset(palette, 255, sizeof palette);
    for (size_t at = 0; at < PIXELS; at++) {
        indices[at] = font->indices[drawn[at]];
        uint32_t color = font->colors[drawn[at]];
        palette[indices[at]] = pixels[at] = (Rgba){(uint8_t)(color >> 16), (uint8_t)(color >> 8),
                                                   (uint8_t)color, color == HIDDEN ? 127 : 128};
    }
    png_image image = {.version = PNG_IMAGE_VERSION,
                       .width = width,
                       .height = PIXELS / width,
                       .format = font->indexed ? PNG_FORMAT_RGBA_COLORMAP : PNG_FORMAT_RGBA,
                       .colormap_entries = 256};
    const void *rows = font->indexed ? (const void *)indices : pixels;
    assert_true(png_image_write_to_file(&image, path, 0, rows, 0, palette));
}

static unsigned index_at(Bytes tiles, size_t width, size_t at)
{
    size_t x = at % width, y = at / width, size = tiles.size / 96;
    const uint8_t *tile = tiles.data + (y / 8 * (width / 8) + x / 8) * size;
    unsigned index = 0;
    for (size_t plane = 0; plane < size / 8; plane++)
        index |= ((unsigned)tile[plane / 2 * 16 + y % 8 * 2 + plane % 2] >> (7 - x % 8) & 1U)
                 << plane;
    return index;
}

static void check_case(const char *path, const Case *font, uint32_t width)
{
    Random random = {width};
    uint8_t drawn[PIXELS];
    for (size_t at = 0; at < PIXELS; at++)
        drawn[at] =
            at / width < 8 && at % width < 8 ? 0 : (uint8_t)random_below(&random, font->count);
    save(path, font, width, drawn);

    Task task = {0};
    Product product;
    Asset asset = asset_new(&task.arena, KINDS, kind_find(KINDS, "text", "font"), path);
    assert_true(kind_set_key(&task, &asset, "bpp", font->bpp) && asset_plan(&task, &asset));
    bool done = asset_convert(&task, &asset, &product);
    assert_int_equal(done, !font->refused);
    const char *said = done ? product.summary : task.error.text;
    if (!strstr(said, font->said))
        fail_msg("no \"%s\" in: %s", font->said, said);
    for (size_t at = 0; done && at < PIXELS; at++)
        assert_int_equal(index_at(product_find(&product, ROLE_TILES)->bytes, width, at),
                         font->expected[drawn[at]]);
    for (size_t i = 0; done && i < font->count; i++) {
        Color entry =
            palette_decode(product_find(&product, ROLE_PALETTE)->bytes, font->expected[i]);
        if (font->expected[i])
            assert_int_equal(entry, color_from_hex((int32_t)font->colors[i]));
    }
    task_free(&task);
}

static void each_saved_form_gives_the_right_indices_or_says_why_not(void **state)
{
    (void)state;
    static const uint32_t WIDTHS[] = {8, 128, 768};
    char path[] = "/tmp/font-XXXXXX";
    assert_int_equal(close(mkstemp(path)), 0);
    for (size_t i = 0; i < COUNT_OF(CASES); i++)
        for (size_t w = 0; w < COUNT_OF(WIDTHS); w++)
            check_case(path, &CASES[i], WIDTHS[w]);
    unlink(path);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_saved_form_gives_the_right_indices_or_says_why_not),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
