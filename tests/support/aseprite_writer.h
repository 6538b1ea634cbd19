/* Writes Aseprite files from the format's specification, sharing nothing with the reader. */
#ifndef SUPPORT_ASEPRITE_WRITER_H
#define SUPPORT_ASEPRITE_WRITER_H

#include <stddef.h>
#include <stdint.h>

typedef struct {
    uint8_t *bytes; /* a whole file after each call; the caller frees it */
    size_t size, frame_at, chunk_at;
    unsigned bits;
} AseWriter;

typedef struct {
    unsigned flags, type, level, mode, opacity;
    const char *name;
} AseLayer;

typedef struct {
    unsigned layer;
    int x, y, z;
    unsigned width, height;
    const void *pixels;
} AseCel;

enum { ASE_RAW, ASE_LINK, ASE_ZLIB, ASE_TILEMAP };

AseWriter ase_start(unsigned width, unsigned height, unsigned bits, unsigned flags,
                    unsigned transparent);
void ase_frame(AseWriter *file, unsigned milliseconds);
void ase_chunk(AseWriter *file, unsigned type);

/* Each adds to the last chunk. ase_put pads with zeros beyond four bytes. */
void ase_put(AseWriter *file, size_t size, uint32_t number);
void ase_put_name(AseWriter *file, const char *name);

void ase_layer(AseWriter *file, AseLayer layer);

/* A link's frame is its `width`. A tilemap's pixels are four bytes each. */
void ase_cel(AseWriter *file, unsigned type, AseCel cel);
void ase_palette(AseWriter *file, unsigned first, unsigned count, const void *rgba);
void ase_tileset(AseWriter *file, unsigned side, unsigned count, const void *pixels);
void ase_tag(AseWriter *file, const char *name, unsigned first, unsigned last, unsigned direction,
             unsigned repeat);

/* Each key is frame, x, y, width and height, then the pivot's x and y if `key_length` is 7. */
void ase_slice(AseWriter *file, const char *name, const int *keys, size_t key_length, size_t count);

#endif
