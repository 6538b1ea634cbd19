/* [hicolor]: a full-colour screen, shown by loading new palettes for each row of tiles. */
#include "quantize/hicolor/hicolor.h"
#include "graphics/picture_stats.h"
#include "product/kind.h"
#include "snes/tally.h"

enum { PASSES, LAYOUT, DITHER };
enum { LAYOUT_FIXED, LAYOUT_ADAPTIVE };

static const char *const LAYOUT_WORDS[] = {"fixed", "adaptive", NULL};

static const Key KEYS[] = {
    [PASSES] = {"passes", KEY_INT, "Rounds of refining the palettes; 0 keeps the first cut",
                .fallback = 3, .min = 0, .max = 64},
    [LAYOUT] = {"layout", KEY_WORD,
                "Adaptive lets a tile use any palette of its row, and adds a map",
                .words = LAYOUT_WORDS},
    [DITHER] = {"dither", KEY_WORD, "Trade noise for smoother gradients", .words = DITHER_WORDS},
};

enum {
    BPP = 4,
    TILE_COUNT = HICOLOR_ROWS * HICOLOR_COLUMNS,
    PALETTE_COUNT = HICOLOR_ROWS * HICOLOR_SEGMENTS,
    ENTRY_COUNT = PALETTE_COUNT * SEGMENT_ENTRIES
};

static bool is_adaptive(const Asset *asset)
{
    return asset->settings.values[LAYOUT].number == LAYOUT_ADAPTIVE;
}

static const Blob PALETTES = {"pal",        ".pal",
                              "palettes",   "four palettes of 16 colours for each row of tiles",
                              ROLE_PALETTE, .palette = {.used = ENTRY_COUNT, .streamed = true}};

static bool plan_hicolor(Task *task, const Asset *asset, Plan *plan)
{
    plan_add(task, plan, &BLOB_TILES);
    plan_add(task, plan, &PALETTES);
    if (is_adaptive(asset))
        plan_add(task, plan, &BLOB_MAP);
    return true;
}

/* NULL if the picture is no HiColor screen. */
static const Rgba *screen_pixels(Task *task, const Picture *picture)
{
    if (picture->width != HICOLOR_WIDTH || picture->height != HICOLOR_HEIGHT) {
        task_refuse(task, picture->path,
                    "is %ux%u, and a HiColor screen is exactly %dx%d; scale or crop it",
                    picture->width, picture->height, HICOLOR_WIDTH, HICOLOR_HEIGHT);
        return NULL;
    }
    const Rgba *pixels = picture_colors(&task->arena, picture);
    bool marked[TILE_COUNT] = {false};
    unsigned count = 0, first = 0;
    for (unsigned at = 0; picture->has_alpha && at < HICOLOR_PIXELS; at++) {
        if (pixels[at].a >= ALPHA_OPAQUE_FROM)
            continue;
        first = count++ ? first : at;
        unsigned column = at % HICOLOR_WIDTH / TILE_SIDE, row = at / HICOLOR_WIDTH / TILE_SIDE;
        if (!marked[row * HICOLOR_COLUMNS + column])
            task_mark(task, (Region){column * TILE_SIDE, row * TILE_SIDE, TILE_SIDE, TILE_SIDE});
        marked[row * HICOLOR_COLUMNS + column] = true;
    }
    if (!count)
        return pixels;
    task_refuse(task, picture->path,
                "pixel (%u, %u) is transparent (%u in all), and a HiColor screen is opaque; "
                "flatten the picture onto a background",
                first % HICOLOR_WIDTH, first / HICOLOR_WIDTH, count);
    return NULL;
}

static Hicolor *quantize(Task *task, const Asset *asset, const Rgba *pixels)
{
    const Value *values = asset->settings.values;
    return hicolor_quantize(task, pixels,
                            (HicolorOptions){.passes = (unsigned)values[PASSES].number,
                                             .adaptive = is_adaptive(asset),
                                             .dither = (Dither)values[DITHER].number});
}

/* Even rows use banks 0-3 and odd rows 4-7, so one half can be loaded while the other shows. */
static Bytes encode_map(Arena *arena, const Hicolor *screen)
{
    Buffer map = {.arena = arena};
    for (unsigned tile = 0; tile < TILE_COUNT; tile++) {
        unsigned row = tile / HICOLOR_COLUMNS;
        unsigned bank = row % 2 * HICOLOR_SEGMENTS + screen->tile_palettes[tile];
        buffer_add_word(&map, (uint16_t)(tile | bank << MAP_BANK_SHIFT));
    }
    return buffer_bytes(&map);
}

static void add_blobs(Product *product, const Hicolor *screen, bool adaptive)
{
    Arena *arena = product->arena;
    Bytes tiles = tiles_encode(arena, screen->indices, HICOLOR_WIDTH, HICOLOR_HEIGHT, BPP, false);
    Bytes palettes = palette_encode(arena, screen->entries, ENTRY_COUNT);
    product_add(product, &BLOB_TILES, tiles, "896 tiles of 4 bpp in reading order, for VRAM")
        ->tiles = (TileGeometry){.bpp = BPP, .count = TILE_COUNT};
    product_add(product, &PALETTES, palettes, NULL);
    if (adaptive)
        product_add(product, &BLOB_MAP, encode_map(arena, screen), "32x28 words, for VRAM")->map =
            (MapGeometry){MAP_ROWS, HICOLOR_COLUMNS, HICOLOR_ROWS, TILE_SIDE,
                          .cell_height = TILE_SIDE};
    product_add_constant(product, "ROWS", HICOLOR_ROWS, "of tiles");
    product_add_constant(product, "SEGMENTS", HICOLOR_SEGMENTS, "palettes to a row");
    product_add_constant(product, "TILES_SIZE", (int32_t)tiles.size, NULL);
    product_add_constant(product, "PAL_SIZE", (int32_t)palettes.size, NULL);
    if (adaptive)
        product_add_constant(product, "MAP_SIZE", 2 * TILE_COUNT, NULL);

    ARRAY_PUSH(arena, &product->usage,
               "Send the first 128 palette bytes in VBlank, then 16 on each line from an H-IRQ:");
    ARRAY_PUSH(arena, &product->usage, "even rows of tiles use banks 0-3, and odd rows 4-7.");
    if (!adaptive)
        ARRAY_PUSH(arena, &product->usage,
                   "The map word is (row * 32 + column) | (row % 2 * 4 + column / 8) << 10.");
}

