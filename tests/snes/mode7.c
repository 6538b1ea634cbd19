#include "kinds/list.h"
#include "support/unit.h"

#include "product/kind.h"
#include "snes/mode7.h"
#include "support/hdma_player.h"

#include <math.h>
#include <stdlib.h>

static void terms_equal_those_of_the_c_library(void **state)
{
    (void)state;
    static const unsigned ZOOMS[] = {1, 80, 127};
    const long double turn = 2 * acosl(-1);
    for (unsigned steps = 2; steps <= 360; steps++) {
        for (unsigned step = 0; step < steps; step++) {
            long double sine = sinl(turn * step / steps), cosine = cosl(turn * step / steps);
            assert_true(fabsl(mode7_sine(step, steps) - sine) < 1e-15L);
            assert_true(fabsl(mode7_cosine(step, steps) - cosine) < 1e-15L);
            unsigned zoom = ZOOMS[step % 3], line = 1 + (step * 7 + steps) % 224;
            assert_int_equal(mode7_perspective_term(mode7_sine(step, steps), zoom, line),
                             lroundl(sine * zoom * 256 / line));
        }
    }
}

static void a_ground_starts_and_ends_on_its_scales(void **state)
{
    (void)state;
    for (unsigned lines = 1; lines < 224; lines++) {
        assert_int_equal(mode7_ground_term(127, 1.0 / 256, 0, lines), 127 * 256);
        assert_int_equal(mode7_ground_term(3, 3, lines / 2, lines), 3 * 256);
        if (lines > 1)
            assert_int_equal(mode7_ground_term(127, 1.0 / 256, lines - 1, lines), 1);
    }
}

static void play(const Product *product, size_t which, uint8_t address, size_t size, uint8_t *lines)
{
    const Blob *blob = &product->blobs.items[which];
    assert_int_equal(blob->hdma.address, address);
    assert_int_equal(blob->hdma.mode, size == 1 ? 0 : 2);
    assert_int_equal(hdma_play(blob->bytes.data, size, lines), blob->bytes.size);
}

static void the_default_horizon_follows_the_sdk_example(void **state)
{
    (void)state;
    Task task = {0};
    Asset asset = {.kind = kind_find(KINDS, "image", "horizon"), .path = "h.toml"};
    asset.settings = settings_defaults(&task.arena, &asset.kind->table);
    Product product = product_new(&task.arena);
    assert_true(asset.kind->convert(&task, &asset, &product));

    uint8_t mode[PLAYED_LINES], layers[PLAYED_LINES], a[PLAYED_LINES * 2], d[PLAYED_LINES * 2];
    play(&product, 0, 0x05, 1, mode);
    play(&product, 1, 0x2C, 1, layers);
    play(&product, 2, 0x1B, 2, a);
    play(&product, 3, 0x1E, 2, d);
    for (int y = 0; y < PLAYED_LINES; y++) {
        assert_int_equal(mode[y], y < 96 ? 3 : 7);
        assert_int_equal(layers[y], y < 96 ? 2 : 1);
        if (y >= 96) {
            assert_true(abs((a[2 * y] | a[2 * y + 1] << 8) - 20480 / (40 + y - 96)) <= 1);
            assert_true(abs((d[2 * y] | d[2 * y + 1] << 8) - 81920 / (20 + y - 96)) <= 1);
        }
    }
    task_free(&task);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(terms_equal_those_of_the_c_library),
        cmocka_unit_test(a_ground_starts_and_ends_on_its_scales),
        cmocka_unit_test(the_default_horizon_follows_the_sdk_example),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
