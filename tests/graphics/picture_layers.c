/* The key `layers` picks what a background or a sheet takes from an Aseprite file. */
#include "support/aseprite_writer.h"
#include "support/converting.h"

#include "base/file.h"
#include "kinds/list.h"
#include "product/asset.h"

#include <stdlib.h>

static void only_the_named_layers_are_converted(void **state)
{
    enum { VISIBLE = 1, OPAQUE = 255 };
    static const Rgba RED = {255, 0, 0, 255}, BLUE = {0, 0, 255, 255};
    static const char *const TABLES[] = {"convert", "sheet"}, *const KEYS[] = {
                                                                  "", "layers = 'Far hills'"};
    Task *task = *state;
    AseWriter file = ase_start(16, 16, 32, 1, 0);
    ase_frame(&file, 100);
    ase_layer(&file, (AseLayer){VISIBLE, .opacity = OPAQUE, .name = "Far hills"});
    ase_layer(&file, (AseLayer){VISIBLE, .opacity = OPAQUE, .name = "Sketch"});
    ase_cel(&file, ASE_RAW, (AseCel){0, .width = 1, .height = 1, .pixels = &RED});
    ase_cel(&file, ASE_RAW, (AseCel){1, .width = 1, .height = 1, .pixels = &BLUE});
    assert_true(file_write(task, "a.aseprite", (Bytes){file.bytes, file.size}));
    free(file.bytes);
    for (size_t i = 0; i < 4; i++) {
        Buffer settings = {.arena = &task->arena};
        buffer_printf(&settings, "[%s]\n%s", TABLES[i / 2], KEYS[i % 2]);
        assert_true(file_write(task, "a.aseprite.toml", buffer_bytes(&settings)));
        Asset asset;
        Product product;
        assert_true(asset_load(task, KINDS, "a.aseprite", &asset));
        assert_true(asset_convert(task, &asset, &product));
        assert_int_equal(product_word(&product, ".pal", 1), color_from_rgba(i % 2 ? RED : BLUE));
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {CONVERTING_TEST(only_the_named_layers_are_converted)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
