/* One palette, saved in each form that artists keep, reads as the same colours. */
#include "formats/palette_file.h"
#include "support/converting.h"

#include "base/file.h"

#include <string.h>

enum { COUNT = 32, COLUMNS = 16 };

/* Two banks that start alike, and have a pair of equal neighbours. */
static Rgba color_at(unsigned entry)
{
    return color_to_rgba(test_color(entry == COLUMNS       ? 0
                                    : entry % COLUMNS == 5 ? entry - 1
                                                           : entry));
}

static void expect_colors(Task *task, const char *path)
{
    Color entries[CGRAM_COLORS];
    unsigned count;
    if (!palette_file_read(task, path, entries, &count))
        fail_msg("%s: %s", path, task->error.text);
    if (count != COUNT)
        fail_msg("%s has %u colours", path, count);
    for (unsigned i = 0; i < COUNT; i++)
        if (entries[i] != color_from_rgba(color_at(i)))
            fail_msg("%s: entry %u is wrong", path, i);
}

static void expect_file(Task *task, const char *path, const Buffer *content)
{
    assert_true(file_write(task, path, buffer_bytes(content)));
    expect_colors(task, path);
}

static void text_forms(void **state)
{
    static const struct {
        const char *path, *header, *before, *between, *after;
    } FORMS[] = {
        {"a.gpl", "GIMP Palette\nName: 1 2 3\nColumns: 16\n#0 0 0\n", " ", "  ", "\tcaf\xE9 7\n"},
        {"b.gpl", "\xEF\xBB\xBFGIMP Palette\r\nChannels: RGBA\r\n", "", " ", " 255 Index\r\n"},
        {"jasc.pal", "JASC-PAL\r\n0100\r\n32\r\n", "", " ", "\r\n"},
        {"mac.pal", "JASC-PAL\r0100\r32\r", "", " ", " 255\r"},
        {"list.pal", "", "", ", ", "\n"},
        {"a.hex", "", "", NULL, "\r\n"},
        {"hex.pal", "# sixteen\n\n", "#", NULL, " ; a note\n"},
        {"row.txt", "", "\"#", NULL, "\", "},
        {"net.txt", ";paint.net Palette File\n;Colors: 32\n", "FF", NULL, "\n"},
    };
    Task *task = *state;
    for (size_t form = 0; form < COUNT_OF(FORMS); form++) {
        Buffer text = {.arena = &task->arena};
        const char *between = FORMS[form].between;
        buffer_add_text(&text, FORMS[form].header);
        for (unsigned i = 0; i < COUNT; i++) {
            Rgba c = color_at(i);
            buffer_add_text(&text, FORMS[form].before);
            if (between)
                buffer_printf(&text, "%d%s%d%s%d", c.r, between, c.g, between, c.b);
            else
                buffer_printf(&text, "%02x%02X%02x", c.r, c.g, c.b);
            buffer_add_text(&text, FORMS[form].after);
        }
        expect_file(task, FORMS[form].path, &text);
    }
}

static void binary_forms(void **state)
{
    static const char RIFF[] = "RIFF\0\0\0\0PAL note\3\0\0\0abc\0data\x84\0\0\0\0\3\x20\0";
    Task *task = *state;
    Buffer words = {.arena = &task->arena}, rgb = words, riff = words;
    buffer_add(&riff, RIFF, sizeof RIFF - 1);
    for (unsigned i = 0; i < COUNT; i++) {
        Rgba color = color_at(i);
        buffer_add_word(&words, color_from_rgba(color));
        buffer_add(&rgb, &color, 3);
        buffer_add(&riff, &color, 4);
    }
    expect_file(task, "words.pal", &words);
    expect_file(task, "riff.pal", &riff);
    expect_file(task, "rgb.pal", &rgb);
    while (rgb.size < 768)
        buffer_add_byte(&rgb, 0);
    expect_file(task, "padded.pal", &rgb);
    rgb.data[500] = 9;
    buffer_add(&rgb, "\0\x20\xFF\xFF", 4);
    expect_file(task, "counted.act", &rgb);
}

