/* Writes an indexed Aseprite file from a PNG of frames side by side.
 *
 *   make-aseprite IN.png OUT.aseprite MILLISECONDS,... [tag NAME FIRST,LAST,DIRECTION,REPEAT]...
 *                 [slice NAME FRAME,X,Y,WIDTH,HEIGHT,...]... [pivot NAME
 * FRAME,X,Y,WIDTH,HEIGHT,X,Y,...]...
 *
 * There is a frame for each duration. Colours get indices from 1, in the order that they come. */
#include "support/aseprite_writer.h"

#include <png.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { MOST_NUMBERS = 256, MOST_PIXELS = 1 << 20 };

static size_t parse_numbers(const char *text, int *numbers)
{
    size_t count = 0;
    for (char *end; *text && count < MOST_NUMBERS; text = end + (*end != 0))
        numbers[count++] = (int)strtol(text, &end, 10);
    return count;
}

int main(int argc, char **argv)
{
    static uint8_t pixels[MOST_PIXELS][4], indices[MOST_PIXELS], palette[256][4];
    png_image image = {.version = PNG_IMAGE_VERSION};
    if (argc < 4 || !png_image_begin_read_from_file(&image, argv[1]) ||
        image.width * image.height > MOST_PIXELS)
        return EXIT_FAILURE;
    image.format = PNG_FORMAT_RGBA;
    int durations[MOST_NUMBERS], numbers[MOST_NUMBERS] = {0};
    unsigned frames = (unsigned)parse_numbers(argv[3], durations), colors = 1;
    if (!frames || !png_image_finish_read(&image, NULL, pixels, 0, NULL))
        return EXIT_FAILURE;
    unsigned width = image.width / frames, area = width * image.height;
    palette[0][3] = 255;
    for (unsigned at = 0; at < area * frames; at++) {
        const uint8_t *pixel =
            pixels[at % area / width * image.width + at / area * width + at % width];
        unsigned index = 1;
        while (index < colors && memcmp(palette[index], pixel, 4) != 0)
            index++;
        if (pixel[3] && index == colors && colors < 256)
            memcpy(palette[colors++], pixel, 4);
        indices[at] = (uint8_t)(pixel[3] ? index : 0);
    }

    AseWriter file = ase_start(width, image.height, 8, 1, 0);
    for (unsigned frame = 0; frame < frames; frame++) {
        ase_frame(&file, (unsigned)durations[frame]);
        if (frame == 0) {
            ase_palette(&file, 0, colors, palette);
            ase_layer(&file, (AseLayer){.flags = 3, .opacity = 255, .name = "Layer 1"});
        }
        for (int i = 4; frame == 0 && i + 2 < argc; i += 3) {
            size_t count = parse_numbers(argv[i + 2], numbers), length = argv[i][0] == 'p' ? 7 : 5;
            if (argv[i][0] == 't')
                ase_tag(&file, argv[i + 1], (unsigned)numbers[0], (unsigned)numbers[1],
                        (unsigned)numbers[2], (unsigned)numbers[3]);
            else
                ase_slice(&file, argv[i + 1], numbers, length, count / length);
        }
        ase_cel(&file, ASE_ZLIB, (AseCel){0, 0, 0, 0, width, image.height, indices + frame * area});
    }
    FILE *out = fopen(argv[2], "wb");
    size_t written = out ? fwrite(file.bytes, file.size, 1, out) : 0;
    free(file.bytes);
    return out && fclose(out) == 0 && written ? EXIT_SUCCESS : EXIT_FAILURE;
}
