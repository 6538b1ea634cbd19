/* The PNG reader, on files that are put together here, byte by byte, from the specification. */
#include "support/unit.h"

#include "base/random.h"
#include "base/text.h"
#include "formats/png_write.h"
#include "support/task_fixture.h"

#include <string.h>

enum { GREY = 0, RGB = 2, INDEXED = 3, GREY_ALPHA = 4, RGB_ALPHA = 6, LONGEST = 21 };
static const unsigned CHANNELS[] = {[GREY] = 1, [RGB] = 3, [INDEXED] = 1, 2, [RGB_ALPHA] = 4};

typedef struct {
    uint32_t width, height;
    uint8_t depth, type, interlaced;
    uint16_t samples[LONGEST][LONGEST][4];
    uint8_t palette[256][3], alphas[256];
    size_t palette_size, alpha_count; /* without a palette, a count makes the first pixel the key */
} Spec;

static void add_big_endian(Buffer *out, uint32_t value, unsigned size)
{
    while (size--)
        buffer_add_byte(out, (uint8_t)(value >> 8 * size));
}

static void add_chunk(Buffer *out, const char *type, const void *data, size_t size)
{
    add_big_endian(out, (uint32_t)size, 4);
    size_t start = out->size;
    buffer_add_text(out, type);
    buffer_add(out, data, size);
    uint32_t crc = UINT32_MAX;
    for (size_t i = start; i < out->size; i++) {
        crc ^= out->data[i];
        for (int bit = 0; bit < 8; bit++)
            crc = crc >> 1 ^ (crc & 1 ? 0xEDB88320 : 0);
    }
    add_big_endian(out, ~crc, 4);
}

static void add_row(Buffer *out, const Spec *spec, uint32_t y, uint32_t x, uint32_t step)
{
    uint32_t bits = 0, held = 0;
    buffer_add_byte(out, 0);
    for (; x < spec->width; x += step)
        for (unsigned channel = 0; channel < CHANNELS[spec->type]; channel++) {
            bits = bits << spec->depth | spec->samples[y][x][channel];
            for (held += spec->depth; held >= 8; held -= 8)
                buffer_add_byte(out, (uint8_t)(bits >> (held - 8)));
        }
    if (held)
        buffer_add_byte(out, (uint8_t)(bits << (8 - held)));
}

/* A zlib stream of one stored block. */
static Buffer pixel_stream(const Spec *spec)
{
    static const uint8_t PASSES[][4] = {{0, 0, 1, 1}, {0, 0, 8, 8}, {4, 0, 8, 8}, {0, 4, 4, 8},
                                        {2, 0, 4, 4}, {0, 2, 2, 4}, {1, 0, 2, 2}, {0, 1, 1, 2}};
    Buffer rows = {.arena = &task.arena}, stream = rows;
    for (size_t i = spec->interlaced; i < (spec->interlaced ? COUNT_OF(PASSES) : 1); i++)
        for (uint32_t y = PASSES[i][1]; y < spec->height && PASSES[i][0] < spec->width;
             y += PASSES[i][3])
            add_row(&rows, spec, y, PASSES[i][0], PASSES[i][2]);
    buffer_add_text(&stream, "\x78\x01\x01");
    buffer_add_word(&stream, (uint16_t)rows.size);
    buffer_add_word(&stream, (uint16_t)~rows.size);
    buffer_add(&stream, rows.data, rows.size);
    uint32_t low = 1, high = 0;
    for (size_t i = 0; i < rows.size; i++) {
        low = (low + rows.data[i]) % 65521;
        high = (high + low) % 65521;
    }
    add_big_endian(&stream, high << 16 | low, 4);
    return stream;
}

static void add_named_chunk(Buffer *out, const Spec *spec, const char *type)
{
    Buffer data = {.arena = &task.arena};
    if (text_equal(type, "IHDR")) {
        add_big_endian(&data, spec->width, 4);
        add_big_endian(&data, spec->height, 4);
        buffer_add(&data, (uint8_t[]){spec->depth, spec->type, 0, 0, spec->interlaced}, 5);
    } else if (text_equal(type, "PLTE")) {
        buffer_add(&data, spec->palette, 3 * spec->palette_size);
    } else if (text_equal(type, "tRNS") && spec->type == INDEXED) {
        buffer_add(&data, spec->alphas, spec->alpha_count);
    } else if (text_equal(type, "tRNS")) {
        for (unsigned i = 0; spec->alpha_count && i < CHANNELS[spec->type]; i++)
            add_big_endian(&data, spec->samples[0][0][i], 2);
    } else if (text_equal(type, "IDAT") && spec->width <= LONGEST) {
        data = pixel_stream(spec);
    } else if (!text_equal(type, "IEND")) {
        buffer_add_text(&data, "nonsense");
    }
    if (data.size || text_equal(type, "IEND"))
        add_chunk(out, type, data.data, data.size);
}

