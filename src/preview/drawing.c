#include "preview/drawing.h"

#include "compress/lz77.h"
#include "product/sprite_tables.h"
#include "snes/tile.h"
#include "snes/video.h"

enum { BANK_COLORS = 16, STREAMED_BANKS = 4, STREAMED_COLORS = STREAMED_BANKS * BANK_COLORS };
enum { METATILE_SIDE = 2 /* cells */ };

/* A background's cells, whichever way the product keeps them. */
typedef struct {
    MapGeometry geometry;
    const Blob *words;   /* NULL for HiColor's fixed order */
    const Blob *metamap; /* if `words` are metatiles */
} Cells;

typedef struct {
    TileGeometry geometry;
    Bytes tiles;
    Picture picture;
} Canvas;

static const Blob *find_map(const Product *product, MapLayout layout)
{
    FOR_EACH (blob, product->blobs)
        if (blob->role == ROLE_MAP && blob->map.layout == layout)
            return blob;
    return NULL;
}

static bool is_streamed(const Product *product)
{
    const Blob *palette = product_find(product, ROLE_PALETTE);
    return palette && palette->palette.streamed;
}

static Cells cells_of(const Product *product)
{
    const Blob *metamap = find_map(product, MAP_METAMAP);
    const Blob *words =
        metamap ? find_map(product, MAP_METATILES) : product_find(product, ROLE_MAP);
    Cells cells = {.words = words, .metamap = metamap};
    if (words)
        cells.geometry = words->map;
    else if (is_streamed(product))
        cells.geometry = (MapGeometry){.width = SCREEN_SIDE, .height = SCREEN_HEIGHT / TILE_SIDE};
    if (metamap) {
        cells.geometry.width = METATILE_SIDE * metamap->map.width;
        cells.geometry.height = METATILE_SIDE * metamap->map.height;
    }
    if (metamap || !words)
        cells.geometry.cell_width = cells.geometry.cell_height = TILE_SIDE;
    return cells;
}

static uint16_t stored_word(const Cells *cells, uint32_t x, uint32_t y)
{
    const MapGeometry *map = &cells->geometry;
    if (!cells->words)
        return (uint16_t)((y * SCREEN_SIDE + x) | x / (SCREEN_SIDE / STREAMED_BANKS)
                                                      << MAP_BANK_SHIFT);
    size_t position = map_position(map->layout, map->width, map->height, x, y);
    if (cells->metamap) {
        size_t block = (size_t)(y / METATILE_SIDE) * cells->metamap->map.width + x / METATILE_SIDE;
        size_t metatile = map_entry(cells->metamap->bytes, MAP_METAMAP, block);
        position =
            (metatile * METATILE_SIDE + y % METATILE_SIDE) * METATILE_SIDE + x % METATILE_SIDE;
    }
    return map_entry(cells->words->bytes, map->layout, position);
}

/* With tile and bank counted from the product's own first. */
static uint16_t cell_word(const Cells *cells, uint32_t x, uint32_t y)
{
    unsigned word = stored_word(cells, x, y);
    unsigned tile = (word - cells->geometry.tile_offset) & MAP_TILE_MASK;
    unsigned bank = (map_word_bank((uint16_t)word) - cells->geometry.bank_offset) % PALETTE_BANKS;
    if (cells->geometry.layout == MAP_BYTES)
        return (uint16_t)(tile % MODE7_MOST_TILES);
    return (uint16_t)(tile | bank << MAP_BANK_SHIFT | (word & (MAP_FLIP_X | MAP_FLIP_Y)));
}

/* From the first tile of a cell of `wide` x `tall` tiles, to the one that the screen shows at tile
 * (x, y) of the picture. */
static unsigned step_in_cell(uint16_t flips, unsigned wide, unsigned tall, unsigned x, unsigned y)
{
    unsigned across = flips & MAP_FLIP_X ? wide - 1 - x % wide : x % wide;
    unsigned down = flips & MAP_FLIP_Y ? tall - 1 - y % tall : y % tall;
    return across + down * TILE_ROW;
}

