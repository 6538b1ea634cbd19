/* The enlarged copy of a refused picture. */
#include "support/unit.h"

#include "base/file.h"
#include "formats/png_write.h"
#include "preview/preview.h"

#include <stdlib.h>
#include <unistd.h>

static const Rgba PAINT = {200, 100, 40, 255};

/* Of a picture of one colour, whose last pixel is transparent. */
static Picture marked(Task *task, uint32_t width, uint32_t height, const Region *marks,
                      size_t count)
{
    Picture picture = {.width = width, .height = height, .palette_size = 2, .palette = {PAINT}};
    picture.indices = ARENA_NEW(&task->arena, uint8_t, width * height);
    picture.indices[width * height - 1] = 1;
    char path[] = "/tmp/marks-XXXXXX";
    Bytes file;
    assert_int_equal(close(mkstemp(path)), 0);
    assert_true(png_encode(task, &picture, &file) && file_write(task, path, file));
    Task failed = {.error.file = path};
    for (size_t i = 0; i < count; i++)
        task_mark(&failed, marks[i]);
    assert_true(preview_marks(task, &failed, &picture));
    assert_int_equal(unlink(path), 0);
    task_free(&failed);
    return picture;
}

static Rgba at(const Picture *picture, size_t x, size_t y)
{
    return picture->pixels[y * picture->width + x];
}

static void marked_tiles_keep_their_colours_and_the_rest_is_dimmed(void **state)
{
    enum { SCALE = 4, TILE = 8 * SCALE };
    /* In a corner, side by side, reaching past an edge, and wholly outside. */
    static const Region MARKS[] = {
        {0, 0, 8, 8}, {80, 16, 8, 8}, {88, 16, 8, 8}, {248, 56, 16, 16}, {300, 300, 8, 8}};
    Task task = {0};
    Picture picture = marked(&task, 256, 64, MARKS, COUNT_OF(MARKS));
    (void)state;
    assert_true(picture.width == 256 * SCALE && picture.height == 64 * SCALE);
    for (size_t y = 0; y < 8; y++)
        for (size_t x = 0; x < 32; x++) {
            bool is_marked = x + y == 0 || (y == 2 && x / 2 == 5) || (x == 31 && y == 7);
            Rgba middle = at(&picture, x * TILE + TILE / 2, y * TILE + TILE / 2);
            assert_int_equal(middle.r, is_marked ? PAINT.r : PAINT.r / 2);
        }
    Rgba frame = at(&picture, 10 * TILE - 1, 2 * TILE + 5);
    Rgba between = at(&picture, 11 * TILE, 2 * TILE + 5);
    Rgba hole = at(&picture, picture.width - 2, picture.height - 2);
    assert_true(frame.r == 255 && frame.g == 0);
    assert_true(between.r == 255 && between.g == 255);
    assert_true(hole.a == 255 && hole.r == hole.b && hole.r > 0);
    task_free(&task);
}

static void the_scale_suits_the_size(void **state)
{
    static const uint32_t CASES[][3] = {{16, 16, 16}, {2048, 8, 2}, {4096, 1032, 1}};
    (void)state;
    for (size_t i = 0; i < COUNT_OF(CASES); i++) {
        Task task = {0};
        Picture picture = marked(&task, CASES[i][0], CASES[i][1], &(Region){0, 0, 8, 8}, 1);
        assert_int_equal(picture.width, CASES[i][0] * CASES[i][2]);
        task_free(&task);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(marked_tiles_keep_their_colours_and_the_rest_is_dimmed),
        cmocka_unit_test(the_scale_suits_the_size),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
