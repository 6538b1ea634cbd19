/* The BMP reader, on files that are put together here. */
#include "support/unit.h"

#include "base/random.h"
#include "formats/picture.h"
#include "support/task_fixture.h"

#include <string.h>

enum { PLAIN, RLE8, RLE4, BITFIELDS, OS2_HEADER = 12, INFO_HEADER = 40, V5_HEADER = 124 };

typedef struct {
    int32_t width, height; /* a negative height puts the top row first */
    uint16_t bits;
    uint32_t coding, header_size;
    uint32_t masks[4];
} Spec;

static void add_long(Buffer *out, uint32_t value)
{
    buffer_add_word(out, (uint16_t)value);
    buffer_add_word(out, (uint16_t)(value >> 16));
}

/* Colour i of the palette is (i, 2, 3). */
static Bytes file_of(Spec spec, const void *pixels, size_t size)
{
    Buffer out = {.arena = &task.arena};
    buffer_add(&out, "BM\0\0\0\0\0\0\0\0\0\0\0", 14);
    add_long(&out, spec.header_size);
    if (spec.header_size == OS2_HEADER) {
        add_long(&out, (uint32_t)(spec.width | spec.height << 16));
    } else {
        add_long(&out, (uint32_t)spec.width);
        add_long(&out, (uint32_t)spec.height);
    }
    add_long(&out, 1U | (uint32_t)spec.bits << 16);
    for (uint32_t at = 16; at < spec.header_size; at += 4)
        add_long(&out, at == 16 ? spec.coding : at >= 40 && at < 56 ? spec.masks[at / 4 - 10] : 0);
    for (size_t i = 0; spec.header_size == INFO_HEADER && spec.coding == BITFIELDS && i < 3; i++)
        add_long(&out, spec.masks[i]);
    for (unsigned i = 0; spec.bits <= 8 && i < 1U << spec.bits; i++)
        buffer_add(&out, (uint8_t[]){3, 2, (uint8_t)i, 0}, spec.header_size == OS2_HEADER ? 3 : 4);
    out.data[10] = (uint8_t)out.size;
    out.data[11] = (uint8_t)(out.size >> 8);
    buffer_add(&out, pixels, size);
    return buffer_bytes(&out);
}

static Picture decoded(Bytes file)
{
    Picture picture;
    if (!picture_decode(&task, "a.bmp", file, &picture))
        fail_msg("%s", task.error.text);
    return picture;
}

static void assert_refused(Bytes file, const char *part)
{
    Picture picture;
    assert_false(picture_decode(&task, "a.bmp", file, &picture));
    if (!strstr(task.error.text, part))
        fail_msg("wanted %s, got %s", part, task.error.text);
}

static void indices_are_read_at_every_depth_and_in_either_order(void **state)
{
    enum { LONGEST = 40 };
    static const uint32_t HEADERS[] = {OS2_HEADER, INFO_HEADER, V5_HEADER};
    (void)state;
    for (uint64_t seed = 0; seed < 240; seed++) {
        Random random = {seed};
        uint32_t width = 1 + random_below(&random, LONGEST), bits = 1U << seed % 4;
        uint32_t height = 1 + random_below(&random, LONGEST), header = HEADERS[seed % 3];
        bool top_down = header != OS2_HEADER && seed % 5 < 2;
        uint8_t indices[LONGEST * LONGEST], rows[LONGEST * LONGEST] = {0};
        uint32_t stride = (width * bits + 31) / 32 * 4;
        for (uint32_t i = 0; i < width * height; i++) {
            uint32_t row = top_down ? i / width : height - 1 - i / width, bit = i % width * bits;
            indices[i] = (uint8_t)random_below(&random, 1U << bits);
            rows[row * stride + bit / 8] |= (uint8_t)(indices[i] << (8 - bits - bit % 8));
        }
        Spec spec = {(int32_t)width, top_down ? -(int32_t)height : (int32_t)height, (uint16_t)bits,
                     .header_size = header};
        Picture picture = decoded(file_of(spec, rows, stride * height));
        assert_true(picture.width == width && picture.height == height && !picture.has_alpha);
        assert_memory_equal(picture.indices, indices, width * height);
        assert_int_equal(picture.palette_size, 1U << bits);
        assert_memory_equal(&picture.palette[1], (&(Rgba){1, 2, 3, 255}), sizeof(Rgba));
    }
}

