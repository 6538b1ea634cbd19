/* [font]: a picture of glyphs, as tiles and a palette. */
#include "kinds/text/font.h"

#include "kinds/text/font_colors.h"
#include "snes/tile.h"

enum { BPP, CHARS, FIRST_CHAR, CELL, TRANSPARENT, FILL, QUANTIZE, COMPRESS };
enum { ASCII_GLYPHS = 96, LARGE_SIDE = 2 * TILE_SIDE, LAST_FIRST_CHAR = 0xD000 };

static const Key KEYS[] = {
    [BPP] = {"bpp", KEY_INT, "Bits per pixel", .fallback = 2, .min = 2, .max = 4,
             .allowed = (const int32_t[]){2, 4, -1}},
    [CHARS] = {"chars", KEY_TEXT, "The picture's characters in order; ASCII 32 to 127 if not given",
               .optional = true},
    [FIRST_CHAR] = {"first-char", KEY_INT,
                    "In place of chars: the Unicode number of the first cell, to count on from",
                    .max = LAST_FIRST_CHAR, .optional = true},
    [CELL] = {"cell", KEY_INTS,
              "A glyph's width and height, or one number for both; 8 if not given",
              .min = TILE_SIDE, .max = LARGE_SIDE,
              .allowed = (const int32_t[]){TILE_SIDE, LARGE_SIDE, -1}, .optional = true},
    [TRANSPARENT] = {"transparent", KEY_COLOR, "A colour that stands for transparency",
                     .optional = true},
    [FILL] = {"fill", KEY_COLOR, "A colour to put behind the glyphs, in place of transparency",
              .optional = true},
    [QUANTIZE] = {"quantize", KEY_FLAG, "Merge colours by brightness if they do not all fit"},
    [COMPRESS] = {"compress", KEY_FLAG, .help = "Pack the tiles; their _load call unpacks"},
};

typedef struct {
    const Asset *asset;
    const Value *values;
    Picture picture;
    uint32_t width, height; /* of a cell */
    uint32_t columns, rows; /* of cells */
    Charset charset;
    unsigned drawn; /* glyphs that come from the picture; a space may be added after them */
    FontColors colors;
} Font;

void font_plan_blobs(Task *task, const Asset *asset, Plan *plan)
{
    if (asset->membership.in_scene)
        return;
    plan_add(task, plan, &BLOB_TILES);
    plan_add(task, plan, &BLOB_PALETTE);
}

static bool plan_font(Task *task, const Asset *asset, Plan *plan)
{
    const Value *values = asset->settings.values;
    if (values[CELL].given && values[CELL].count != 1 && values[CELL].count != 2)
        return task_refuse_line(task, asset_settings_place(asset), values[CELL].line,
                                "cell is a width and a height, such as [8, 16]");
    if (values[CHARS].given && values[FIRST_CHAR].given)
        return task_refuse_line(task, asset_settings_place(asset), values[FIRST_CHAR].line,
                                "`chars` and `first-char` both say what the cells are; remove one");
    plan->compress = values[COMPRESS].number;
    font_plan_blobs(task, asset, plan);
    return true;
}

static bool refuse_cell_count(Task *task, const Font *font)
{
    const Picture *picture = &font->picture;
    Buffer guess = {.arena = &task->arena};
    for (uint32_t width = TILE_SIDE; width <= LARGE_SIDE; width *= 2)
        for (uint32_t height = LARGE_SIDE; height >= TILE_SIDE && !guess.size; height /= 2)
            if (picture->width % width == 0 && picture->height % height == 0 &&
                picture->width / width * (picture->height / height) == ASCII_GLYPHS)
                buffer_printf(&guess, "if its glyphs are %ux%u, set `cell = [%u, %u]`, or else ",
                              width, height, width, height);
    return task_refuse(task, picture->path,
                       "is %ux%u, which is %u cells of %ux%u, and ASCII 32 to 127 is %d; %slist "
                       "its characters in `chars`, or give the first one's number in `first-char`",
                       picture->width, picture->height, font->columns * font->rows, font->width,
                       font->height, ASCII_GLYPHS, buffer_text(&guess));
}