/* How many different colours `count` palettes hold, from the one numbered `first`. */
static unsigned count_kept(const Hicolor *screen, size_t first, size_t count)
{
    ColorTally tally = {0};
    for (size_t palette = first; palette < first + count; palette++)
        for (size_t i = 1; i <= screen->color_counts[palette]; i++)
            tally_add(&tally, screen->entries[palette * SEGMENT_ENTRIES + i]);
    return tally.count;
}

static bool convert_hicolor(Task *task, const Asset *asset, Product *product)
{
    Picture picture;
    if (!picture_read(task, asset->path, &picture))
        return false;
    const Rgba *pixels = screen_pixels(task, &picture);
    if (!pixels)
        return false;

    const Hicolor *screen = quantize(task, asset, pixels);
    add_blobs(product, screen, is_adaptive(asset));

    const Value *values = asset->settings.values;
    unsigned colors = count_kept(screen, 0, PALETTE_COUNT);
    double psnr = dither_psnr(screen->squared_error, HICOLOR_PIXELS);
    Stats *stats = &product->stats;
    stats_int(stats, "width", HICOLOR_WIDTH);
    stats_int(stats, "height", HICOLOR_HEIGHT);
    stats_int(stats, "rows", HICOLOR_ROWS);
    stats_int(stats, "segments", HICOLOR_SEGMENTS);
    stats_int(stats, "colors_per_segment", SEGMENT_COLORS);
    stats_int(stats, "palette_entries", ENTRY_COUNT);
    stats_int(stats, "distinct_colors", colors);
    stats_int(stats, "passes", values[PASSES].number);
    stats_text(stats, "layout", LAYOUT_WORDS[values[LAYOUT].number]);
    stats_text(stats, "dither", DITHER_WORDS[values[DITHER].number]);
    stats_int(stats, "vram_bytes", (int64_t)(TILE_COUNT * tile_size(BPP)));
    product->summary = text_printf(&task->arena, "HiColor, %u colours", colors);
    product_set_loss(product, psnr);
    return true;
}

/* Each pixel's place in the picture, for the segment with that number. */
static size_t segment_pixel(size_t segment, size_t i)
{
    return (segment / HICOLOR_SEGMENTS * TILE_SIDE + i / SEGMENT_WIDTH) * HICOLOR_WIDTH +
           segment % HICOLOR_SEGMENTS * SEGMENT_WIDTH + i % SEGMENT_WIDTH;
}

static void describe_busiest_segment(const Rgba *pixels, const Hicolor *screen, Stats *stats)
{
    unsigned most = 0, busiest = 0;
    for (unsigned segment = 0; segment < PALETTE_COUNT; segment++) {
        ColorTally tally = {0};
        for (size_t i = 0; i < SEGMENT_PIXELS; i++)
            tally_add(&tally, color_from_rgba(pixels[segment_pixel(segment, i)]));
        busiest = tally.count > most ? segment : busiest;
        most = MAX(most, tally.count);
    }
    ColorTally kept = {0};
    for (size_t i = 0; i < SEGMENT_PIXELS; i++)
        tally_add(&kept, hicolor_shown(screen, segment_pixel(busiest, i)));
    Stats *group = stats_group(stats, "busiest_segment");
    stats_int(group, "x", busiest % HICOLOR_SEGMENTS * SEGMENT_WIDTH);
    stats_int(group, "y", busiest / HICOLOR_SEGMENTS * TILE_SIDE);
    stats_int(group, "colors", most);
    stats_int(group, "colors_kept", kept.count);
}

static bool inspect_image(Task *task, const Asset *asset, Stats *stats)
{
    Picture picture;
    if (!picture_read(task, asset->path, &picture))
        return false;
    const Rgba *pixels = screen_pixels(task, &picture);
    picture_describe(&task->arena, &picture, stats);
    stats_flag(stats, "hicolor", pixels != NULL);
    if (!pixels) {
        stats_text(stats, "why_not", task->error.text);
        task_clear_error(task);
        return true;
    }
    const Hicolor *screen = quantize(task, asset, pixels);
    describe_busiest_segment(pixels, screen, stats);
    stats_real(stats, "psnr", dither_psnr(screen->squared_error, HICOLOR_PIXELS));
    return true;
}

const Kind KIND_HICOLOR = {
    .tool = "image",
    .table = {.name = "hicolor", .keys = KEYS, .key_count = COUNT_OF(KEYS)},
    .summary = "A 256x224 screen with 15 colours for each 64x8 segment",
    .source = "PICTURE",
    .json_list = "pictures",
    .instead = "show it from the game as docs/hicolor.md says",
    .plan = plan_hicolor,
    .convert = convert_hicolor,
    .inspect = inspect_image,
};
