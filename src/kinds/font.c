/* [font]: the 96 printable ASCII characters as tiles, with a ramp of greys. */
#include "formats/picture.h"
#include "product/kind.h"
#include "snes/tile.h"

enum { BPP, COMPRESS };

static const int32_t DEPTHS[] = {2, 4, -1};

static const Key KEYS[] = {
    [BPP] = {"bpp", KEY_INT, "Bits per pixel", .fallback = 2, .min = 2, .max = 4,
             .allowed = DEPTHS},
    [COMPRESS] = {"compress", KEY_FLAG, .help = "Pack the tiles; their _load call unpacks"},
};

enum { GLYPHS = 96, FIRST_CHAR = ' ', FONT_PIXELS = GLYPHS * TILE_PIXELS, MOST_SHADES = 16 };

typedef struct {
    Picture picture;
    unsigned bpp;
    uint8_t indices[FONT_PIXELS];
    bool renumbered;
} Font;

static bool plan_font(Task *task, const Asset *asset, Plan *plan)
{
    plan->compress = asset->settings.values[COMPRESS].number;
    plan_add(task, plan, &BLOB_TILES);
    plan_add(task, plan, &BLOB_PALETTE);
    return true;
}

static bool is_clear(Rgba pixel)
{
    return pixel.a < ALPHA_OPAQUE_FROM;
}

static bool refuse_inks(Task *task, const Font *font, unsigned inks, size_t at)
{
    uint32_t x = (uint32_t)(at % font->picture.width), y = (uint32_t)(at / font->picture.width);
    task_mark(task, (Region){x - x % TILE_SIDE, y - y % TILE_SIDE, TILE_SIDE, TILE_SIDE});
    return task_refuse(
        task, font->picture.path,
        "pixel (%u, %u) has index %u: the glyphs use %u colours, and %u bpp has room "
        "for %u and the background; %s",
        x, y, font->picture.indices[at], inks, font->bpp, (1U << font->bpp) - 1,
        inks < MOST_SHADES ? "set bpp = 4, or use fewer" : "use fewer");
}

/* Keeps the indices if they work as they are, and otherwise their order. */
static bool index_by_palette(Task *task, Font *font, bool has_clear)
{
    const Picture *picture = &font->picture;
    bool is_ink[CGRAM_COLORS] = {false};
    for (size_t at = 0; at < FONT_PIXELS; at++) {
        uint8_t index = picture->indices[at];
        is_ink[index] = has_clear ? !is_clear(picture->palette[index]) : index != 0;
    }
    unsigned shades = 1U << font->bpp, inks = 0, ranks[CGRAM_COLORS] = {0};
    for (unsigned index = 0; index < CGRAM_COLORS; index++)
        if (is_ink[index]) {
            ranks[index] = ++inks;
            font->renumbered |= index == 0 || index >= shades;
        }
    for (size_t at = 0; at < FONT_PIXELS; at++) {
        uint8_t index = picture->indices[at];
        if (ranks[index] >= shades)
            return refuse_inks(task, font, inks, at);
        font->indices[at] = font->renumbered || !is_ink[index] ? (uint8_t)ranks[index] : index;
    }
    return true;
}

static bool index_by_brightness(Task *task, Font *font, bool has_clear)
{
    const Rgba *pixels = font->picture.pixels;
    bool colors_differ = false, indices_differ = false;
    for (size_t at = 0; at < FONT_PIXELS; at++) {
        Rgba pixel = pixels[at];
        unsigned shade = (unsigned)(pixel.r + pixel.g + pixel.b) / 3 >> (8 - font->bpp);
        /* Where the artist has said what is transparent, black is ink. */
        font->indices[at] = (uint8_t)(is_clear(pixel) ? 0 : shade ? shade : has_clear);
        colors_differ |= !has_clear && color_from_rgba(pixel) != color_from_rgba(pixels[0]);
        indices_differ |= font->indices[at] != font->indices[0];
    }
    if (colors_differ && !indices_differ)
        return task_refuse(task, font->picture.path,
                           "its colours are all about as bright, so at %u bpp no glyph would show; "
                           "draw white on black, or make the background transparent",
                           font->bpp);
    return true;
}

