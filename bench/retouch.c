/* Edits a picture as an artist might: two opaque neighbours within a tile change places, the Nth
 * such pair that differ from the middle on. A PNG is saved as RGB or RGBA. An Aseprite file must be
 * indexed, and its first cel is edited.
 *
 *   retouch FILE N */
#include "image.h"

#include <png.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <zlib.h>

enum { RGBA = 4, CONTRAST = 24 };
enum { FRAME_AT = 128, CHUNKS_AT = 144, CEL = 0x2005, CEL_HEAD = 26, LARGEST = 1 << 20 };

static bool can_swap(const uint8_t *one, const uint8_t *other, size_t size)
{
    if (size == 1)
        return *one && *other && *one != *other;
    return (size < RGBA || (one[3] & other[3]) == UINT8_MAX) && abs(one[1] - other[1]) >= CONTRAST;
}

static void swap_pair(uint8_t *pixels, size_t count, size_t size, long number)
{
    for (size_t pair = 0; pair < count / 2; pair++) {
        uint8_t *one = pixels + (pair + count / 4) % (count / 2) * 2 * size, kept[RGBA];
        if (!can_swap(one, one + size, size) || --number > 0)
            continue;
        memcpy(kept, one, size);
        memcpy(one, one + size, size);
        memcpy(one + size, kept, size);
        return;
    }
    die("the picture", "has too few edges");
}

static void retouch_png(const char *path, long number)
{
    png_image image = {.version = PNG_IMAGE_VERSION};
    if (!png_image_begin_read_from_file(&image, path))
        die(path, image.message);
    image.format = image.format & PNG_FORMAT_FLAG_ALPHA ? PNG_FORMAT_RGBA : PNG_FORMAT_RGB;
    size_t size = PNG_IMAGE_PIXEL_SIZE(image.format), count = (size_t)image.width * image.height;
    uint8_t *pixels = allocate(count, size);
    if (!png_image_finish_read(&image, NULL, pixels, 0, NULL))
        die(path, image.message);
    swap_pair(pixels, count, size, number);
    if (!png_image_write_to_file(&image, path, 0, pixels, 0, NULL))
        die(path, image.message);
    free(pixels);
}

/* The files are small, so only the low half of a size counts. */
static size_t word_at(const uint8_t *bytes)
{
    return (size_t)(bytes[0] | bytes[1] << 8);
}

static void add_to_word(uint8_t *bytes, size_t amount)
{
    size_t sum = word_at(bytes) + amount;
    bytes[0] = (uint8_t)sum;
    bytes[1] = (uint8_t)(sum >> 8);
}

static void retouch_aseprite(const char *path, long number)
{
    uint8_t *file = allocate(3, LARGEST), *pixels = file + LARGEST, *packed = pixels + LARGEST;
    FILE *stream = fopen(path, "rb");
    if (!stream)
        die(path, "cannot be read");
    size_t size = fread(file, 1, UINT16_MAX, stream), at = CHUNKS_AT;
    while (at < size && word_at(file + at + 4) != CEL)
        at += word_at(file + at);
    size_t start = at + CEL_HEAD, end = at + word_at(file + at);
    uLongf count = LARGEST, packed_size = LARGEST;
    if (at >= size || uncompress(pixels, &count, file + start, end - start) != Z_OK)
        die(path, "has no compressed cel");
    swap_pair(pixels, count, 1, number);
    compress(packed, &packed_size, pixels, count);
    const size_t sizes[] = {0, FRAME_AT, at};
    for (size_t i = 0; i < sizeof sizes / sizeof *sizes; i++)
        add_to_word(file + sizes[i], packed_size - (end - start));
    memmove(file + start + packed_size, file + end, size - end);
    memcpy(file + start, packed, packed_size);
    stream = freopen(path, "wb", stream);
    if (!stream || fwrite(file, word_at(file), 1, stream) != 1 || fclose(stream) != 0)
        die(path, "cannot be written");
    free(file);
}

int main(int argc, char **argv)
{
    if (argc != 3)
        die("usage", "retouch FILE N");
    (strstr(argv[1], ".png") ? retouch_png : retouch_aseprite)(argv[1], strtol(argv[2], NULL, 10));
    return 0;
}
