/* Draws seeded pictures to convert. Each further file takes the next seed.
 *
 *   draw indexed WIDTH HEIGHT TILES COLORS SEED OUT.png...   so many tiles, never mirrored
 *   draw flipped WIDTH HEIGHT TILES COLORS SEED OUT.png...   the same, mirrored at random
 *   draw rgb     WIDTH HEIGHT TILES COLORS SEED OUT.png...   RGB; a tile keeps to a bank of 16
 *   draw photo   WIDTH HEIGHT GRAIN SCALE  SEED OUT.png...   RGB clouds, with noise */
#include "image.h"

#include "base/random.h"

#include <stdbool.h>
#include <stdlib.h>
#include <string.h>

enum { TILE_PIXELS = TILE_SIDE * TILE_SIDE, BANK_COLORS = 16, MOST_COLORS = 256 };
enum { PATCHES_PER_TILE = 9, FIRST_FILE = 7 };

typedef uint8_t Tile[TILE_PIXELS];

/* Overlapping rectangles compress about as drawn tiles do. Colour 0 of the bank is left out. */
static void draw_tile(Random *random, unsigned colors, Tile tile)
{
    unsigned span = colors < BANK_COLORS ? colors : BANK_COLORS;
    unsigned bank = random_below(random, colors / span) * span;
    memset(tile, (int)bank + 1, TILE_PIXELS);
    for (unsigned patch = 0; patch < PATCHES_PER_TILE; patch++) {
        unsigned left = random_below(random, TILE_SIDE), top = random_below(random, TILE_SIDE);
        unsigned width = 1 + random_below(random, TILE_SIDE - left);
        unsigned height = 1 + random_below(random, TILE_SIDE - top);
        unsigned color = bank + 1 + random_below(random, span - 1);
        for (unsigned y = top; y < top + height; y++)
            memset(tile + y * TILE_SIDE + left, (int)color, width);
    }
}

/* As in a level, a cell often repeats the one before it. */
static void draw_map(Random *random, Image *image, unsigned tile_count, unsigned colors, bool flips)
{
    Tile *tiles = allocate(tile_count, sizeof(Tile));
    for (unsigned i = 0; i < tile_count; i++)
        draw_tile(random, colors, tiles[i]);
    unsigned columns = image->width / TILE_SIDE, tile = 0, flip_x = 0, flip_y = 0;
    for (unsigned cell = 0; cell < columns * (image->height / TILE_SIDE); cell++) {
        if (cell < tile_count) {
            tile = cell;
        } else if (random_below(random, 2)) {
            tile = random_below(random, tile_count);
            flip_x = flips ? random_below(random, 2) * (TILE_SIDE - 1) : 0;
            flip_y = flips ? random_below(random, 2) * (TILE_SIDE - 1) : 0;
        }
        uint8_t *corner =
            image->pixels + (cell / columns * image->width + cell % columns) * TILE_SIDE;
        for (unsigned y = 0; y < TILE_SIDE; y++)
            for (unsigned x = 0; x < TILE_SIDE; x++)
                corner[y * image->width + x] = tiles[tile][(y ^ flip_y) * TILE_SIDE + (x ^ flip_x)];
    }
    free(tiles);
}

/* From the end, so that no index is overwritten before it is read. */
static void expand_to_rgb(Image *image)
{
    for (size_t i = (size_t)image->width * image->height; i-- > 0;)
        memcpy(image->pixels + i * CHANNELS, image->palette + image->pixels[i] * CHANNELS,
               CHANNELS);
    image->palette = NULL;
}

static unsigned lattice(uint64_t seed, unsigned x, unsigned y)
{
    return random_below(&(Random){seed + ((uint64_t)y << 32 | x)}, 256);
}

/* 0 to 255, blended between random values that are `scale` pixels apart. */
static unsigned cloud(uint64_t seed, unsigned x, unsigned y, unsigned scale)
{
    unsigned column = x / scale, row = y / scale, right = x % scale, down = y % scale;
    unsigned upper =
        lattice(seed, column, row) * (scale - right) + lattice(seed, column + 1, row) * right;
    unsigned lower = lattice(seed, column, row + 1) * (scale - right) +
                     lattice(seed, column + 1, row + 1) * right;
    return (upper * (scale - down) + lower * down) / (scale * scale);
}

/* Broad patches of hue under finer changes of brightness. */
static void draw_photo(Random *random, Image *image, unsigned grain, unsigned scale)
{
    uint64_t light = random_next(random), hues[CHANNELS];
    for (unsigned c = 0; c < CHANNELS; c++)
        hues[c] = random_next(random);
    uint8_t *pixel = image->pixels;
    for (unsigned y = 0; y < image->height; y++) {
        for (unsigned x = 0; x < image->width; x++) {
            unsigned brightness = cloud(light, x, y, scale);
            for (unsigned c = 0; c < CHANNELS; c++) {
                unsigned level = (brightness + cloud(hues[c], x, y, 4 * scale)) / 2;
                *pixel++ = (uint8_t)(level * (256 - grain) / 256 + random_below(random, grain));
            }
        }
    }
}

static unsigned number(const char *text, unsigned long least, unsigned long most)
{
    unsigned long value = strtoul(text, NULL, 10);
    if (value < least || value > most)
        die(text, "out of range");
    return (unsigned)value;
}

int main(int argc, char **argv)
{
    if (argc <= FIRST_FILE)
        die("usage", "see the top of bench/draw.c");
    const char *style = argv[1];
    Image image = {.width = number(argv[2], 1, UINT16_MAX),
                   .height = number(argv[3], 1, UINT16_MAX)};
    unsigned amount = number(argv[4], 1, UINT16_MAX), colors = number(argv[5], 2, MOST_COLORS);
    uint8_t palette[MOST_COLORS * CHANNELS];
    image.pixels = allocate((size_t)image.width * image.height, CHANNELS);

    for (int file = FIRST_FILE; file < argc; file++) {
        Random random = {number(argv[6], 0, UINT32_MAX) + (unsigned)(file - FIRST_FILE)};
        if (strcmp(style, "photo") == 0) {
            draw_photo(&random, &image, amount, colors);
        } else {
            for (size_t i = 0; i < sizeof palette; i++)
                palette[i] = (uint8_t)shown(random_below(&random, 256));
            image.palette = palette;
            image.palette_size = colors;
            draw_map(&random, &image, amount, colors, strcmp(style, "indexed") != 0);
            if (strcmp(style, "rgb") == 0)
                expand_to_rgb(&image);
        }
        image_write(&image, argv[file]);
    }
    free(image.pixels);
    return 0;
}
