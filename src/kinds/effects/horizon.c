/* [horizon]: a sky in an ordinary mode over a Mode 7 ground that recedes. */
#include "product/kind.h"
#include "snes/mode7.h"
#include "snes/video.h"

enum { SPLIT, SKY_MODE, SKY_LAYERS, SPRITES, FAR_X, NEAR_X, FAR_Y, NEAR_Y };

#define SCALE_KEY(name, help, thousandths)                                                         \
    {                                                                                              \
        name, KEY_REAL, help, .fallback = (thousandths), .max = MODE7_LARGEST_SCALE,               \
                              .why = "a term of the matrix is a signed 8.8 number"                 \
    }

static const Key KEYS[] = {
    [SPLIT] = {"split", KEY_INT, "Lines of sky above the ground", .fallback = 96, .min = 1,
               .max = HDMA_LINES - 1},
    [SKY_MODE] = {"sky-mode", KEY_INT, "Video mode of the sky", .fallback = 3, .max = 6},
    [SKY_LAYERS] = {"sky-layers", KEY_INTS, "Backgrounds shown in the sky; BG2 if not given",
                    .min = 1, .max = 4, .optional = true},
    [SPRITES] = {"sprites", KEY_FLAG, "Show sprites too, over the sky and the ground"},
    [FAR_X] = SCALE_KEY("far-x", "Scale across the screen (M7A) at the horizon", 2000),
    [NEAR_X] = SCALE_KEY("near-x", "Scale across the screen at the bottom", 479),
    [FAR_Y] = SCALE_KEY("far-y", "Scale down the screen (M7D) at the horizon", 16000),
    [NEAR_Y] = SCALE_KEY("near-y", "Scale down the screen at the bottom", 2177),
};

enum { TM_BG1 = 0x01, TM_BG2 = 0x02, TM_SPRITES = 1 << SPRITE_LAYER };
enum { BGMODE, TM, M7A, M7D, TABLE_COUNT };

static const Blob TABLES[TABLE_COUNT] = {
    [BGMODE] = {"bgmode", "_bgmode.hdma", "bgmode", "HDMA table: the sky's mode, then Mode 7",
                ROLE_HDMA, .hdma = {HDMA_ONE_REGISTER, PPU_BGMODE}},
    [TM] = {"tm", "_tm.hdma", "tm", "HDMA table: the sky's layers, then the ground's", ROLE_HDMA,
            .hdma = {HDMA_ONE_REGISTER, PPU_TM}},
    [M7A] = {"m7a", "_m7a.hdma", "m7a", "HDMA table: the ground's scale across", ROLE_HDMA,
             .hdma = {HDMA_ONE_REGISTER_TWICE, PPU_M7A}},
    [M7D] = {"m7d", "_m7d.hdma", "m7d", "HDMA table: the ground's scale down", ROLE_HDMA,
             .hdma = {HDMA_ONE_REGISTER_TWICE, PPU_M7D}},
};

static uint8_t sky_layers(const Value *values)
{
    if (!values[SKY_LAYERS].given)
        return TM_BG2;
    uint8_t layers = 0;
    for (size_t i = 0; i < values[SKY_LAYERS].count; i++)
        layers |= (uint8_t)(TM_BG1 << (values[SKY_LAYERS].numbers[i] - 1));
    return layers;
}

static bool plan_horizon(Task *task, const Asset *asset, Plan *plan)
{
    const Value *values = asset->settings.values;
    unsigned mode = (unsigned)values[SKY_MODE].number, layers = 0;
    while (layers < LAYER_COUNT && video_depth(mode, layers))
        layers++;
    if (sky_layers(values) >> layers)
        return task_refuse_line(
            task, asset_settings_place(asset), MAX(values[SKY_LAYERS].line, values[SKY_MODE].line),
            "Mode %u has no background above BG%u; change sky-layers or sky-mode", mode, layers);
    for (size_t key = FAR_X; key <= NEAR_Y; key++)
        if (values[key].real * MODE7_ONE < 1)
            return task_refuse_line(task, asset_settings_place(asset), values[key].line,
                                    "%s is below 1/256, the smallest scale that Mode 7 has; "
                                    "give 0.004 or more",
                                    KEYS[key].name);
    for (size_t i = 0; i < TABLE_COUNT; i++)
        plan_add(task, plan, &TABLES[i]);
    return true;
}

static void add_table(Product *product, size_t which, const Buffer *lines)
{
    Blob blob = TABLES[which];
    blob.bytes = hdma_table(product->arena, (HdmaMode)blob.hdma.mode, lines->data, HDMA_LINES);
    product_add_blob(product, blob);
}

static bool convert_horizon(Task *task, const Asset *asset, Product *product)
{
    const Value *values = asset->settings.values;
    unsigned split = (unsigned)values[SPLIT].number, ground_lines = HDMA_LINES - split;
    uint8_t sprites = values[SPRITES].number ? TM_SPRITES : 0;

    Buffer lines[TABLE_COUNT];
    for (size_t i = 0; i < TABLE_COUNT; i++)
        lines[i] = (Buffer){.arena = &task->arena};
    for (unsigned y = 0; y < HDMA_LINES; y++) {
        bool is_sky = y < split;
        buffer_add_byte(&lines[BGMODE], is_sky ? (uint8_t)values[SKY_MODE].number : MODE7);
        buffer_add_byte(&lines[TM], (uint8_t)(sprites | (is_sky ? sky_layers(values) : TM_BG1)));
        /* The sky ignores the matrix, so it shares an entry with the ground's first line. */
        unsigned line = is_sky ? 0 : y - split;
        int16_t a = mode7_ground_term(values[FAR_X].real, values[NEAR_X].real, line, ground_lines);
        int16_t d = mode7_ground_term(values[FAR_Y].real, values[NEAR_Y].real, line, ground_lines);
        buffer_add_word(&lines[M7A], (uint16_t)a);
        buffer_add_word(&lines[M7D], (uint16_t)d);
    }
    for (size_t i = 0; i < TABLE_COUNT; i++)
        add_table(product, i, &lines[i]);

    product_add_constant(product, "SPLIT", (int32_t)split, "lines of sky");
    ARRAY_PUSH(&task->arena, &product->usage,
               "Give each table an HDMA channel, and enable all four during VBlank.");
    stats_int(&product->stats, "split", split);
    stats_int(&product->stats, "sky_mode", values[SKY_MODE].number);
    product->summary = text_printf(&task->arena, "%u lines of Mode %d over %u of Mode 7", split,
                                   values[SKY_MODE].number, ground_lines);
    return true;
}

const Kind KIND_HORIZON = {
    .tool = "image",
    .table = {.name = "horizon", .keys = KEYS, .key_count = COUNT_OF(KEYS)},
    .summary = "HDMA tables for a sky over a Mode 7 ground",
    .scene_list = "effect",
    .plan = plan_horizon,
    .convert = convert_horizon,
};