/* The picture is read already. */
static bool index_font(Task *task, Font *font)
{
    const Picture *picture = &font->picture;
    if (picture->width % TILE_SIDE || picture->height % TILE_SIDE ||
        picture->width * picture->height != FONT_PIXELS)
        return task_refuse(task, picture->path,
                           "is %ux%u, and a font is exactly %d cells of 8x8, for ASCII %d to %d; "
                           "lay it out as 128x48 or 768x8",
                           picture->width, picture->height, GLYPHS, FIRST_CHAR,
                           FIRST_CHAR + GLYPHS - 1);
    bool has_clear = picture_has_holes(picture);
    return (picture->indices ? index_by_palette : index_by_brightness)(task, font, has_clear);
}

static Font *read_font(Task *task, const Asset *asset)
{
    Font *font = ARENA_NEW(&task->arena, Font, 1);
    font->bpp = (unsigned)asset->settings.values[BPP].number;
    return picture_read(task, asset->path, &font->picture) ? font : NULL;
}

static void describe_source(const Picture *picture, Stats *stats)
{
    stats_int(stats, "width", picture->width);
    stats_int(stats, "height", picture->height);
    stats_text(stats, "source", picture->indices ? "indexed" : "rgb");
}

/* Returns how many indices it uses. */
static unsigned describe_font(const Font *font, Stats *stats)
{
    unsigned used = 0;
    for (size_t at = 0; at < FONT_PIXELS; at++)
        used |= 1U << font->indices[at];
    unsigned count = (unsigned)__builtin_popcount(used);
    stats_int(stats, "glyphs", GLYPHS);
    stats_int(stats, "first_char", FIRST_CHAR);
    stats_int(stats, "bpp", font->bpp);
    stats_int(stats, "colors_used", count);
    stats_int(stats, "vram_bytes", (int64_t)(GLYPHS * tile_size(font->bpp)));
    return count;
}

static Bytes encode_greys(Arena *arena, unsigned shades)
{
    Color greys[MOST_SHADES];
    for (unsigned i = 0; i < shades; i++) {
        uint8_t level = (uint8_t)(i * UINT8_MAX / (shades - 1));
        greys[i] = color_from_rgba((Rgba){level, level, level, UINT8_MAX});
    }
    return palette_encode(arena, greys, shades);
}

static bool convert_font(Task *task, const Asset *asset, Product *product)
{
    Arena *arena = &task->arena;
    Font *font = read_font(task, asset);
    if (!font || !index_font(task, font))
        return false;
    unsigned bpp = font->bpp, shades = 1U << bpp;
    Bytes tiles =
        tiles_encode(arena, font->indices, font->picture.width, font->picture.height, bpp, false);
    product_add(product, &BLOB_TILES, tiles, "for VRAM; character c is tile c - FIRST_CHAR")
        ->tiles = (TileGeometry){.bpp = (uint8_t)bpp, .count = GLYPHS};
    product_add(product, &BLOB_PALETTE, encode_greys(arena, shades),
                "greys from black to white, for CGRAM")
        ->palette.used = (uint16_t)shades;
    product_add_constant(product, "GLYPHS", GLYPHS, NULL);
    product_add_constant(product, "FIRST_CHAR", FIRST_CHAR, NULL);
    product_add_constant(product, "BPP", (int32_t)bpp, NULL);
    product_add_constant(product, "BYTES_PER_GLYPH", (int32_t)tile_size(bpp), NULL);
    product_add_constant(product, "TILES_SIZE", (int32_t)tiles.size, NULL);
    describe_source(&font->picture, &product->stats);
    unsigned used = describe_font(font, &product->stats);
    product->summary = text_printf(arena, "%d glyphs at %u bpp, %u of %u colours%s", GLYPHS, bpp,
                                   used, shades, font->renumbered ? ", renumbered" : "");
    return true;
}

static bool inspect_font(Task *task, const Asset *asset, Stats *stats)
{
    Font *font = read_font(task, asset);
    if (!font)
        return false;
    describe_source(&font->picture, stats);
    bool fits = index_font(task, font);
    stats_flag(stats, "font", fits);
    if (fits)
        describe_font(font, stats);
    else
        stats_text(stats, "why_not", task->error.text);
    task_clear_error(task);
    return true;
}

const Kind KIND_FONT = {
    .tool = "text",
    .table = {.name = "font", .keys = KEYS, .key_count = COUNT_OF(KEYS)},
    .summary = "The 96 printable ASCII characters, as 8x8 tiles",
    .source = "PICTURE",
    .json_list = "fonts",
    .plan = plan_font,
    .convert = convert_font,
    .inspect = inspect_font,
};