static Canvas canvas_new(Arena *arena, const Product *product, uint32_t width, uint32_t height)
{
    const Blob *tiles = product_find(product, ROLE_TILES);
    const Blob *palette = product_find(product, ROLE_PALETTE);
    Canvas canvas = {tiles->tiles,
                     tiles->codec == CODEC_LZ77 ? lz77_unpack(arena, tiles->bytes) : tiles->bytes,
                     {.width = width,
                      .height = height,
                      .indices = ARENA_NEW(arena, uint8_t, (size_t)width * height),
                      .palette_size = 1}};
    unsigned last = (1U << tiles->tiles.bpp) - 1;
    for (unsigned i = 0; i < CGRAM_COLORS; i++) {
        uint8_t grey = (uint8_t)((i & last) * UINT8_MAX / last);
        canvas.picture.palette[i] = palette && i < palette->bytes.size / sizeof(Color)
                                        ? color_to_rgba(palette_decode(palette->bytes, i))
                                        : (Rgba){grey, grey, grey, UINT8_MAX};
    }
    canvas.picture.has_alpha = !(palette && palette->palette.needs_backdrop);
    if (canvas.picture.has_alpha)
        canvas.picture.palette[0].a = 0;
    return canvas;
}

/* `word` gives the bank and the flips. `x` and `y` count tiles. */
static void paint(Canvas *canvas, size_t number, uint16_t word, size_t x, size_t y)
{
    const TileGeometry *geometry = &canvas->geometry;
    Tile tile = tiles_decode(canvas->tiles, number, geometry->bpp, geometry->packed);
    uint8_t first = (uint8_t)(geometry->packed ? 0 : map_word_bank(word) << geometry->bpp);
    for (size_t i = 0; first && i < TILE_PIXELS; i++)
        tile.pixels[i] = (uint8_t)(tile.pixels[i] ? first + tile.pixels[i] : 0);
    size_t stride = canvas->picture.width;
    uint8_t *corner = canvas->picture.indices + (y * stride + x) * TILE_SIDE;
    for (size_t row = 0; row < TILE_SIDE; row++) {
        uint64_t pixels = tile.rows[word & MAP_FLIP_Y ? TILE_SIDE - 1 - row : row];
        if (word & MAP_FLIP_X)
            pixels = __builtin_bswap64(pixels);
        memcpy(corner + row * stride, &pixels, TILE_SIDE);
    }
}

/* Each row of tiles has four banks of its own, which lie in either half of the first eight. */
static Picture with_streamed_colors(Arena *arena, const Picture *indexed, Bytes palette)
{
    size_t width = indexed->width;
    Rgba *pixels = ARENA_RAW(arena, Rgba, width * indexed->height), colors[STREAMED_COLORS];
    for (size_t row = 0; row < indexed->height / TILE_SIDE; row++) {
        for (size_t i = 0; i < STREAMED_COLORS; i++)
            colors[i] = color_to_rgba(palette_decode(palette, row * STREAMED_COLORS + i));
        for (size_t i = row * TILE_SIDE * width; i < (row + 1) * TILE_SIDE * width; i++)
            pixels[i] = colors[indexed->indices[i] % STREAMED_COLORS];
    }
    return (Picture){.width = indexed->width, .height = indexed->height, .pixels = pixels};
}

bool drawing_is_background(const Product *product)
{
    return product_find(product, ROLE_TILES) && cells_of(product).geometry.width > 0;
}

Picture drawing_of_background(Arena *arena, const Product *product)
{
    Cells cells = cells_of(product);
    const MapGeometry *map = &cells.geometry;
    unsigned wide = map->cell_width / TILE_SIDE, tall = map->cell_height / TILE_SIDE;
    Canvas canvas =
        canvas_new(arena, product, map->width * map->cell_width, map->height * map->cell_height);
    for (uint32_t y = 0; y < map->height * tall; y++)
        for (uint32_t x = 0; x < map->width * wide; x++) {
            uint16_t word = cell_word(&cells, x / wide, y / tall);
            paint(&canvas, (word + step_in_cell(word, wide, tall, x, y)) & MAP_TILE_MASK, word, x,
                  y);
        }
    if (!is_streamed(product))
        return canvas.picture;
    return with_streamed_colors(arena, &canvas.picture, product_find(product, ROLE_PALETTE)->bytes);
}