/* The chunks named in `order`; a ! after a name spoils its checksum. */
static Buffer file_of(const Spec *spec, const char *order)
{
    Buffer out = {.arena = &task.arena};
    buffer_add_text(&out, "\x89PNG\r\n\x1A\n");
    Texts types = text_split(&task.arena, order, " ");
    for (size_t i = 0; i < types.count; i++) {
        add_named_chunk(&out, spec, text_copy(&task.arena, types.items[i], 4));
        out.data[out.size - 1] ^= types.items[i][4] == '!';
    }
    return out;
}

#define IN_ORDER "IHDR PLTE tRNS IDAT IEND"

static Spec random_spec(uint64_t seed, uint8_t type, uint8_t depth)
{
    Random random = {seed};
    Spec spec = {.depth = depth, .type = type, .interlaced = seed % 2};
    spec.width = 1 + random_below(&random, LONGEST);
    spec.height = 1 + random_below(&random, LONGEST);
    if (type == INDEXED)
        spec.palette_size = 1 + random_below(&random, 1U << depth);
    if (type <= INDEXED && seed / 2 % 2)
        spec.alpha_count = 1 + random_below(&random, 256);
    for (size_t i = 0; i < 256; i++) {
        uint64_t bits = random_next(&random);
        memcpy(spec.palette[i], &bits, 3);
        spec.alphas[i] = (uint8_t)(bits >> 32);
    }
    for (size_t i = 0; i < LONGEST * LONGEST * 4; i++)
        spec.samples[i / 4 / LONGEST][i / 4 % LONGEST][i % 4] =
            (uint16_t)random_below(&random, 1U << depth);
    return spec;
}

static Rgba expected_color(const Spec *spec, const uint16_t *sample)
{
    if (spec->type == INDEXED && *sample >= spec->palette_size)
        return (Rgba){0, 0, 0, 255};
    if (spec->type == INDEXED)
        return (Rgba){spec->palette[*sample][0], spec->palette[*sample][1],
                      spec->palette[*sample][2],
                      *sample < spec->alpha_count ? spec->alphas[*sample] : 255};
    uint8_t wide[4];
    for (size_t i = 0; i < 4; i++)
        wide[i] = (uint8_t)(spec->depth == 16 ? sample[i] >> 8
                                              : sample[i] * 255 / ((1 << spec->depth) - 1));
    unsigned count = CHANNELS[spec->type];
    bool keyed = spec->alpha_count && !memcmp(sample, spec->samples, count * sizeof *sample);
    uint8_t alpha = spec->type >= GREY_ALPHA ? wide[count - 1] : keyed ? 0 : 255;
    return (Rgba){wide[0], wide[count > 2], wide[count > 2 ? 2 : 0], alpha};
}

static void assert_reads_as(const Spec *spec, Bytes file)
{
    Picture picture;
    if (!picture_decode(&task, "a.png", file, &picture))
        fail_msg("type %d, depth %d: %s", spec->type, spec->depth, task.error.text);
    assert_true(picture.width == spec->width && picture.height == spec->height);
    const Rgba *colors = picture_colors(&task.arena, &picture);
    for (size_t i = 0; i < picture.width * picture.height; i++) {
        const uint16_t *sample = spec->samples[i / spec->width][i % spec->width];
        Rgba expected = expected_color(spec, sample);
        assert_memory_equal(&colors[i], &expected, sizeof expected);
        assert_true(expected.a == 255 || picture.has_alpha);
        assert_true(spec->type == INDEXED ? picture.indices[i] == *sample : !picture.indices);
    }
}

static void assert_refused(Bytes file, const char *part)
{
    Picture picture;
    assert_false(picture_decode(&task, "a.png", file, &picture));
    assert_int_equal(task.status, STATUS_REFUSED);
    if (!strstr(task.error.text, part))
        fail_msg("wanted %s, got %s", part, task.error.text);
    task_clear_error(&task);
}

#define BYTES_OF(...) buffer_bytes((Buffer[]){__VA_ARGS__})

static void every_form_is_read_and_written_back(void **state)
{
    static const uint8_t FORMS[][2] = {
        {GREY, 1},    {GREY, 2},       {GREY, 4},        {GREY, 8},      {GREY, 16},
        {RGB, 8},     {RGB, 16},       {INDEXED, 1},     {INDEXED, 2},   {INDEXED, 4},
        {INDEXED, 8}, {GREY_ALPHA, 8}, {GREY_ALPHA, 16}, {RGB_ALPHA, 8}, {RGB_ALPHA, 16}};
    for (uint64_t seed = 0; seed < 40 * COUNT_OF(FORMS); seed++) {
        Spec spec = random_spec(seed, FORMS[seed / 40][0], FORMS[seed / 40][1]);
        Bytes file = BYTES_OF(file_of(&spec, IN_ORDER)), written;
        assert_reads_as(&spec, file);
        Picture picture;
        assert_true(picture_decode(&task, "a.png", file, &picture));
        assert_true(png_encode(&task, &picture, &written));
        assert_reads_as(&spec, written);
        assert_true(png_size(written).width == spec.width && png_size(file).height == spec.height);
        assert_int_equal(task.warnings.count, 0);
        release(state);
    }
}

