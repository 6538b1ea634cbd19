/* A HiColor screen by libimagequant: 15 colours for each 64x8 segment at speed 1, rounded to 15
 * bits, each pixel then taking the nearest. Without OUT.png it writes nothing, so that a timed run
 * is charged for no encoding.
 *
 *   imagequant IN.png [OUT.png] */
#include "image.h"

#include <libimagequant.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>

enum { SEGMENT_WIDTH = 64, SEGMENT_PIXELS = SEGMENT_WIDTH * TILE_SIDE, SEGMENT_COLORS = 15 };

static uint8_t rounded(unsigned channel)
{
    return (uint8_t)shown((channel * 31 + 127) / 255 << 3);
}

static uint8_t *segment_pixel(const Image *image, uint8_t *corner, unsigned i)
{
    return corner + (i / SEGMENT_WIDTH * image->width + i % SEGMENT_WIDTH) * CHANNELS;
}

static void take_nearest(uint8_t *pixel, const liq_color *colors, unsigned count)
{
    liq_color best = {0};
    int least = INT_MAX;
    for (unsigned i = 0; i < count; i++) {
        int r = pixel[0] - colors[i].r, g = pixel[1] - colors[i].g, b = pixel[2] - colors[i].b;
        if (r * r + g * g + b * b < least) {
            least = r * r + g * g + b * b;
            best = colors[i];
        }
    }
    memcpy(pixel, (uint8_t[]){best.r, best.g, best.b}, CHANNELS);
}

static void quantize_segment(liq_attr *options, const Image *image, uint8_t *corner)
{
    liq_color pixels[SEGMENT_PIXELS], colors[SEGMENT_COLORS];
    for (unsigned i = 0; i < SEGMENT_PIXELS; i++) {
        const uint8_t *pixel = segment_pixel(image, corner, i);
        pixels[i] = (liq_color){pixel[0], pixel[1], pixel[2], 255};
    }
    liq_image *segment = liq_image_create_rgba(options, pixels, SEGMENT_WIDTH, TILE_SIDE, 0);
    liq_result *result;
    if (!segment || liq_image_quantize(segment, options, &result) != LIQ_OK)
        die("libimagequant", "cannot quantise a segment");
    const liq_palette *palette = liq_get_palette(result);
    for (unsigned i = 0; i < palette->count; i++) {
        liq_color entry = palette->entries[i];
        colors[i] = (liq_color){rounded(entry.r), rounded(entry.g), rounded(entry.b), 255};
    }
    for (unsigned i = 0; i < SEGMENT_PIXELS; i++)
        take_nearest(segment_pixel(image, corner, i), colors, palette->count);
    liq_result_destroy(result);
    liq_image_destroy(segment);
}

int main(int argc, char **argv)
{
    if (argc < 2)
        die("usage", "imagequant IN.png [OUT.png]");
    Image image = image_read(argv[1]);
    liq_attr *options = liq_attr_create();
    liq_set_speed(options, 1);
    liq_set_max_colors(options, SEGMENT_COLORS);
    for (unsigned y = 0; y + TILE_SIDE <= image.height; y += TILE_SIDE)
        for (unsigned x = 0; x + SEGMENT_WIDTH <= image.width; x += SEGMENT_WIDTH)
            quantize_segment(options, &image, image.pixels + (y * image.width + x) * CHANNELS);
    if (argc > 2)
        image_write(&image, argv[2]);
    liq_attr_destroy(options);
    free(image.pixels);
    return 0;
}
