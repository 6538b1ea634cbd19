/* [quantize]: any picture becomes an indexed PNG of a few of the console's colours. */
#include "formats/palette_file.h"
#include "formats/png_write.h"
#include "product/kind.h"
#include "quantize/fit/tiled.h"

#include <string.h>

enum { COLORS, PALETTE, DITHER, SCALE, ALIGN, ROUND };
enum { WHOLE = 100 /* percent */, BANK_SIZE = 16 };

static const Key KEYS[] = {
    [COLORS] = {"colors", KEY_INT, "Entries in the palette; entry 0 is transparent",
                .fallback = BANK_SIZE, .min = 2, .max = CGRAM_COLORS},
    [PALETTE] = {"palette", KEY_PATH, "A .pal file or a picture whose colours to use",
                 .optional = true},
    [DITHER] = {"dither", KEY_WORD, "How lost colours are hidden", .words = DITHER_WORDS},
    [SCALE] = {"scale", KEY_INT, "Resize first to this percentage, without blending",
               .fallback = WHOLE, .min = 1, .max = WHOLE * PICTURE_LONGEST_SIDE},
    [ALIGN] = {"align", KEY_INT, "Pad the sides with transparency to a multiple of this",
               .max = PICTURE_LONGEST_SIDE},
    [ROUND] = {"round", KEY_FLAG, "Changes nothing: the colours are always the console's",
               .inert = true},
};

static const Blob INDEXED = {"indexed", "_indexed.png", "indexed", .role = ROLE_PICTURE};

/* The picture on its way from colours to indices. */
typedef struct {
    uint32_t width, height;
    const Rgba *pixels;
    uint8_t *indices;
    Color entries[CGRAM_COLORS];
    unsigned entry_count;
    uint64_t squared_error;
} Canvas;

static bool plan_quantize(Task *task, const Asset *asset, Plan *plan)
{
    (void)asset;
    plan_add(task, plan, &INDEXED);
    plan->links_nothing = plan->headless = true;
    return true;
}

static uint64_t scaled(uint32_t side, const Value *values)
{
    return MAX(((uint64_t)side * (uint32_t)values[SCALE].number + WHOLE / 2) / WHOLE, 1U);
}

static uint64_t aligned(uint64_t side, const Value *values)
{
    uint64_t step = (uint32_t)MAX(values[ALIGN].number, 1);
    return (side + step - 1) / step * step;
}

static bool resize(Task *task, const Picture *picture, const Value *values, Canvas *canvas)
{
    uint64_t across = scaled(picture->width, values), down = scaled(picture->height, values);
    unsigned long long width = aligned(across, values), height = aligned(down, values);
    if (MAX(width, height) > PICTURE_LONGEST_SIDE || width * height > PICTURE_MOST_PIXELS)
        return task_refuse(task, picture->path,
                           "would become %llux%llu, and the limits are %d a side and %d "
                           "megapixels; lower `scale` or `align`",
                           width, height, PICTURE_LONGEST_SIDE, PICTURE_MOST_PIXELS >> 20);
    const Rgba *source = picture_colors(&task->arena, picture);
    Rgba *pixels = ARENA_NEW(&task->arena, Rgba, width * height);
    for (size_t y = 0; y < down; y++) {
        const Rgba *row = source + y * picture->height / down * picture->width;
        for (size_t x = 0; x < across; x++)
            pixels[y * width + x] = row[x * picture->width / across];
    }
    *canvas = (Canvas){(uint32_t)width, (uint32_t)height, pixels,
                       .indices = ARENA_NEW(&task->arena, uint8_t, width * height)};
    return true;
}

/* Art that was drawn in the console's colours loses nothing. Adds the colours that it meets to the
 * entries, up to `most`, and returns whether that was enough. */
static bool index_exactly(Arena *arena, Canvas *canvas, unsigned most)
{
    uint8_t *index_of = ARENA_NEW(arena, uint8_t, COLOR_COUNT);
    for (unsigned entry = canvas->entry_count - 1; entry > 0; entry--)
        index_of[canvas->entries[entry]] = (uint8_t)entry;
    for (size_t i = 0; i < (size_t)canvas->width * canvas->height; i++) {
        if (canvas->pixels[i].a < ALPHA_OPAQUE_FROM)
            continue;
        Color color = color_from_rgba(canvas->pixels[i]);
        if (index_of[color] == 0) {
            if (canvas->entry_count == most)
                return false;
            index_of[color] = (uint8_t)canvas->entry_count;
            canvas->entries[canvas->entry_count++] = color;
        }
        canvas->indices[i] = index_of[color];
    }
    return true;
}

