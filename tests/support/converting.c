#include "support/converting.h"

#include "glue/sprites.h"

#include "base/file.h"
#include "base/path.h"
#include "formats/png_write.h"
#include "product/asset.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

typedef struct {
    Task task; /* first, so that the state is a Task */
    char folder[sizeof "/tmp/opensnes-pictures-XXXXXX"];
} Fixture;

int converting_start(void **state)
{
    Fixture *fixture = *state = malloc(sizeof *fixture);
    *fixture = (Fixture){{.cpu = cpu_detect()}, "/tmp/opensnes-pictures-XXXXXX"};
    return mkdtemp(fixture->folder) ? chdir(fixture->folder) : -1;
}

int converting_end(void **state)
{
    Fixture *fixture = *state;
    bool removed = chdir("/") == 0 && file_remove(&fixture->task, fixture->folder);
    task_free(&fixture->task);
    free(fixture);
    return removed ? 0 : -1;
}

Color test_color(unsigned number)
{
    return (Color)((number + 1) * 4733 % COLOR_COUNT);
}

Picture new_rgba(Task *task, uint32_t width, uint32_t height)
{
    return (Picture){.width = width,
                     .height = height,
                     .pixels = ARENA_NEW(&task->arena, Rgba, (size_t)width * height),
                     .has_alpha = true};
}

Picture new_indexed(Task *task, uint32_t width, uint32_t height)
{
    Picture picture = {.width = width,
                       .height = height,
                       .indices = ARENA_NEW(&task->arena, uint8_t, (size_t)width * height),
                       .palette_size = CGRAM_COLORS};
    for (unsigned i = 0; i < CGRAM_COLORS; i++)
        picture.palette[i] = color_to_rgba(test_color(i));
    return picture;
}

void save_picture(Task *task, const char *path, const Picture *picture)
{
    Bytes file;
    assert_true(png_encode(task, picture, &file) && file_write(task, path, file));
}

bool plan_picture(Task *task, const Kind *kind, const char *path, const Picture *picture,
                  const char *settings, Asset *asset)
{
    task_clear_error(task);
    task->warnings.count = 0;
    save_picture(task, path, picture);
    *asset = asset_new(&task->arena, KINDS, kind, path);
    Texts words = text_split(&task->arena, settings, " ");
    for (size_t i = 0; i < words.count; i++) {
        Texts pair = text_split(&task->arena, words.items[i], "=");
        if (!kind_set_key(task, asset, pair.items[0], pair.count > 1 ? pair.items[1] : "true"))
            return false;
    }
    return asset_plan(task, asset);
}

static const Blob *find_blob(const Product *product, const char *suffix)
{
    FOR_EACH (blob, product->blobs)
        if (blob->suffix && text_equal(blob->suffix, suffix))
            return blob;
    return NULL;
}

bool convert_picture(Task *task, const Kind *kind, const Picture *picture, const char *settings,
                     Product *product)
{
    Asset asset;
    if (!plan_picture(task, kind, "art.png", picture, settings, &asset) ||
        !asset_convert(task, &asset, product))
        return false;
    size_t files = 0;
    FOR_EACH (blob, product->blobs)
        files += blob->suffix != NULL;
    assert_int_equal(files, asset.plan.blobs.count);
    FOR_EACH (planned, asset.plan.blobs)
        assert_non_null(find_blob(product, planned->suffix));
    return true;
}

Product converted(Task *task, const Kind *kind, const Picture *picture, const char *settings)
{
    Product product = {0};
    if (!convert_picture(task, kind, picture, settings, &product))
        fail_msg("%s: %s", settings, task->error.text);
    return product;
}

void expect_text(const char *text, const char *part)
{
    if (!strstr(text, part))
        fail_msg("no \"%s\" in: %s", part, text);
}

void expect_refusal(Task *task, const Kind *kind, const Picture *picture, const char *settings,
                    const char *part)
{
    Product product;
    if (convert_picture(task, kind, picture, settings, &product))
        fail_msg("%s: not refused", settings);
    assert_int_equal(task->status, STATUS_REFUSED);
    expect_text(task->error.text, part);
}

