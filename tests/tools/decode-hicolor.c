/* The picture that a HiColor asset's files describe.
 *
 *   decode-hicolor TILES.pic PALETTES.pal [MAP.map] OUT.png */
#include <png.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>

enum { WIDTH = 256, HEIGHT = 224, COLUMNS = WIDTH / 8, CELLS = COLUMNS * HEIGHT / 8 };
enum { TILE_BYTES = 32, PALETTE_BYTES = 32, PALETTES_IN_ROW = 4 };

static void read_exactly(const char *path, uint8_t *data, size_t size)
{
    FILE *file = fopen(path, "rb");
    if (!file || fread(data, size, 1, file) != 1 || fgetc(file) != EOF) {
        fprintf(stderr, "decode-hicolor: %s: expected %zu bytes\n", path, size);
        exit(EXIT_FAILURE);
    }
    fclose(file);
}

static unsigned index_at(const uint8_t *tile, unsigned x, unsigned y)
{
    unsigned index = 0;
    for (unsigned plane = 0; plane < 4; plane++)
        index |= (tile[16 * (plane / 2) + 2 * y + plane % 2] >> (7 - x) & 1U) << plane;
    return index;
}

int main(int argc, char **argv)
{
    static uint8_t tiles[CELLS * TILE_BYTES], map[CELLS * 2], rgb[HEIGHT][WIDTH][3];
    static uint8_t palettes[HEIGHT / 8][PALETTES_IN_ROW][PALETTE_BYTES];
    if (argc != 4 && argc != 5)
        return EXIT_FAILURE;
    read_exactly(argv[1], tiles, sizeof tiles);
    read_exactly(argv[2], &palettes[0][0][0], sizeof palettes);
    if (argc == 5)
        read_exactly(argv[3], map, sizeof map);

    for (unsigned y = 0; y < HEIGHT; y++) {
        for (unsigned x = 0; x < WIDTH; x++) {
            unsigned cell = y / 8 * COLUMNS + x / 8;
            unsigned palette = argc == 5 ? (map[2 * cell + 1] >> 2U) % PALETTES_IN_ROW : x / 64;
            unsigned index = index_at(tiles + cell * TILE_BYTES, x % 8, y % 8);
            const uint8_t *word = &palettes[y / 8][palette][2 * index];
            for (unsigned channel = 0; channel < 3; channel++)
                rgb[y][x][channel] = (uint8_t)((word[0] | word[1] << 8) >> 5 * channel << 3);
        }
    }
    png_image image = {
        .version = PNG_IMAGE_VERSION, .width = WIDTH, .height = HEIGHT, .format = PNG_FORMAT_RGB};
    return png_image_write_to_file(&image, argv[argc - 1], 0, rgb, 0, NULL) ? 0 : EXIT_FAILURE;
}
