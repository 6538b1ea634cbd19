/* The preview of a font or of strings, drawn from the bytes that the console gets. */
#include "kinds/text/font.h"
#include "kinds/text/wrap.h"
#include "snes/tile.h"

enum { GLYPHS_IN_A_ROW = 16, MOST_LINES = 512 };

typedef struct {
    unsigned glyph, column, line;
} Shown;

typedef ARRAY(Shown) Page;

/* With an empty line after each string. */
static Page lay_out_strings(Arena *arena, Bytes strings, size_t count)
{
    Page page = {0};
    unsigned column = 0, line = 0;
    for (size_t at = 2 * count; at < strings.size && line < MOST_LINES; at++) {
        unsigned code = strings.data[at];
        if (code >= TEXT_NEW_LINE) {
            column = 0;
            line += code == TEXT_END ? 2 : 1;
            continue;
        }
        if (code >= TEXT_LONG)
            code = (code - TEXT_LONG) << 8 | strings.data[++at];
        ARRAY_PUSH(arena, &page, (Shown){code, column++, line});
    }
    return page;
}

static void draw_glyph(Picture *picture, const Blob *tiles, TextDetails font, Shown shown)
{
    size_t number = (size_t)shown.glyph * font.columns * font.rows;
    for (size_t column = 0; column < font.columns; column++)
        for (size_t row = 0; row < font.rows; row++) {
            Tile tile = tiles_decode(tiles->bytes, number++, tiles->tiles.bpp, false);
            size_t x = (shown.column * font.columns + column) * TILE_SIDE;
            size_t y = (shown.line * font.rows + row) * TILE_SIDE;
            for (size_t i = 0; i < TILE_SIDE; i++)
                memcpy(picture->indices + (y + i) * picture->width + x, &tile.rows[i], TILE_SIDE);
        }
}

bool text_draw(Task *task, const Asset *asset, const Product *product, Picture *picture)
{
    Arena *arena = &task->arena;
    TextDetails font = text_details(product);
    Page page = {0};
    if (font.string_count)
        page = lay_out_strings(arena, product_find(product, ROLE_DATA)->bytes, font.string_count);
    for (unsigned glyph = 0; !font.string_count && glyph < font.glyph_count; glyph++)
        ARRAY_PUSH(arena, &page, (Shown){glyph, glyph % GLYPHS_IN_A_ROW, glyph / GLYPHS_IN_A_ROW});

    const Blob *palette = product_find(product, ROLE_PALETTE);
    *picture = (Picture){asset->path, TILE_SIDE, TILE_SIDE, .has_alpha = true,
                         .palette_size = palette->palette.used};
    FOR_EACH (shown, page) {
        picture->width = MAX(picture->width, (shown->column + 1) * font.columns * TILE_SIDE);
        picture->height = MAX(picture->height, (shown->line + 1) * font.rows * TILE_SIDE);
    }
    for (unsigned index = 1; index < picture->palette_size; index++)
        picture->palette[index] = color_to_rgba(palette_decode(palette->bytes, index));
    picture->indices = ARENA_NEW(arena, uint8_t, (size_t)picture->width * picture->height);
    FOR_EACH (shown, page)
        draw_glyph(picture, product_find(product, ROLE_TILES), font, *shown);
    return true;
}
