/* Checks a run of frames against the pictures that a scrolling screen should show.
 *
 *   same-views FRAMES.rgb VIEWS LAYER...
 *
 * FRAMES.rgb is from emulate; its leading black frames are passed over. VIEWS has a line "X Y" for
 * each frame after them, or "-" for one that may show anything. A LAYER, from the back, is
 * FILE.png[:OPTION]..., drawn as Tiled draws an image layer, over a black backdrop:
 *
 *   at=X,Y               its offset
 *   parallax=X,Y         its factors, about the origin 0,0
 *   repeat=X,Y           1 for each axis along which it repeats
 *   during=FIRST,END,OF  it shows from tick FIRST to before END, of every OF; frame 0 is tick 1
 *   hz=RATE              of the frames, if not 60; ticks are 60ths of a second
 *   lossy=MOST           a pixel may be so far off in each 5-bit channel, but never change
 *
 * Exits with 0 if every frame is right, 1 if one is not, and 2 on trouble. */
#include <math.h>
#include <png.h>
#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { WIDTH = 256, HEIGHT = 224, MOST_LAYERS = 16, OPAQUE_FROM = 128, EXIT_TROUBLE = 2 };

typedef struct {
    png_image image;
    uint8_t *pixels;
    uint16_t *seen; /* of a lossy layer: each pixel's colour on the screen, plus one */
    double at[2], parallax[2], repeat[2], during[3], hz, lossy;
    long shift[2]; /* in this frame */
    bool shown;
} Layer;

static _Noreturn void die(const char *what, const char *subject)
{
    fprintf(stderr, "same-views: %s: %s\n", subject, what);
    exit(EXIT_TROUBLE);
}

static void take_option(const char *text, const char *name, double *values)
{
    char *at = strstr(text, name);
    for (at = at ? at + strlen(name) - 1 : NULL; at && (*at == '=' || *at == ',');)
        *values++ = strtod(at + 1, &at);
}

static void read_layer(char *text, Layer *layer)
{
    *layer =
        (Layer){{.version = PNG_IMAGE_VERSION}, .parallax = {1, 1}, .during = {0, 1, 1}, .hz = 60};
    take_option(text, ":at=", layer->at);
    take_option(text, ":parallax=", layer->parallax);
    take_option(text, ":repeat=", layer->repeat);
    take_option(text, ":during=", layer->during);
    take_option(text, ":hz=", &layer->hz);
    take_option(text, ":lossy=", &layer->lossy);
    text[strcspn(text, ":")] = 0;
    if (!png_image_begin_read_from_file(&layer->image, text))
        die(layer->image.message, text);
    layer->image.format = PNG_FORMAT_RGBA;
    size_t count = (size_t)layer->image.width * layer->image.height;
    layer->pixels = calloc(count, 4);
    layer->seen = calloc(count, sizeof *layer->seen);
    if (!layer->pixels || !layer->seen ||
        !png_image_finish_read(&layer->image, NULL, layer->pixels, 0, NULL))
        die(layer->image.message, text);
}

static void place(Layer *layer, const long *view, long tick)
{
    static const double MIDDLE[] = {WIDTH / 2.0, HEIGHT / 2.0};
    const double slack = 1e-6; /* so that a half is a half, though the factor is no binary number */
    for (int axis = 0; axis < 2; axis++) {
        double from = (double)view[axis];
        layer->shift[axis] =
            (long)floor(layer->at[axis] + (1 - layer->parallax[axis]) * (from + MIDDLE[axis]) -
                        from + 0.5 + slack);
    }
    tick = tick * 60 / (long)layer->hz % (long)layer->during[2];
    layer->shown = tick >= (long)layer->during[0] && tick < (long)layer->during[1];
}

/* Which of its pixels is at that place on the screen, or -1. */
static long find(const Layer *layer, long x, long y)
{
    long width = layer->image.width, height = layer->image.height;
    x -= layer->shift[0];
    y -= layer->shift[1];
    x = layer->repeat[0] > 0 ? (x % width + width) % width : x;
    y = layer->repeat[1] > 0 ? (y % height + height) % height : y;
    bool inside = layer->shown && x >= 0 && y >= 0 && x < width && y < height;
    return inside && layer->pixels[4 * (y * width + x) + 3] >= OPAQUE_FROM ? y * width + x : -1;
}

static bool is_right(const Layer *layers, int count, long x, long y, const uint8_t *shown)
{
    for (const Layer *layer = layers + count; layer-- > layers;) {
        long at = find(layer, x, y);
        if (at < 0)
            continue;
        for (int channel = 0; channel < 3; channel++)
            if (abs(shown[channel] / 8 - layer->pixels[4 * at + channel] / 8) > layer->lossy)
                return false;
        uint16_t color = (uint16_t)(1 + (shown[0] / 8 | shown[1] / 8 << 5 | shown[2] / 8 << 10));
        if (!layer->seen[at])
            layer->seen[at] = color;
        return layer->seen[at] == color;
    }
    return (shown[0] | shown[1] | shown[2]) == 0;
}

static bool check(FILE *frames, FILE *views, Layer *layers, int count)
{
    static uint8_t frame[HEIGHT][WIDTH][3], black[sizeof frame];
    char line[64], *rest;
    long number = 0;
    for (; fgets(line, sizeof line, views); number++) {
        do
            if (fread(frame, sizeof frame, 1, frames) != 1)
                die("there are too few frames", line);
        while (!number && memcmp(frame, black, sizeof frame) == 0);
        if (*line == '-')
            continue;
        long view[2] = {strtol(line, &rest, 10)};
        view[1] = strtol(rest, NULL, 10);
        for (int i = 0; i < count; i++)
            place(&layers[i], view, number + 1);
        for (long y = 0; y < HEIGHT; y++)
            for (long x = 0; x < WIDTH; x++)
                if (!is_right(layers, count, x, y, frame[y][x])) {
                    printf("frame %ld, at %ld,%ld: pixel %ld,%ld is wrong\n", number, view[0],
                           view[1], x, y);
                    return false;
                }
    }
    printf("%ld frames are right\n", number);
    return number > 0;
}

int main(int argc, char **argv)
{
    static Layer layers[MOST_LAYERS];
    if (argc < 4 || argc - 3 > MOST_LAYERS)
        die("FRAMES.rgb VIEWS LAYER...", "usage");
    FILE *frames = fopen(argv[1], "rb"), *views = fopen(argv[2], "r");
    if (!frames || !views)
        die("cannot be read", argv[frames ? 2 : 1]);
    for (int i = 3; i < argc; i++)
        read_layer(argv[i], &layers[i - 3]);
    bool right = check(frames, views, layers, argc - 3);
    fclose(frames);
    fclose(views);
    return !right;
}