static bool find_characters(Task *task, Font *font)
{
    const Value *values = font->values, *cell = &values[CELL];
    const Picture *picture = &font->picture;
    font->width = cell->count ? (uint32_t)cell->numbers[0] : TILE_SIDE;
    font->height = cell->count ? (uint32_t)cell->numbers[cell->count - 1] : TILE_SIDE;
    font->columns = picture->width / font->width;
    font->rows = picture->height / font->height;
    if (picture->width % font->width || picture->height % font->height)
        return task_refuse(task, picture->path,
                           "is %ux%u, which is off the grid of %ux%u glyphs; put each glyph in a "
                           "cell of 8 or 16 pixels each way, with no lines between, and set `cell`",
                           picture->width, picture->height, font->width, font->height);
    unsigned cells = font->columns * font->rows;
    if (values[CHARS].given)
        return charset_parse(task, asset_settings_place(font->asset), &values[CHARS], font->columns,
                             font->rows, &font->charset);
    if (!values[FIRST_CHAR].given && cells != ASCII_GLYPHS)
        return refuse_cell_count(task, font);
    uint32_t first = values[FIRST_CHAR].given ? (uint32_t)values[FIRST_CHAR].number : ' ';
    font->charset = charset_of_range(&task->arena, first, MIN(cells, MAP_MOST_TILES + 1));
    return true;
}

static Region cell_of(const Font *font, unsigned glyph)
{
    return (Region){glyph % font->columns * font->width, glyph / font->columns * font->height,
                    font->width, font->height};
}

/* Spaces in `chars` also stand for cells that are not used, which need not be empty. A font with
 * no empty one gets one more glyph. */
static Region find_space(Arena *arena, Font *font)
{
    Charset *charset = &font->charset;
    font->drawn = charset->count;
    FOR_EACH (space, charset->spaces)
        if (!font->values[CHARS].given ||
            font_cell_is_plain(&font->picture, cell_of(font, *space))) {
            charset_set(arena, charset, " ", *space);
            return cell_of(font, *space);
        }
    charset_set(arena, charset, " ", font->drawn);
    return (Region){0};
}

static size_t glyph_tiles(const Font *font)
{
    return font->width * font->height / TILE_PIXELS;
}

static bool index_font(Task *task, Font *font)
{
    const Value *values = font->values;
    if (!find_characters(task, font))
        return false;
    Region space = find_space(&task->arena, font);
    if (font->charset.count * glyph_tiles(font) > MAP_MOST_TILES)
        return task_refuse(task, font->picture.path,
                           "has over %zu glyphs of %ux%u, counting the space, and a map can name "
                           "only their %d tiles; list fewer in `chars`",
                           MAP_MOST_TILES / glyph_tiles(font), font->width, font->height,
                           MAP_MOST_TILES);
    FontPicture picture = {&font->picture,
                           (unsigned)values[BPP].number,
                           cell_of(font, font->drawn - 1).y + font->height,
                           space,
                           values[TRANSPARENT].given,
                           values[FILL].given,
                           values[QUANTIZE].number,
                           rgba_from_hex(values[TRANSPARENT].number),
                           color_from_hex(values[FILL].number)};
    return font_colors_find(task, &picture, &font->colors);
}

static bool read_font(Task *task, const Asset *asset, Font *font)
{
    *font = (Font){asset, .values = asset->settings.values};
    return picture_read(task, asset->path, &font->picture);
}

static Bytes encode_glyphs(Arena *arena, const Font *font)
{
    unsigned bpp = (unsigned)font->values[BPP].number;
    size_t stride = font->picture.width;
    Buffer tiles = {.arena = arena};
    Tile blank;
    memset(blank.pixels, font->colors.background, sizeof blank.pixels);
    for (unsigned glyph = 0; glyph < font->charset.count; glyph++) {
        Region cell = cell_of(font, glyph);
        for (size_t x = cell.x; x < cell.x + cell.width; x += TILE_SIDE)
            for (size_t y = cell.y; y < cell.y + cell.height; y += TILE_SIDE) {
                Tile tile = glyph < font->drawn
                                ? tile_cut(font->colors.indices + y * stride + x, stride)
                                : blank;
                tile_encode(&tile, bpp, buffer_extend(&tiles, tile_size(bpp)));
            }
    }
    return buffer_bytes(&tiles);
}

static void describe_source(const Picture *picture, Stats *stats)
{
    stats_int(stats, "width", picture->width);
    stats_int(stats, "height", picture->height);
    stats_text(stats, "source", picture->indices ? "indexed" : "rgb");
}

static int32_t first_char(const Font *font)
{
    return font->values[FIRST_CHAR].given ? font->values[FIRST_CHAR].number : ' ';
}

