/* The JPEG reader, on files that libjpeg writes here. */
#include "support/unit.h"

#include "formats/picture.h"
#include "support/task_fixture.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include <jpeglib.h>

enum { WIDTH = 37, HEIGHT = 21, MOST_ERROR = 8, COMMENT_SIZE = 40000 };

static Rgba color_at(unsigned x, unsigned y)
{
    return (Rgba){(uint8_t)(20 + 4 * x), (uint8_t)(200 - 5 * y), (uint8_t)(2 * x + y), UINT8_MAX};
}

/* Its comment is longer than two pieces of a PictureSource. */
static Buffer file_of(J_COLOR_SPACE space, int channels, bool progressive)
{
    static const uint8_t COMMENT[COMMENT_SIZE];
    struct jpeg_error_mgr errors;
    struct jpeg_compress_struct jpeg = {.err = jpeg_std_error(&errors)};
    unsigned char *bytes = NULL;
    unsigned long size = 0;
    jpeg_create_compress(&jpeg);
    jpeg_mem_dest(&jpeg, &bytes, &size);
    jpeg.image_width = WIDTH;
    jpeg.image_height = HEIGHT;
    jpeg.input_components = channels;
    jpeg.in_color_space = space;
    jpeg_set_defaults(&jpeg);
    jpeg_set_quality(&jpeg, 98, TRUE);
    if (progressive)
        jpeg_simple_progression(&jpeg);
    jpeg_start_compress(&jpeg, TRUE);
    jpeg_write_marker(&jpeg, JPEG_COM, COMMENT, sizeof COMMENT);
    for (unsigned y = 0; y < HEIGHT; y++) {
        uint8_t row[WIDTH * sizeof(Rgba)];
        for (unsigned x = 0; x < WIDTH; x++) {
            Rgba color = color_at(x, y);
            memcpy(row + x * (size_t)channels, &color, (size_t)channels);
        }
        jpeg_write_scanlines(&jpeg, &(JSAMPROW){row}, 1);
    }
    jpeg_finish_compress(&jpeg);
    jpeg_destroy_compress(&jpeg);
    Buffer file = {.arena = &task.arena};
    buffer_add(&file, bytes, size);
    free(bytes);
    return file;
}

static void expect_picture(Buffer file, bool grey)
{
    char path[] = "/tmp/jpeg-XXXXXX";
    int descriptor = mkstemp(path);
    assert_int_equal(write(descriptor, file.data, file.size), file.size);
    close(descriptor);
    Picture picture;
    bool read = picture_read(&task, path, &picture);
    unlink(path);
    assert_true(read);
    assert_int_equal(picture.width, WIDTH);
    assert_int_equal(picture.height, HEIGHT);
    for (unsigned at = 0; at < WIDTH * HEIGHT; at++) {
        Rgba want = color_at(at % WIDTH, at / WIDTH), got = picture.pixels[at];
        assert_in_range(abs(got.r - want.r), 0, MOST_ERROR);
        assert_in_range(abs(got.g - (grey ? want.r : want.g)), 0, MOST_ERROR);
        assert_in_range(abs(got.b - (grey ? want.r : want.b)), 0, MOST_ERROR);
        assert_int_equal(got.a, UINT8_MAX);
    }
}

static void expect_refusal(Buffer file, size_t size, const char *part)
{
    Picture picture;
    assert_false(picture_decode(&task, "a.jpg", (Bytes){file.data, size}, &picture));
    assert_int_equal(task.status, STATUS_REFUSED);
    if (!strstr(task.error.text, part))
        fail_msg("%s", task.error.text);
    task_clear_error(&task);
}

static void baseline_progressive_and_grey_files_are_read(void **state)
{
    (void)state;
    expect_picture(file_of(JCS_RGB, 3, false), false);
    expect_picture(file_of(JCS_RGB, 3, true), false);
    expect_picture(file_of(JCS_GRAYSCALE, 1, false), true);
}

static void no_pixel_is_made_up(void **state)
{
    (void)state;
    for (int progressive = 0; progressive < 2; progressive++) {
        Buffer file = file_of(JCS_RGB, 3, progressive);
        for (size_t size = COMMENT_SIZE; size < file.size - 2; size++)
            expect_refusal(file, size, "cut off");
    }
    Buffer file = file_of(JCS_RGB, 3, false);
    file.data[file.size - 40] = 0xFF;
    file.data[file.size - 39] = JPEG_EOI;
    expect_refusal(file, file.size, "premature end");
}

static void cmyk_and_huge_pictures_are_refused(void **state)
{
    (void)state;
    Buffer file = file_of(JCS_CMYK, 4, false);
    expect_refusal(file, file.size, "CMYK");
    file = file_of(JCS_RGB, 3, true);
    uint8_t *frame = memmem(file.data, file.size, "\xFF\xC2", 2);
    memset(frame + 5, 0x70, 4);
    expect_refusal(file, file.size, "28784x28784");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(baseline_progressive_and_grey_files_are_read),
        cmocka_unit_test(no_pixel_is_made_up),
        cmocka_unit_test(cmyk_and_huge_pictures_are_refused),
    };
    return cmocka_run_group_tests(tests, NULL, release);
}