void expect_warning(const Task *task, const char *part)
{
    Task joined = {0};
    Buffer all = {.arena = &joined.arena};
    for (size_t i = 0; i < task->warnings.count; i++)
        buffer_printf(&all, "%s\n", task->warnings.items[i].text);
    if (part)
        expect_text(buffer_text(&all), part);
    else
        assert_string_equal(buffer_text(&all), "");
    task_free(&joined);
}

Bytes product_file(const Product *product, const char *suffix)
{
    const Blob *blob = find_blob(product, suffix);
    Buffer text = {.arena = product->arena};
    return !blob                                 ? (Bytes){0}
           : sprites_write_c(&text, "art", blob) ? buffer_bytes(&text)
                                                 : blob->bytes;
}

uint16_t product_word(const Product *product, const char *suffix, size_t number)
{
    Bytes file = product_file(product, suffix);
    assert_true(2 * number < file.size);
    return map_entry(file, MAP_ROWS, number);
}

static EncodedFile find_file(void *product, const char *suffix)
{
    Bytes file = product_file(product, suffix);
    return (EncodedFile){file.data, file.size};
}

const uint16_t *decode_product(Task *task, const Product *product, Encoding encoding,
                               const Picture *picture)
{
    encoding.width = picture->width;
    encoding.height = picture->height;
    encoding.bpp = encoding.bpp ? encoding.bpp : 4;
    if (!encoding.cell_width)
        encoding.cell_width = encoding.cell_height = 8;
    uint16_t *pixels = ARENA_NEW(&task->arena, uint16_t, (size_t)picture->width * picture->height);
    const char *fault = decoder_draw(&encoding, find_file, (void *)product, pixels);
    if (fault)
        fail_msg("%s", fault);
    return pixels;
}

void expect_shown(Task *task, const Product *product, Encoding encoding, const Picture *picture)
{
    const uint16_t *shown = decode_product(task, product, encoding, picture);
    const Rgba *drawn = picture_colors(&task->arena, picture);
    bool backdrop = product_find(product, ROLE_PALETTE)->palette.needs_backdrop;
    for (size_t i = 0; i < (size_t)picture->width * picture->height; i++) {
        bool clear = drawn[i].a < ALPHA_OPAQUE_FROM ||
                     (picture->indices && !picture->has_alpha && picture->indices[i] == 0);
        unsigned color = backdrop ? shown[i] % COLOR_COUNT : shown[i];
        if (clear ? !(shown[i] & DECODED_CLEAR) : color != color_from_rgba(drawn[i]))
            fail_msg("pixel %zu,%zu is %04X, and was drawn %04X with alpha %u", i % picture->width,
                     i / picture->width, shown[i], color_from_rgba(drawn[i]), drawn[i].a);
    }
}

void fill_tile(Picture *picture, unsigned tile, unsigned first, unsigned last)
{
    for (unsigned i = 0; i < 64; i++) {
        size_t at = i / 8 * picture->width + tile * 8 + i % 8;
        unsigned index = first + i % (last - first + 1);
        if (picture->indices)
            picture->indices[at] = (uint8_t)index;
        else
            picture->pixels[at] = color_to_rgba(test_color(index));
    }
}

Picture new_photo(Task *task, uint32_t side)
{
    Picture picture = new_rgba(task, side, side);
    for (uint32_t y = 0; y < side; y++)
        for (uint32_t x = 0; x < side; x++)
            picture.pixels[y * side + x] = (Rgba){
                (uint8_t)(x * 255 / side), (uint8_t)(y * 255 / side), (uint8_t)(x * y % 97), 255};
    return picture;
}

double expect_true_psnr(Task *task, const Product *product, Encoding is, const Picture *picture)
{
    const uint16_t *shown = decode_product(task, product, is, picture);
    const Rgba *drawn = picture_colors(&task->arena, picture);
    double sum = 0, count = (double)picture->width * picture->height;
    for (size_t i = 0; i < (size_t)count; i++) {
        Rgba a = color_to_rgba(shown[i] % COLOR_COUNT), b = drawn[i];
        sum += pow(a.r - b.r, 2) + pow(a.g - b.g, 2) + pow(a.b - b.b, 2);
    }
    double psnr = 10 * log10(255.0 * 255 * 3 * count / sum);
    assert_float_equal(product->psnr, psnr, 0.01);
    return psnr;
}
