/* Compares two PNG files pixel for pixel, at the console's five bits a channel.
 *
 *   same-pixels [--region X,Y,WIDTH,HEIGHT] [--at X,Y] [--backdrop RRGGBB] FIRST.png SECOND.png
 *
 * Without --region, the whole of FIRST is compared, and without --at too the sizes must be equal.
 * --at is where that region starts in SECOND, if not at the same place. A transparent pixel counts
 * as the backdrop, which is black unless given. Prints "N of M pixels differ". Exits with 0 if none
 * does, 1 if some do, and 2 on trouble, so test for a difference with `run -1`. */
#include <png.h>
#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { EXIT_TROUBLE = 2, OPAQUE_FROM = 128, FIVE_BITS_EACH = 0xF8F8F8 };

typedef struct {
    const char *path;
    png_image image;
    uint8_t *rgba;
    unsigned long x, y; /* where the compared region starts */
} Side;

static _Noreturn void die(const char *what, const char *subject)
{
    fprintf(stderr, "same-pixels: %s: %s\n", subject, what);
    _Exit(EXIT_TROUBLE);
}

static void read_side(Side *side)
{
    side->image.version = PNG_IMAGE_VERSION;
    if (!png_image_begin_read_from_file(&side->image, side->path))
        die(side->image.message, side->path);
    side->image.format = PNG_FORMAT_RGBA;
    side->rgba = calloc((size_t)side->image.width * side->image.height, 4);
    if (!side->rgba || !png_image_finish_read(&side->image, NULL, side->rgba, 0, NULL))
        die(side->image.message, side->path);
}

static void read_numbers(const char *text, unsigned long *numbers, size_t count)
{
    const char *next = text;
    for (size_t i = 0; i < count; i++) {
        char *end;
        numbers[i] = strtoul(next, &end, 10);
        if (end == next || *end != (i + 1 < count ? ',' : '\0'))
            die("expected numbers with commas between them", text);
        next = end + 1;
    }
}

static unsigned long color_at(const Side *side, unsigned long x, unsigned long y,
                              unsigned long backdrop)
{
    if (side->x + x >= side->image.width || side->y + y >= side->image.height)
        die("the region reaches outside it", side->path);
    const uint8_t *pixel = side->rgba + ((side->y + y) * side->image.width + side->x + x) * 4;
    unsigned long color = (unsigned long)(pixel[0] << 16 | pixel[1] << 8 | pixel[2]);
    return (pixel[3] < OPAQUE_FROM ? backdrop : color) & FIVE_BITS_EACH;
}

static unsigned long count_differences(const Side sides[2], unsigned long width,
                                       unsigned long height, unsigned long backdrop)
{
    unsigned long count = 0;
    for (unsigned long y = 0; y < height; y++) {
        for (unsigned long x = 0; x < width; x++) {
            unsigned long first = color_at(&sides[0], x, y, backdrop);
            unsigned long second = color_at(&sides[1], x, y, backdrop);
            if (first != second && count++ == 0)
                fprintf(stderr, "first at %lu,%lu: #%06lx in %s, #%06lx in %s\n", sides[0].x + x,
                        sides[0].y + y, first, sides[0].path, second, sides[1].path);
        }
    }
    return count;
}

int main(int argc, char **argv)
{
    unsigned long region[4] = {0}, at[2] = {0}, backdrop = 0;
    bool has_region = false, has_at = false;
    Side sides[2] = {0};
    size_t side_count = 0;
    for (int i = 1; i < argc; i++) {
        bool has_value = i + 1 < argc;
        if (has_value && strcmp(argv[i], "--region") == 0) {
            read_numbers(argv[++i], region, 4);
            has_region = true;
        } else if (has_value && strcmp(argv[i], "--at") == 0) {
            read_numbers(argv[++i], at, 2);
            has_at = true;
        } else if (has_value && strcmp(argv[i], "--backdrop") == 0) {
            backdrop = strtoul(argv[++i], NULL, 16);
        } else if (side_count < 2) {
            sides[side_count++].path = argv[i];
        } else {
            die("unexpected", argv[i]);
        }
    }
    if (side_count != 2)
        die("expected two pictures", "usage");
    read_side(&sides[0]);
    read_side(&sides[1]);

    unsigned long width = has_region ? region[2] : sides[0].image.width;
    unsigned long height = has_region ? region[3] : sides[0].image.height;
    if (!has_region && !has_at &&
        (width != sides[1].image.width || height != sides[1].image.height))
        die("its size differs", sides[1].path);
    if (width == 0 || height == 0)
        die("it is empty", "--region");
    sides[0].x = region[0];
    sides[0].y = region[1];
    sides[1].x = has_at ? at[0] : region[0];
    sides[1].y = has_at ? at[1] : region[1];

    unsigned long count = count_differences(sides, width, height, backdrop);
    printf("%lu of %lu pixels differ\n", count, width * height);
    free(sides[0].rgba);
    free(sides[1].rgba);
    return count ? EXIT_FAILURE : EXIT_SUCCESS;
}