static void choose_palette(Task *task, const Value *values, Canvas *canvas)
{
    unsigned most = (unsigned)values[COLORS].number;
    canvas->entry_count = 1;
    if (index_exactly(&task->arena, canvas, most))
        return;
    Tiled tiled;
    tiled_quantize(task,
                   &(TiledInput){canvas->pixels, canvas->width, canvas->height, .banks = 1,
                                 .bank_size = most, .dither = (Dither)values[DITHER].number},
                   &tiled);
    memcpy(canvas->entries, tiled.palette, sizeof canvas->entries);
    canvas->entry_count = tiled.palette_used;
    canvas->indices = tiled.indices;
    canvas->squared_error = tiled.squared_error;
}

/* A .pal file is filled up with black, which must not draw pixels out of the banks in use. */
static void drop_padding(Canvas *canvas)
{
    unsigned last = canvas->entry_count - 1;
    while (last > 0 && canvas->entries[last] == 0)
        last--;
    canvas->entry_count = MIN(canvas->entry_count, (last / BANK_SIZE + 1) * BANK_SIZE);
}

static bool follow_palette(Task *task, const Value *values, Canvas *canvas)
{
    if (!palette_file_read(task, values[PALETTE].text, canvas->entries, &canvas->entry_count))
        return false;
    if (values[COLORS].given)
        canvas->entry_count = MIN(canvas->entry_count, (unsigned)values[COLORS].number);
    else
        drop_padding(canvas);
    if (canvas->entry_count < 2)
        return task_refuse(task, values[PALETTE].text,
                           "has only entry 0, which is transparent; name a palette of two or more");
    if (index_exactly(&task->arena, canvas, canvas->entry_count))
        return true;
    CellPalette all = {canvas->entries, 1, (uint16_t)(canvas->entry_count - 1)};
    DitherInput input = {canvas->pixels, canvas->width,  canvas->height,
                         canvas->width,  canvas->height, &all};
    canvas->squared_error =
        dither_picture(task, &input, (Dither)values[DITHER].number, canvas->indices);
    return true;
}

static void describe(const Canvas *canvas, Product *product)
{
    bool used[CGRAM_COLORS] = {true};
    size_t opaque = 0;
    unsigned colors = 0;
    for (size_t i = 0; i < (size_t)canvas->width * canvas->height; i++) {
        opaque += canvas->indices[i] != 0;
        colors += !used[canvas->indices[i]];
        used[canvas->indices[i]] = true;
    }
    stats_int(&product->stats, "width", canvas->width);
    stats_int(&product->stats, "height", canvas->height);
    stats_int(&product->stats, "colors", colors);
    stats_int(&product->stats, "palette_colors", canvas->entry_count);
    product->summary = text_printf(product->arena, "%ux%u, %u colour%s", canvas->width,
                                   canvas->height, colors, colors == 1 ? "" : "s");
    if (canvas->squared_error)
        product_set_loss(product, dither_psnr(canvas->squared_error, opaque));
}

static bool convert_quantize(Task *task, const Asset *asset, Product *product)
{
    const Value *values = asset->settings.values;
    Picture source;
    Canvas canvas;
    if (!picture_read(task, asset->path, &source) || !resize(task, &source, values, &canvas))
        return false;
    if (!values[PALETTE].text)
        choose_palette(task, values, &canvas);
    else if (!follow_palette(task, values, &canvas))
        return false;

    Picture result = {asset->path, canvas.width, canvas.height, canvas.indices,
                      .palette_size = canvas.entry_count};
    for (unsigned entry = 0; entry < canvas.entry_count; entry++)
        result.palette[entry] = color_to_rgba(canvas.entries[entry]);
    result.palette[0].a = 0;
    Blob file = INDEXED;
    if (!png_encode(task, &result, &file.bytes))
        return false;
    product_add_blob(product, file);
    describe(&canvas, product);
    return true;
}

const Kind KIND_PALETTE_QUANTIZE = {
    .tool = "palette",
    .table = {.name = "quantize", .keys = KEYS, .key_count = COUNT_OF(KEYS)},
    .summary = "Any picture as an indexed PNG of a few colours",
    .source = "PICTURE",
    .json_list = "pictures",
    .plan = plan_quantize,
    .convert = convert_quantize,
};
