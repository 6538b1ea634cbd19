/* Checks a run of the emulator's frames against screens that are pasted together from pictures.
 *
 *   same-screens FRAMES.rgb <SCRIPT
 *
 * Each line of SCRIPT is `FILE.png LEFT TOP WIDTH HEIGHT X Y FLIP`: that part of the picture,
 * mirrored if FLIP says so, has its top left at X, Y, behind those before it. An empty line ends a
 * screen. After any black frames, the run must show each screen in turn, for a frame or more, and
 * nothing else. Colours are compared at five bits a channel. */
#include <png.h>
#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { WIDTH = 256, HEIGHT = 224, MOST_PIXELS = 1 << 20, FIVE_BITS = 0xF8 };
enum { LEFT, TOP, PART_WIDTH, PART_HEIGHT, X, Y, FLIP, FIELD_COUNT };

typedef struct {
    uint8_t rgb[HEIGHT][WIDTH][3];
    bool taken[HEIGHT][WIDTH];
} Screen;

static void paste(Screen *screen, char *line)
{
    static uint8_t pixels[MOST_PIXELS][4];
    png_image image = {.version = PNG_IMAGE_VERSION};
    char *rest = line + strcspn(line, " ");
    *rest++ = 0;
    long field[FIELD_COUNT];
    for (int i = 0; i < FIELD_COUNT; i++)
        field[i] = strtol(rest, &rest, 10);
    bool read =
        png_image_begin_read_from_file(&image, line) && image.width * image.height <= MOST_PIXELS;
    image.format = PNG_FORMAT_RGBA;
    if (!read || !png_image_finish_read(&image, NULL, pixels, 0, NULL))
        abort();
    for (long v = 0; v < field[PART_HEIGHT]; v++)
        for (long u = 0; u < field[PART_WIDTH]; u++) {
            long x = field[X] + (field[FLIP] & 1 ? field[PART_WIDTH] - 1 - u : u);
            long y = field[Y] + (field[FLIP] & 2 ? field[PART_HEIGHT] - 1 - v : v);
            const uint8_t *pixel = pixels[(field[TOP] + v) * image.width + field[LEFT] + u];
            if (x < 0 || x >= WIDTH || y < 0 || y >= HEIGHT || !pixel[3] || screen->taken[y][x])
                continue;
            screen->taken[y][x] = true;
            memcpy(screen->rgb[y][x], pixel, 3);
        }
}

static bool read_screen(Screen *screen)
{
    char line[1024];
    memset(screen, 0, sizeof *screen);
    while (fgets(line, sizeof line, stdin)) {
        if (line[0] == '\n')
            return true;
        paste(screen, line);
    }
    return false;
}

/* The first pixel that differs, or -1. */
static long difference(const Screen *screen, const uint8_t *frame)
{
    const uint8_t *rgb = (const uint8_t *)screen->rgb;
    for (size_t i = 0; i < sizeof screen->rgb; i++)
        if ((rgb[i] ^ frame[i]) & FIVE_BITS)
            return (long)i / 3;
    return -1;
}

int main(int argc, char **argv)
{
    static Screen shown, next;
    static uint8_t frame[sizeof shown.rgb];
    FILE *frames = argc == 2 ? fopen(argv[1], "rb") : NULL;
    if (!frames)
        return EXIT_FAILURE;
    unsigned count = 0;
    long wrong = -1;
    bool more = read_screen(&next);
    while (wrong < 0 && fread(frame, sizeof frame, 1, frames)) {
        if (more && difference(&next, frame) < 0) {
            shown = next;
            more = read_screen(&next);
            count++;
        } else if (difference(&shown, frame) >= 0) {
            wrong = difference(more ? &next : &shown, frame);
        }
    }
    fclose(frames);
    if (wrong >= 0)
        printf("screen %u (from 0) differs at %ld,%ld\n", count, wrong % WIDTH, wrong / WIDTH);
    else
        printf("%u screens were shown%s\n", count, more ? ", and not the rest" : "");
    return wrong >= 0 || more || !count ? EXIT_FAILURE : EXIT_SUCCESS;
}
