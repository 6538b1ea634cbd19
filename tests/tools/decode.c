/* Draws the files of a converted picture as a PNG, with no code of the product's.
 *
 *   decode [OPTION]... STEM OUT.png
 *
 *   --size WxH (256x224)  --bpp N (4)  --cell WxH (8x8)  --offset N  --palette-entry N
 *   --mode7  --pages  --columns  --metatiles  --lz  --packed
 *   --hicolor             uses STEM.map if there is one
 *   --sheet SIZE          with --compact, --blank or --metasprite WxH
 *   --transparent         index 0 gets alpha 0; it always has the colour of the palette's word 0
 *
 * Exits with 1 if the files are unsound, and 2 on other trouble. */
#include "support/decoder.h"

#include <getopt.h>
#include <png.h>
#include <stdio.h>
#include <stdlib.h>

enum { EXIT_TROUBLE = 2, MOST_FILES = 8, LONGEST_PATH = 4096 };

typedef struct {
    const char *stem;
    uint8_t *contents[MOST_FILES];
    size_t count;
} Files;

static EncodedFile load(void *context, const char *suffix)
{
    Files *files = context;
    char path[LONGEST_PATH];
    snprintf(path, sizeof path, "%s%s", files->stem, suffix);
    FILE *file = fopen(path, "rb");
    if (!file)
        return (EncodedFile){0};
    fseek(file, 0, SEEK_END);
    size_t size = (size_t)ftell(file);
    rewind(file);
    uint8_t *content = files->contents[files->count++] = malloc(size + 1);
    size = fread(content, 1, size, file);
    fclose(file);
    return (EncodedFile){content, size};
}

static unsigned number(const char *text)
{
    return (unsigned)strtoul(text, NULL, 10);
}

/* "16x8", or "16" for a square. */
static void pair(const char *text, unsigned *width, unsigned *height)
{
    char *rest;
    *width = (unsigned)strtoul(text, &rest, 10);
    *height = *rest ? number(rest + 1) : *width;
}

static bool parse(int count, char **words, Encoding *is, bool *transparent)
{
    bool *flags[] = {&is->mode7,  &is->pages,   &is->columns, &is->metatiles, &is->lz,
                     &is->packed, &is->hicolor, &is->compact, &is->blank,     transparent};
    static const struct option OPTIONS[] = {
        {"mode7", 0, NULL, 0},       {"pages", 0, NULL, 0},        {"columns", 0, NULL, 0},
        {"metatiles", 0, NULL, 0},   {"lz", 0, NULL, 0},           {"packed", 0, NULL, 0},
        {"hicolor", 0, NULL, 0},     {"compact", 0, NULL, 0},      {"blank", 0, NULL, 0},
        {"transparent", 0, NULL, 0}, {"size", 1, NULL, 's'},       {"bpp", 1, NULL, 'b'},
        {"cell", 1, NULL, 'c'},      {"offset", 1, NULL, 'o'},     {"palette-entry", 1, NULL, 'p'},
        {"sheet", 1, NULL, 'S'},     {"metasprite", 1, NULL, 'm'}, {0}};
    for (int letter, which; (letter = getopt_long(count, words, "", OPTIONS, &which)) != -1;) {
        is->sheet |= letter == 'S';
        if (letter == 0)
            *flags[which] = true;
        else if (letter == 's')
            pair(optarg, &is->width, &is->height);
        else if (letter == 'c' || letter == 'S')
            pair(optarg, &is->cell_width, &is->cell_height);
        else if (letter == 'm')
            pair(optarg, &is->frame_width, &is->frame_height);
        else if (letter == 'b')
            is->bpp = number(optarg);
        else if (letter == 'o')
            is->offset = number(optarg);
        else if (letter == 'p')
            is->palette_entry = number(optarg);
        else
            return false;
    }
    return count - optind == 2 && is->width && is->height && is->cell_width && is->cell_height;
}

static bool save(const char *path, const Encoding *is, const uint16_t *pixels, bool transparent)
{
    size_t count = (size_t)is->width * is->height;
    uint8_t *rgba = malloc(4 * count);
    for (size_t i = 0; i < count; i++) {
        for (unsigned channel = 0; channel < 3; channel++) {
            unsigned level = pixels[i] >> 5 * channel & 31U;
            rgba[4 * i + channel] = (uint8_t)(level << 3 | level >> 2);
        }
        rgba[4 * i + 3] = transparent && pixels[i] & DECODED_CLEAR ? 0 : 255;
    }
    png_image image = {.version = PNG_IMAGE_VERSION,
                       .width = is->width,
                       .height = is->height,
                       .format = PNG_FORMAT_RGBA,
                       .flags = PNG_IMAGE_FLAG_FAST};
    bool saved = png_image_write_to_file(&image, path, 0, rgba, 0, NULL);
    if (!saved)
        fprintf(stderr, "decode: %s: %s\n", path, image.message);
    free(rgba);
    return saved;
}

int main(int count, char **words)
{
    Encoding is = {.width = 256, .height = 224, .bpp = 4, .cell_width = 8, .cell_height = 8};
    bool transparent = false;
    if (!parse(count, words, &is, &transparent)) {
        fputs("usage: decode [OPTION]... STEM OUT.png\n", stderr);
        return EXIT_TROUBLE;
    }
    Files files = {.stem = words[optind]};
    uint16_t *pixels = calloc((size_t)is.width * is.height, sizeof *pixels);
    const char *fault = decoder_draw(&is, load, &files, pixels);
    if (fault)
        fprintf(stderr, "decode: %s: %s\n", files.stem, fault);
    bool saved = !fault && save(words[optind + 1], &is, pixels, transparent);
    while (files.count)
        free(files.contents[--files.count]);
    free(pixels);
    return saved ? EXIT_SUCCESS : fault ? EXIT_FAILURE : EXIT_TROUBLE;
}
