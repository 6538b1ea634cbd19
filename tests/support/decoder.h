/* Draws a converted picture from its files, one pixel at a time, as the console would.
 * It shares no code with the product. */
#ifndef SUPPORT_DECODER_H
#define SUPPORT_DECODER_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

typedef struct {
    unsigned width, height; /* pixels */
    unsigned bpp;
    unsigned cell_width, cell_height; /* of a map entry, or of a sprite */
    unsigned offset, palette_entry;
    bool mode7, pages, columns, metatiles, lz, packed, hicolor;
    bool sheet, compact, blank;
    unsigned frame_width, frame_height; /* to draw a sheet from its metasprites; or 0 */
} Encoding;

typedef struct {
    const uint8_t *data; /* NULL if there is no such file */
    size_t size;
} EncodedFile;

typedef EncodedFile FindFile(void *context, const char *suffix);

/* Marks a pixel on index 0, which has the colour of the palette's word 0. */
enum { DECODED_CLEAR = 0x8000 };

/* Writes each pixel's 15-bit colour. Returns NULL, or what is wrong with the files. */
const char *decoder_draw(const Encoding *encoding, FindFile *find, void *context, uint16_t *pixels);

#endif
