/* A picture file on its way through one of the decoders. Private to read/. */
#ifndef FORMATS_PICTURE_SOURCE_H
#define FORMATS_PICTURE_SOURCE_H

#include "formats/picture.h"

/* Read a piece at a time, so that memory follows the picture's size and not the file's. */
typedef struct {
    Task *task;
    const char *path;
    int descriptor; /* or -1 if `ahead` is the whole file */
    Bytes ahead;    /* read from the file and not yet taken; at first, the file's start */
    uint8_t *room;  /* SOURCE_PIECE bytes that hold `ahead` */
    int error;      /* the errno of a read that failed */
} PictureSource;

enum { SOURCE_PIECE = 16 * 1024 };

/* Replaces `ahead` by the next piece. False at the end of the file. */
bool source_fill(PictureSource *source);

/* Takes the next `size` bytes, or skips them if `into` is NULL. False if the file ends first. */
bool source_take(PictureSource *source, uint8_t *into, size_t size);

/* Says why source_take failed. */
bool source_refuse_short(const PictureSource *source, const char *format_name);

/* Checks the limits, then sets the size and allocates `indices` or `pixels`, unfilled. */
bool source_start_picture(const PictureSource *source, uint32_t width, uint32_t height,
                          bool indexed, Picture *picture);

/* Spreads the indices at the start of `row`, of 1, 2 or 4 bits with the first in a byte's high
 * bits, over its `width` bytes. */
void source_unpack_indices(uint8_t *row, uint32_t width, uint32_t bits);

bool source_decode_png(PictureSource *source, Picture *picture);
bool source_decode_bmp(PictureSource *source, Picture *picture);
bool source_decode_jpeg(PictureSource *source, Picture *picture);

#endif