static void faults_that_change_no_pixel_are_passed_over(void **state)
{
    static const char *const ORDERS[] = {
        "IHDR gAMA sRGB iCCP cHRM sBIT PLTE tRNS bKGD hIST pHYs IDAT tIME zTXt IEND",
        "IHDR tEXt! PLTE bKGD! tRNS prVt! acTL IDAT fdAT IEND",
        "IHDR tRNS PLTE IDAT IEND",
        "IHDR PLTE tRNS IDAT IEND junk",
        "IHDR PLTE tRNS IDAT IEND!",
        "IHDR PLTE tRNS IDAT",
    };
    (void)state;
    for (uint64_t seed = 0; seed < 8 * COUNT_OF(ORDERS); seed++) {
        Spec spec = random_spec(seed, seed / 4 % 2 ? RGB : INDEXED, 8);
        assert_reads_as(&spec, BYTES_OF(file_of(&spec, ORDERS[seed / 8])));
    }
    Spec long_palette = random_spec(0, INDEXED, 2), suggested = random_spec(2, RGB, 8);
    long_palette.palette_size = suggested.palette_size = 200;
    assert_reads_as(&long_palette, BYTES_OF(file_of(&long_palette, IN_ORDER)));
    assert_reads_as(&suggested, BYTES_OF(file_of(&suggested, IN_ORDER)));
    assert_reads_as(&suggested, BYTES_OF(file_of(&suggested, "IHDR tRNS PLTE IDAT IEND")));
}

static void faults_that_could_change_a_pixel_are_refused(void **state)
{
    Spec indexed = random_spec(2, INDEXED, 8), rgb = random_spec(2, RGB, 8);
    (void)state;
    assert_refused(BYTES_OF(file_of(&indexed, "IHDR PLTE! IDAT IEND")), "damaged PNG");
    assert_refused(BYTES_OF(file_of(&indexed, "IHDR IDAT IEND")), "damaged PNG");
    assert_refused(BYTES_OF(file_of(&indexed, "IHDR PLTE IDAT! IEND")), "damaged PNG");
    assert_refused(BYTES_OF(file_of(&indexed, "IHDR PLTE tRNS! IDAT IEND")), "transparency");
    assert_refused(BYTES_OF(file_of(&rgb, "IHDR tRNS! IDAT IEND")), "transparency");
    assert_refused(BYTES_OF(file_of(&rgb, "IHDR IDAT tRNS IEND")), "transparency");

    /* libpng only warns of zlib's checksum if some of that is in a chunk of its own. */
    for (size_t apart = 0; apart <= 4; apart++) {
        Buffer file = file_of(&rgb, "IHDR"), stream = pixel_stream(&rgb);
        stream.data[10] ^= 1;
        add_chunk(&file, "IDAT", stream.data, stream.size - apart);
        add_chunk(&file, "IDAT", stream.data + stream.size - apart, apart);
        add_named_chunk(&file, &rgb, "IEND");
        assert_refused(buffer_bytes(&file), "damaged PNG");
    }
}

static void no_flipped_bit_or_lost_end_gives_other_pixels(void **state)
{
    enum { IEND_SIZE = 12 };
    Spec spec = random_spec(0, INDEXED, 4);
    Buffer file = file_of(&spec, IN_ORDER);
    Picture picture;
    (void)state;
    for (size_t size = 1; size < file.size - IEND_SIZE; size++)
        assert_refused((Bytes){file.data, size}, "cut off");
    for (size_t bit = 0; bit < 8 * file.size; bit++) {
        file.data[bit / 8] ^= (uint8_t)(1 << bit % 8);
        if (picture_decode(&task, "a.png", buffer_bytes(&file), &picture))
            assert_reads_as(&spec, buffer_bytes(&file));
        file.data[bit / 8] ^= (uint8_t)(1 << bit % 8);
    }
}

static void sizes_past_the_limits_are_refused(void **state)
{
    static const uint32_t SIZES[][2] = {{16385, 1}, {22, 16385}, {8193, 8192}, {INT32_MAX, 2}};
    (void)state;
    for (size_t i = 0; i < COUNT_OF(SIZES); i++) {
        Spec spec = {SIZES[i][0], SIZES[i][1], 16, .type = RGB_ALPHA};
        assert_refused(BYTES_OF(file_of(&spec, IN_ORDER)), "16384 a side and 64 megapixels");
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_form_is_read_and_written_back),
        cmocka_unit_test(faults_that_change_no_pixel_are_passed_over),
        cmocka_unit_test(faults_that_could_change_a_pixel_are_refused),
        cmocka_unit_test(no_flipped_bit_or_lost_end_gives_other_pixels),
        cmocka_unit_test(sizes_past_the_limits_are_refused),
    };
    return cmocka_run_group_tests(tests, NULL, release);
}