static void runs_are_unpacked(void **state)
{
    /* A run, literal pixels and the row's end; a move across and up; a run and the picture's end.
     */
    static const uint8_t EIGHT[] = {2, 9, 0, 3, 1, 2, 3, 0, 0, 0, 0, 2, 3, 1, 1, 7, 0, 1};
    static const uint8_t FOUR[] = {2, 0x99, 0, 3, 0x12, 0x30, 0, 0, 0, 2, 2, 1, 2, 0x07, 0, 1};
    static const uint8_t EXPECTED[] = {0, 0, 0, 7, 0, 0, 0, 0, 0, 0, 9, 9, 1, 2, 3};
    Spec eight = {5, 3, 8, RLE8, .header_size = INFO_HEADER};
    Spec four = {5, 3, 4, RLE4, .header_size = INFO_HEADER};
    (void)state;
    assert_memory_equal(decoded(file_of(eight, EIGHT, sizeof EIGHT)).indices, EXPECTED, 15);
    assert_memory_equal(decoded(file_of(four, FOUR, sizeof FOUR)).indices, EXPECTED, 15);
    assert_refused(file_of(eight, (uint8_t[]){9, 1, 0, 1}, 4), "a run leaves its row");
    Bytes whole = file_of(eight, EIGHT, sizeof EIGHT);
    for (size_t size = 2; size < whole.size; size++)
        assert_refused((Bytes){whole.data, size}, "cut off");
}

static void true_colour_follows_the_masks(void **state)
{
    static const struct {
        Spec spec;
        uint8_t pixel[4];
        Rgba color;
    } CASES[] = {
        {{1, 1, 24, PLAIN, INFO_HEADER, {0}}, {1, 2, 3}, {3, 2, 1, 255}},
        {{1, 1, 32, PLAIN, INFO_HEADER, {0}}, {1, 2, 3, 0}, {3, 2, 1, 255}},
        {{1, 1, 16, PLAIN, INFO_HEADER, {0}}, {0x01, 0x7C}, {255, 0, 8, 255}},
        {{1, 1, 16, BITFIELDS, INFO_HEADER, {0xF800, 0x7E0, 0x1F}}, {0xE0, 0x0F}, {8, 255, 0, 255}},
        {{1, 1, 32, BITFIELDS, V5_HEADER, {0xFF, 0xFF00, 0xFF0000, 0xFF000000}},
         {1, 2, 3, 4},
         {1, 2, 3, 4}},
    };
    (void)state;
    for (size_t i = 0; i < COUNT_OF(CASES); i++) {
        Picture picture = decoded(file_of(CASES[i].spec, CASES[i].pixel, 4));
        assert_memory_equal(picture.pixels, &CASES[i].color, sizeof(Rgba));
        assert_int_equal(picture.has_alpha, CASES[i].color.a != 255);
    }
}

static void an_alpha_channel_that_is_all_0_is_none(void **state)
{
    Spec spec = {2, 1, 32, BITFIELDS, V5_HEADER, {0xFF, 0xFF00, 0xFF0000, 0xFF000000}};
    (void)state;
    Picture picture = decoded(file_of(spec, "\1\2\3\0\4\5\6\0", 8));
    assert_memory_equal(picture.pixels, "\1\2\3\xFF\4\5\6\xFF", 8);
    assert_false(picture.has_alpha);
    picture = decoded(file_of(spec, "\1\2\3\0\4\5\6\xFF", 8));
    assert_int_equal(picture.pixels[0].a, 0);
}

static void bad_headers_are_refused(void **state)
{
    static const struct {
        Spec spec;
        const char *message;
    } CASES[] = {
        {{0, 1, 8, PLAIN, INFO_HEADER, {0}}, "a side of no length"},
        {{-4, 1, 8, PLAIN, INFO_HEADER, {0}}, "a side of no length"},
        {{1, 1, 8, PLAIN, 20, {0}}, "no known size"},
        {{1, 1, 8, RLE4, INFO_HEADER, {0}}, "not supported (8 bits a pixel, compression 2)"},
        {{1, 1, 7, PLAIN, INFO_HEADER, {0}}, "not supported"},
        {{1, 1, 16, BITFIELDS, INFO_HEADER, {0}}, "a channel has no bits"},
        {{16385, 1, 8, RLE8, INFO_HEADER, {0}}, "the limit is 16384"},
        {{1, INT32_MIN, 8, PLAIN, INFO_HEADER, {0}}, "the limit is 16384"},
    };
    (void)state;
    for (size_t i = 0; i < COUNT_OF(CASES); i++)
        assert_refused(file_of(CASES[i].spec, "\0\1\0", 4), CASES[i].message);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(indices_are_read_at_every_depth_and_in_either_order),
        cmocka_unit_test(runs_are_unpacked),
        cmocka_unit_test(true_colour_follows_the_masks),
        cmocka_unit_test(an_alpha_channel_that_is_all_0_is_none),
        cmocka_unit_test(bad_headers_are_refused),
    };
    return cmocka_run_group_tests(tests, NULL, release);
}
