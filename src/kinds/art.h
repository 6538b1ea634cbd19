/* The picture of a background or a sprite sheet, on its way from a file to palette indices:
 * art_read, then art_color, which follows the colour rules of docs/backgrounds.md. */
#ifndef KINDS_ART_H
#define KINDS_ART_H

#include "kinds/art_rules.h"
#include "quantize/packing.h"

/* Among 15-bit colours, a transparent pixel. */
enum { COLOR_CLEAR = COLOR_COUNT };

typedef struct {
    const char *path;
    ArtRules rules;
    uint32_t width, height;
    Grid source; /* of the file's indices, or of Rgba */

    bool indexed;
    Rgba file_palette[CGRAM_COLORS]; /* with alpha 0 for all that is transparent */
    Color entries[CGRAM_COLORS];     /* the same as the console's colours */
    bool clear_by_convention;        /* the file has no transparency, so index 0 stands for it */

    /* Set by art_list_colors. */
    Color *colors;  /* of each pixel of source.cells */
    ColorSet *sets; /* of each of source.cells */
    bool opaque;

    /* Set by art_color. */
    Grid indices;
    bool regrouped; /* the indices are of our choosing */
    bool lossy;
    double psnr; /* if something was lost */
} Art;

/* One or more pictures' palette. */
typedef struct {
    Color entries[CGRAM_COLORS];
    unsigned used;     /* leading entries that the pixels need */
    bool has_backdrop; /* opaque pixels lie on index 0 */
    Bytes bytes;       /* the .pal file */
} ArtPalette;

bool art_read(Task *task, const char *path, const ArtRules *rules, Art *art);
bool art_from_picture(Task *task, const Picture *picture, const ArtRules *rules, Art *art);

/* Gives each picture its indices into one palette. */
bool art_color(Task *task, Art *arts, size_t count, ArtPalette *palette);

/* The rest serves the steps of art_color. */

/* Does nothing the second time. */
void art_list_colors(Arena *arena, Art *art);

/* Pixel `i` of some as the file stores them, with alpha 0 where the rules say so and else 255. */
Rgba art_source_pixel(const Art *art, const uint8_t *pixels, size_t i);

/* All such pixels, padding included. `source` is Art.source, perhaps with other columns and rows.
 */
const Rgba *art_pixels(Arena *arena, const Art *art, const Grid *source);

/* Takes a whole picture of indices that stands `squared_error` away from the original. */
void art_set_lossy(Arena *arena, Art *art, const uint8_t *indices, uint64_t squared_error,
                   size_t pixel_count);

/* Whether opaque pixels may lie on index 0. */
bool art_may_use_backdrop(const Art *art);

/* How many banks `palettes` and `palette-entry` leave. */
unsigned art_most_banks(const Art *art);

/* Marks each place of the grid whose cell is `faulty`, and says where they are: "the tile at 8,16"
 * with `others` set to "" or " (and 3 more)". */
const char *art_mark(Task *task, const Art *art, const Grid *grid, const bool *faulty,
                     const char **others);

#endif