Picture drawing_of_sheet(Arena *arena, const Product *product)
{
    const SpriteTables *sheet = product_sprites(product);
    Canvas canvas =
        canvas_new(arena, product, sheet->columns * sheet->size, sheet->rows * sheet->size);
    /* Blocks fill whole rows. What is over is the `blank` tile, which the tables do not count. */
    unsigned side = sheet->size / TILE_SIDE, skipped = canvas.geometry.count % TILE_ROW;
    for (uint32_t y = 0; y < sheet->rows * side; y++)
        for (uint32_t x = 0; x < sheet->columns * side; x++) {
            SpriteBlock block = sheet->blocks[(size_t)(y / side) * sheet->columns + x / side];
            size_t tile = skipped + block.tile + step_in_cell(block.flips, side, side, x, y);
            unsigned bank = canvas.geometry.banks ? canvas.geometry.banks[tile] : 0;
            paint(&canvas, tile, (uint16_t)(block.flips | bank << MAP_BANK_SHIFT), x, y);
        }
    return canvas.picture;
}

/* From the last cell to the first, so that the first use has the last word. */
static const uint8_t *banks_in_map(Arena *arena, const Product *product, size_t tile_count)
{
    Cells cells = cells_of(product);
    const MapGeometry *map = &cells.geometry;
    unsigned wide = map->cell_width / TILE_SIDE, tall = map->cell_height / TILE_SIDE;
    uint8_t *banks = ARENA_NEW(arena, uint8_t, MAX(tile_count, MAP_MOST_TILES));
    for (uint32_t y = map->height * tall; y-- > 0;)
        for (uint32_t x = map->width * wide; x-- > 0;) {
            uint16_t word = cell_word(&cells, x / wide, y / tall);
            banks[(word + step_in_cell(word, wide, tall, x, y)) & MAP_TILE_MASK] =
                (uint8_t)map_word_bank(word);
        }
    return banks;
}

Picture drawing_of_tiles(Arena *arena, const Product *product, uint32_t columns)
{
    const TileGeometry *tiles = &product_find(product, ROLE_TILES)->tiles;
    const uint8_t *banks = tiles->banks ? tiles->banks : banks_in_map(arena, product, tiles->count);
    uint32_t rows = MAX(1, (tiles->count + columns - 1) / columns);
    Canvas canvas = canvas_new(arena, product, columns * TILE_SIDE, rows * TILE_SIDE);
    for (size_t i = 0; i < tiles->count; i++)
        paint(&canvas, i, (uint16_t)(banks[i] << MAP_BANK_SHIFT), i % columns, i / columns);
    return canvas.picture;
}

Picture drawing_of_palette(Arena *arena, const Blob *palette)
{
    uint32_t count = (uint32_t)(palette->bytes.size / sizeof(Color));
    uint32_t width = palette->palette.streamed ? STREAMED_COLORS : BANK_COLORS;
    uint32_t height = MAX(1, (count + width - 1) / width);
    Rgba *pixels = ARENA_NEW(arena, Rgba, (size_t)width * height);
    for (size_t i = 0; i < count; i++)
        pixels[i] = color_to_rgba(palette_decode(palette->bytes, i));
    return (Picture){.width = width, .height = height, .pixels = pixels, .has_alpha = true};
}

Picture drawing_enlarged(Arena *arena, const Picture *picture, uint32_t scale)
{
    const Rgba *colors = picture_colors(arena, picture);
    Picture large = {.width = picture->width * scale,
                     .height = picture->height * scale,
                     .has_alpha = picture->has_alpha};
    Rgba *next = large.pixels = ARENA_RAW(arena, Rgba, (size_t)large.width * large.height);
    for (size_t y = 0; y < large.height; y++)
        for (uint32_t x = 0; x < large.width; x++)
            *next++ = colors[y / scale * picture->width + x / scale];
    return large;
}
