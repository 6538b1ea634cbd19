/* Writes an RGBA picture whose pixels a script has worked out.
 *
 *   paint WIDTH HEIGHT OUT.png <PIXELS
 *
 * PIXELS has a line for each, row by row: 0xRRGGBB as a decimal number, or -1 for transparent. */
#include <png.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>

int main(int argc, char **argv)
{
    if (argc != 4)
        return EXIT_FAILURE;
    png_image image = {.version = PNG_IMAGE_VERSION,
                       .width = (uint32_t)strtoul(argv[1], NULL, 10),
                       .height = (uint32_t)strtoul(argv[2], NULL, 10),
                       .format = PNG_FORMAT_RGBA,
                       .flags = PNG_IMAGE_FLAG_FAST};
    size_t count = (size_t)image.width * image.height, done = 0;
    uint8_t(*pixels)[4] = calloc(count, sizeof *pixels);
    char line[32];
    for (; pixels && done < count && fgets(line, sizeof line, stdin); done++) {
        long color = strtol(line, NULL, 10);
        for (int channel = 0; channel < 4 && color >= 0; channel++)
            pixels[done][channel] = (uint8_t)(channel == 3 ? 255 : color >> (16 - 8 * channel));
    }
    int written = done == count && png_image_write_to_file(&image, argv[3], 0, pixels, 0, NULL);
    free(pixels);
    return written ? EXIT_SUCCESS : EXIT_FAILURE;
}
