/* A seeded RGBA picture made of noisy cells, for telling any misplaced pixel on a screen.
 *
 *   draw-cells WIDTH HEIGHT CELL_WIDTH CELL_HEIGHT SHAPES BANKS COLORS OUT.png [opaque]
 *
 * Each cell is one of SHAPES patterns, as it is or mirrored. A pattern has colours from one of
 * BANKS sets of COLORS, no two alike and none black, and some pixels that are transparent, or with
 * `opaque` black. */
#include <png.h>
#include <stdbool.h>
#include <stdint.h>
#include <stdlib.h>

enum { WIDTH, HEIGHT, CELL_WIDTH, CELL_HEIGHT, SHAPES, BANKS, COLORS, NUMBER_COUNT };

static uint32_t mix(uint32_t a, uint32_t b, uint32_t c)
{
    uint32_t z = a * 0x9E3779B1U + b * 0x85EBCA77U + c * 0xC2B2AE3DU + 1;
    z = (z ^ z >> 15) * 0x2C1B3C6DU;
    z = (z ^ z >> 12) * 0x297A2D39U;
    return z ^ z >> 15;
}

static void draw_pixel(const uint32_t *numbers, uint32_t x, uint32_t y, uint8_t *rgba)
{
    uint32_t width = numbers[CELL_WIDTH], height = numbers[CELL_HEIGHT];
    uint32_t choice = mix(x / width, y / height, 0);
    uint32_t shape = (choice >> 2) % numbers[SHAPES];
    uint32_t u = choice & 1 ? width - 1 - x % width : x % width;
    uint32_t v = choice & 2 ? height - 1 - y % height : y % height;
    uint32_t index = mix(u, v, shape + 1) % (numbers[COLORS] + 1);
    if (index == 0)
        return;
    /* An odd factor maps the 15-bit numbers onto themselves, and only 0 onto 0. */
    uint32_t color = (shape % numbers[BANKS] * numbers[COLORS] + index) * 11213;
    for (unsigned channel = 0; channel < 3; channel++)
        rgba[channel] = (uint8_t)(color >> 5 * channel << 3);
    rgba[3] = UINT8_MAX;
}

int main(int argc, char **argv)
{
    uint32_t numbers[NUMBER_COUNT];
    if (argc < NUMBER_COUNT + 2)
        return EXIT_FAILURE;
    for (int i = 0; i < NUMBER_COUNT; i++) {
        numbers[i] = (uint32_t)strtoul(argv[i + 1], NULL, 10);
        if (numbers[i] == 0)
            return EXIT_FAILURE;
    }
    png_image image = {.version = PNG_IMAGE_VERSION,
                       .width = numbers[WIDTH],
                       .height = numbers[HEIGHT],
                       .format = PNG_FORMAT_RGBA,
                       .flags = PNG_IMAGE_FLAG_FAST};
    uint8_t *pixels = calloc((size_t)image.width * image.height, 4);
    if (!pixels)
        return EXIT_FAILURE;
    for (uint32_t y = 0; y < image.height; y++)
        for (uint32_t x = 0; x < image.width; x++)
            draw_pixel(numbers, x, y, pixels + ((size_t)y * image.width + x) * 4);
    bool is_opaque = argc > NUMBER_COUNT + 2;
    for (size_t i = 0; is_opaque && i < (size_t)image.width * image.height; i++)
        pixels[4 * i + 3] = UINT8_MAX;
    int written = png_image_write_to_file(&image, argv[NUMBER_COUNT + 1], 0, pixels, 0, NULL);
    free(pixels);
    return written ? 0 : EXIT_FAILURE;
}