/* Swatches are `width` tenths of a pixel apart, with `gap` pixels of `line` before each. */
static Picture draw_swatches(Task *task, unsigned columns, unsigned width, unsigned height,
                             unsigned gap, Rgba line)
{
    unsigned rows = COUNT / columns;
    Picture picture = new_rgba(task, columns * width / 10 + gap, rows * height + gap);
    for (unsigned y = 0; y < picture.height; y++)
        for (unsigned x = 0; x < picture.width; x++)
            picture.pixels[y * picture.width + x] =
                x * 10 % width < gap * 10 || y % height < gap
                    ? line
                    : color_at(y / height * columns + x * 10 / width);
    return picture;
}

/* As an optimiser saves it: each colour once, in another order. */
static Picture make_indexed(Task *task, const Picture *picture)
{
    Picture indexed = new_indexed(task, picture->width, picture->height);
    indexed.palette_size = 0;
    for (size_t at = (size_t)picture->width * picture->height; at-- > 0;) {
        unsigned index = 0;
        while (index < indexed.palette_size &&
               memcmp(&indexed.palette[index], &picture->pixels[at], sizeof(Rgba)) != 0)
            index++;
        indexed.palette[index] = picture->pixels[at];
        indexed.palette_size = MAX(indexed.palette_size, index + 1);
        indexed.indices[at] = (uint8_t)index;
    }
    return indexed;
}

static void swatches_of_any_size(void **state)
{
    static const unsigned SHAPES[][4] = {
        {16, 10, 1, 0}, {16, 20, 2, 0},  {16, 80, 8, 0},  {32, 320, 32, 0}, {32, 10, 7, 0},
        {1, 300, 5, 0}, {8, 120, 20, 0}, {16, 125, 9, 0}, {16, 90, 9, 1},   {32, 120, 12, 2}};
    Task *task = *state;
    const Rgba lines[] = {{0, 0, 0, 0}, {0, 0, 0, 255}, color_at(0), color_at(7)};
    for (size_t i = 0; i < COUNT_OF(SHAPES); i++)
        for (size_t line = 0; line < (SHAPES[i][3] ? COUNT_OF(lines) : 1); line++) {
            const unsigned *shape = SHAPES[i];
            const char *path = text_printf(&task->arena, "shape%zu-line%zu.png", i, line);
            Picture picture =
                draw_swatches(task, shape[0], shape[1], shape[2], shape[3], lines[line]);
            save_picture(task, path, &picture);
            expect_colors(task, path);
            picture = make_indexed(task, &picture);
            save_picture(task, path = text_join(&task->arena, path, ".indexed"), &picture);
            expect_colors(task, path);
        }
}

static void a_drawing_gives_its_palette_or_its_colours_in_order(void **state)
{
    Task *task = *state;
    Picture indexed = new_indexed(task, 16, 16), rgb = new_rgba(task, 24, 24);
    indexed.palette_size = COUNT;
    for (unsigned at = 0; at < 256; at++) {
        indexed.palette[at] = color_at(at);
        indexed.indices[at] = (uint8_t)(at * at % 251 % COUNT);
    }
    save_picture(task, "indexed.png", &indexed);
    expect_colors(task, "indexed.png");

    for (unsigned at = 1; at < 24 * 24; at++)
        rgb.pixels[at] = color_to_rgba(test_color(at % 7));
    save_picture(task, "rgb.png", &rgb);
    Color entries[CGRAM_COLORS];
    unsigned count;
    assert_true(palette_file_read(task, "rgb.png", entries, &count));
    assert_int_equal(count, 8);
    for (unsigned entry = 1; entry < count; entry++)
        assert_int_equal(entries[entry], test_color(entry % 7));
    rgb = new_photo(task, 64);
    save_picture(task, "rgb.png", &rgb);
    assert_false(palette_file_read(task, "rgb.png", entries, &count));
    expect_text(task->error.text, "more than 256 colours");
}

