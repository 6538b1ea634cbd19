/* [perspective]: the Mode 7 matrix on every line, for each angle of a plane that turns. */
#include "product/kind.h"
#include "snes/mode7.h"
#include "snes/video.h"

enum { ANGLES, LINES, ZOOM };

static const Key KEYS[] = {
    [ANGLES] = {"angles", KEY_INT, "Steps in a full turn", .fallback = 48, .min = 2, .max = 360},
    [LINES] = {"lines", KEY_INT, "Screen lines that the plane covers", .fallback = HDMA_LINES,
               .min = 1, .max = HDMA_LINES},
    [ZOOM] = {"zoom", KEY_INT, "Scale on the first line; on line n it is zoom / n", .fallback = 80,
              .min = 1, .max = MODE7_LARGEST_SCALE,
              .why = "above 127 the first line would not fit a signed 16-bit term"},
};

static double negative_sine(unsigned step, unsigned steps)
{
    return -mode7_sine(step, steps);
}

typedef struct {
    Blob blob;
    double (*factor)(unsigned step, unsigned steps);
} Term;

static const Term TERMS[] = {
    {{"cos", "_cos.hdma", "cos", "for M7A and M7D: an HDMA table per angle", ROLE_HDMA,
      .hdma = {HDMA_ONE_REGISTER_TWICE, PPU_M7A}},
     mode7_cosine},
    {{"sin", "_sin.hdma", "sin", "for M7B: an HDMA table per angle", ROLE_HDMA,
      .hdma = {HDMA_ONE_REGISTER_TWICE, PPU_M7B}},
     mode7_sine},
    {{"nsin", "_nsin.hdma", "nsin", "for M7C: an HDMA table per angle", ROLE_HDMA,
      .hdma = {HDMA_ONE_REGISTER_TWICE, PPU_M7C}},
     negative_sine},
};

/* Every line has an entry of its own, so that all tables have one length: a count and a word. */
enum { ENTRY_SIZE = 3 };

static bool plan_perspective(Task *task, const Asset *asset, Plan *plan)
{
    (void)asset;
    for (size_t i = 0; i < COUNT_OF(TERMS); i++)
        plan_add(task, plan, &TERMS[i].blob);
    return true;
}

static void write_table(uint8_t *out, double factor, unsigned zoom, unsigned lines)
{
    for (unsigned line = 1; line <= lines; line++) {
        uint16_t term = (uint16_t)mode7_perspective_term(factor, zoom, line);
        *out++ = 1;
        *out++ = (uint8_t)term;
        *out++ = (uint8_t)(term >> 8);
    }
    *out = 0;
}

static bool convert_perspective(Task *task, const Asset *asset, Product *product)
{
    const Value *values = asset->settings.values;
    unsigned angles = (unsigned)values[ANGLES].number, lines = (unsigned)values[LINES].number;
    unsigned zoom = (unsigned)values[ZOOM].number, stride = ENTRY_SIZE * lines + 1;
    size_t size = (size_t)angles * stride;

    for (const Term *term = TERMS; term < TERMS + COUNT_OF(TERMS); term++) {
        uint8_t *tables = ARENA_RAW(&task->arena, uint8_t, size);
        for (unsigned angle = 0; angle < angles; angle++)
            write_table(tables + angle * stride, term->factor(angle, angles), zoom, lines);
        product_add(product, &term->blob, (Bytes){tables, size}, NULL)->record_size = stride;
    }

    product_add_constant(product, "ANGLES", (int32_t)angles, "steps in a full turn");
    product_add_constant(product, "LINES", (int32_t)lines, NULL);
    product_add_constant(product, "STRIDE", (int32_t)stride, "bytes in one angle's table");
    product_add_constant(product, "ZOOM", (int32_t)zoom, "the scale on line n is ZOOM / n");
    ARRAY_PUSH(&task->arena, &product->usage,
               "Each frame, point four HDMA channels (mode 2) at one angle's tables.");
    stats_int(&product->stats, "angles", angles);
    stats_int(&product->stats, "lines", lines);
    stats_int(&product->stats, "zoom", zoom);
    stats_int(&product->stats, "stride", stride);
    stats_int(&product->stats, "rom_bytes", (int64_t)(COUNT_OF(TERMS) * size));
    product->summary =
        text_printf(&task->arena, "%u angles of %u lines, zoom %u", angles, lines, zoom);
    return true;
}

const Kind KIND_PERSPECTIVE = {
    .tool = "image",
    .table = {.name = "perspective", .keys = KEYS, .key_count = COUNT_OF(KEYS)},
    .summary = "HDMA tables for a Mode 7 plane that recedes and turns",
    .scene_list = "effect",
    .plan = plan_perspective,
    .convert = convert_perspective,
};