/* Returns how many indices it uses. */
static unsigned describe_font(const Font *font, Stats *stats)
{
    unsigned used = 0, bpp = (unsigned)font->values[BPP].number;
    size_t rows = cell_of(font, font->drawn - 1).y + font->height;
    for (size_t at = 0; at < rows * font->picture.width; at++)
        used |= 1U << font->colors.indices[at];
    unsigned count = (unsigned)__builtin_popcount(used);
    stats_int(stats, "glyphs", font->charset.count);
    if (!font->values[CHARS].given)
        stats_int(stats, "first_char", first_char(font));
    stats_int(stats, "bpp", bpp);
    stats_int(stats, "colors_used", count);
    stats_int(stats, "vram_bytes",
              (int64_t)(font->charset.count * glyph_tiles(font) * tile_size(bpp)));
    return count;
}

static TextDetails details_of(const Font *font)
{
    TextDetails details = {(uint16_t)(font->width / TILE_SIDE),
                           (uint16_t)(font->height / TILE_SIDE), (uint16_t)font->charset.count,
                           .has_digits = true};
    for (size_t digit = 0; digit < DIGIT_COUNT; digit++) {
        int glyph = charset_find(&font->charset, (char[]){(char)('0' + digit), 0});
        details.has_digits &= glyph != NO_GLYPH;
        details.digits[digit] =
            (uint16_t)(glyph == NO_GLYPH ? charset_find(&font->charset, " ") : glyph);
    }
    return details;
}

bool font_convert(Task *task, const Asset *font, Product *product, Charset *charset,
                  TextDetails *details)
{
    Arena *arena = &task->arena;
    Font made;
    if (!read_font(task, font, &made) || !index_font(task, &made))
        return false;
    *charset = made.charset;
    *details = details_of(&made);
    unsigned bpp = (unsigned)made.values[BPP].number, entries = 1U << bpp;
    bool listed = made.values[CHARS].given;
    Bytes tiles = encode_glyphs(arena, &made);
    product_add(product, &BLOB_TILES, tiles,
                listed || glyph_tiles(&made) > 1
                    ? "for VRAM; the glyphs in the picture's order, each a column at a time"
                    : "for VRAM; character c is tile c - FIRST_CHAR")
        ->tiles = (TileGeometry){(uint8_t)bpp, .count = (uint32_t)(tiles.size / tile_size(bpp))};
    product_add(product, &BLOB_PALETTE, palette_encode(arena, made.colors.palette, entries),
                "the font's colours, for CGRAM")
        ->palette.used = (uint16_t)entries;
    product_add(product, &(Blob){"details", .role = ROLE_DETAILS},
                (Bytes){(const uint8_t *)details, sizeof *details}, NULL);
    product_add_constant(product, "GLYPHS", (int32_t)charset->count, NULL);
    if (!listed)
        product_add_constant(product, "FIRST_CHAR", first_char(&made), NULL);
    product_add_constant(product, "BPP", (int32_t)bpp, NULL);
    product_add_constant(product, "BYTES_PER_GLYPH", (int32_t)(tiles.size / charset->count), NULL);
    product_add_constant(product, "TILES_SIZE", (int32_t)tiles.size, NULL);
    product_add_constant(product, "GLYPH_COLUMNS", details->columns, "of 8x8 cells");
    product_add_constant(product, "GLYPH_ROWS", details->rows, NULL);
    describe_source(&made.picture, &product->stats);
    unsigned used = describe_font(&made, &product->stats);
    product->summary = text_printf(
        arena, "%u glyphs at %u bpp, %u of %u colours%s", charset->count, bpp, used, entries,
        made.colors.merged
            ? text_printf(arena, ", merged from %u by brightness", made.colors.merged)
        : made.colors.renumbered ? ", renumbered"
                                 : "");
    return true;
}

static bool convert_font(Task *task, const Asset *asset, Product *product)
{
    Charset charset;
    return font_convert(task, asset, product, &charset, ARENA_NEW(&task->arena, TextDetails, 1));
}

static bool inspect_font(Task *task, const Asset *asset, Stats *stats)
{
    Font font;
    if (!read_font(task, asset, &font))
        return false;
    describe_source(&font.picture, stats);
    bool fits = index_font(task, &font);
    stats_flag(stats, "font", fits);
    if (fits)
        describe_font(&font, stats);
    else
        stats_text(stats, "why_not", task->error.text);
    task_clear_error(task);
    return true;
}

const Kind KIND_FONT = {
    .tool = "text",
    .table = {.name = "font", .keys = KEYS, .key_count = COUNT_OF(KEYS)},
    .summary = "A picture of glyphs, as tiles and a palette",
    .source = "PICTURE",
    .json_list = "fonts",
    .implied = PICTURE_EXTENSIONS,
    .scene_list = TEXT_LIST,
    .plan = plan_font,
    .convert = convert_font,
    .inspect = inspect_font,
    .draw = text_draw,
};