static unsigned count_of(Task *task, const char *path, const void *content, size_t size)
{
    Color entries[CGRAM_COLORS];
    unsigned count;
    task_clear_error(task);
    assert_true(file_write(task, path, (Bytes){content, size}));
    return palette_file_read(task, path, entries, &count) ? count : 0;
}

static void a_raw_file_that_could_be_two_things_is_asked_about(void **state)
{
    Task *task = *state;
    uint8_t dark[48], words[96];
    for (size_t i = 0; i < 48; i++) {
        dark[i] = (uint8_t)(2 * i);
        words[2 * i] = (uint8_t)test_color((unsigned)i);
        words[2 * i + 1] = (uint8_t)(test_color((unsigned)i) >> 8);
    }
    assert_int_equal(count_of(task, "words.pal", words, sizeof words), 48);
    assert_int_equal(count_of(task, "dark.pal", dark, sizeof dark), 0);
    expect_text(task->error.text, "could be 16 colours of 24 bits or 24 of");
    assert_int_equal(count_of(task, "dark.rgb", dark, sizeof dark), 16);
    assert_int_equal(count_of(task, "dark.cgram", dark, sizeof dark), 24);
    assert_true(file_write(task, "dark.pic", (Bytes){0}));
    assert_int_equal(count_of(task, "dark.pal", dark, sizeof dark), 24);
}

static void what_is_no_palette_is_refused_with_its_line(void **state)
{
#define CASE(path, content, line, message)                                                         \
    {                                                                                              \
        path, content, sizeof(content) - 1, line, message                                          \
    }
    static const struct {
        const char *path, *content;
        size_t size;
        unsigned line;
        const char *message;
    } CASES[] = {
        CASE("a.pal", "", 0, "has 0 bytes"),
        CASE("a.pal", "\1\2\3\4\5", 0, "has 5 bytes that are neither"),
        CASE("a.pal", "\1\2\3\xFF\4\5\6\xFF", 0, "neither"),
        CASE("a.pal", "JASC-PAL\n0100\n3\n1 2 3\n", 0, "has 1 colours, and its third line says 3"),
        CASE("a.pal", "RIFF\0\0\0\0PAL data\0\0\0\0\0\3\2\0abcd", 0, "cut off"),
        CASE("a.pal", "version https://git-lfs.github.com/spec/v1\n", 1, "`version https"),
        CASE("a.gpl", "GIMP Palette\n1 2 3\n\n1 2 256\n", 4, "each from 0 to 255"),
        CASE("a.gpl", "GIMP Palette\n", 0, "has no colours"),
        CASE("a.hex", "102030\r\n#10203\r\n", 2, "`#10203` is not a colour"),
        CASE("a.hex", "ff102030\n", 1, "six hexadecimal digits"),
        CASE("a.hex",
             "\xFF\xFE"
             "f\0f\0f\0f\0f\0f\0",
             0, "UTF-16"),
        CASE("a.swatches", "ASEF\0\1", 0, "not supported"),
    };
    Task *task = *state;
    for (size_t i = 0; i < COUNT_OF(CASES); i++) {
        assert_int_equal(count_of(task, CASES[i].path, CASES[i].content, CASES[i].size), 0);
        expect_text(task->error.text, CASES[i].message);
        assert_int_equal(task->error.line, CASES[i].line);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        CONVERTING_TEST(text_forms),
        CONVERTING_TEST(binary_forms),
        CONVERTING_TEST(swatches_of_any_size),
        CONVERTING_TEST(a_drawing_gives_its_palette_or_its_colours_in_order),
        CONVERTING_TEST(a_raw_file_that_could_be_two_things_is_asked_about),
        CONVERTING_TEST(what_is_no_palette_is_refused_with_its_line),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
