#include "image.h"

#include <png.h>
#include <stdio.h>
#include <stdlib.h>

void die(const char *subject, const char *reason)
{
    fprintf(stderr, "%s: %s\n", subject, reason);
    _Exit(EXIT_FAILURE);
}

void *allocate(size_t count, size_t size)
{
    void *memory = calloc(count, size);
    if (!memory)
        die("calloc", "out of memory");
    return memory;
}

Image image_read(const char *path)
{
    png_image png = {.version = PNG_IMAGE_VERSION};
    if (!png_image_begin_read_from_file(&png, path))
        die(path, png.message);
    png.format = PNG_FORMAT_RGB;
    uint8_t *pixels = allocate((size_t)png.width * png.height, CHANNELS);
    if (!png_image_finish_read(&png, NULL, pixels, 0, NULL))
        die(path, png.message);
    return (Image){.width = png.width, .height = png.height, .pixels = pixels};
}

void image_write(const Image *image, const char *path)
{
    png_image png = {.version = PNG_IMAGE_VERSION,
                     .width = image->width,
                     .height = image->height,
                     .format = image->palette ? PNG_FORMAT_RGB_COLORMAP : PNG_FORMAT_RGB,
                     .colormap_entries = image->palette_size};
    if (!png_image_write_to_file(&png, path, 0, image->pixels, 0, image->palette))
        die(path, png.message);
}
