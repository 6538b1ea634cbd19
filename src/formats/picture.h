/* Pictures, from any PNG, BMP or JPEG file, or the first frame of an Aseprite file. */
#ifndef FORMATS_PICTURE_H
#define FORMATS_PICTURE_H

#include "base/task.h"
#include "snes/color.h"

enum { PICTURE_LONGEST_SIDE = 16384, PICTURE_MOST_PIXELS = 64 * 1024 * 1024 };

/* Row by row from the top, without padding. Exactly one of `indices` and `pixels` is set. */
typedef struct {
    const char *path;
    uint32_t width, height;
    uint8_t *indices; /* an indexed file */
    Rgba *pixels;     /* any other; 16-bit channels keep their high byte, tRNS becomes alpha */
    bool has_alpha;   /* the file has an alpha channel or tRNS; all pixels may still be opaque */
    unsigned palette_size;
    Rgba palette[256]; /* opaque black beyond palette_size */
} Picture;

/* Goes by the content, not the name. Says what the file is if it is no picture of ours. */
bool picture_read(Task *task, const char *path, Picture *picture);

/* The same, with only the named layers of an Aseprite file unless `count` is 0. */
bool picture_read_layers(Task *task, const char *path, const char *const *layers, size_t count,
                         Picture *picture);

/* picture_read, of a file that is in memory. */
bool picture_decode(Task *task, const char *path, Bytes file, Picture *picture);

/* The colour of every pixel, however the file stored it. */
const Rgba *picture_colors(Arena *arena, const Picture *picture);

static inline Rgba picture_pixel(const Picture *picture, size_t at)
{
    return picture->indices ? picture->palette[picture->indices[at]] : picture->pixels[at];
}

/* Whether any pixel is transparent. */
bool picture_has_holes(const Picture *picture);

/* Whether the name ends as a picture's does. */
bool picture_has_extension(const char *path);

#endif
