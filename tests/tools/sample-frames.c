/* Follows a few pixels through a run of the emulator's frames.
 *
 *   sample-frames [X Y]... <FRAMES.rgb
 *
 * Prints a line for each frame: 1 if it differs from the one before or else 0, and then the colour
 * of each pixel as RRGGBB, at five bits a channel. */
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { WIDTH = 256, HEIGHT = 224, FIVE_BITS = 0xF8 };

int main(int argc, char **argv)
{
    static uint8_t frames[2][HEIGHT][WIDTH][3];
    for (size_t now = 0; fread(frames[now], sizeof frames[now], 1, stdin) == 1; now = !now) {
        printf("%d", memcmp(frames[0], frames[1], sizeof frames[0]) != 0);
        for (int i = 1; i + 1 < argc; i += 2) {
            const uint8_t *pixel = frames[now][strtoul(argv[i + 1], NULL, 10) % HEIGHT]
                                         [strtoul(argv[i], NULL, 10) % WIDTH];
            printf(" %02x%02x%02x", pixel[0] & FIVE_BITS, pixel[1] & FIVE_BITS,
                   pixel[2] & FIVE_BITS);
        }
        printf("\n");
    }
    return EXIT_SUCCESS;
}
