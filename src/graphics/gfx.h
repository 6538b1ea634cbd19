/* The picture of a background or a sprite sheet, on its way from a file to palette indices:
 * gfx_read, then gfx_color, which follows the colour rules of docs/backgrounds.md. */
#ifndef GRAPHICS_GFX_H
#define GRAPHICS_GFX_H

#include "formats/picture.h"
#include "graphics/rules.h"
#include "quantize/pack/packing.h"

/* Among 15-bit colours, a transparent pixel. */
enum { COLOR_CLEAR = COLOR_COUNT };

typedef struct {
    const char *path;
    GfxRules rules;
    uint32_t width, height;
    Grid source; /* of the file's indices, or of Rgba */

    bool indexed;
    Rgba file_palette[CGRAM_COLORS]; /* with alpha 0 for all that is transparent */
    Color entries[CGRAM_COLORS];     /* the same as the console's colours */
    bool clear_by_convention;        /* the file has no transparency, so index 0 stands for it */

    /* Set by gfx_list_colors. */
    Color *colors;  /* of each pixel of source.cells */
    ColorSet *sets; /* of each of source.cells */
    bool opaque;

    /* Set by gfx_color. */
    Grid indices;
    bool regrouped; /* the indices are of our choosing */
    bool lossy;
    double psnr; /* if something was lost */
} Gfx;

/* One or more pictures' palette. */
typedef struct {
    Color entries[CGRAM_COLORS];
    unsigned used;     /* leading entries that the pixels need */
    bool has_backdrop; /* opaque pixels lie on index 0 */
    Bytes bytes;       /* the .pal file */
} GfxPalette;

bool gfx_read(Task *task, const char *path, const GfxRules *rules, Gfx *gfx);
bool gfx_from_picture(Task *task, const Picture *picture, const GfxRules *rules, Gfx *gfx);

/* Gives each picture its indices into one palette. */
bool gfx_color(Task *task, Gfx *pictures, size_t count, GfxPalette *palette);

/* The rest serves the steps of gfx_color. */

/* Does nothing the second time. */
void gfx_list_colors(Arena *arena, Gfx *gfx);

/* Pixel `i` of some as the file stores them, with alpha 0 where the rules say so and else 255. */
Rgba gfx_source_pixel(const Gfx *gfx, const uint8_t *pixels, size_t i);

/* All such pixels, padding included. `source` is Gfx.source, perhaps with other columns and rows.
 */
const Rgba *gfx_pixels(Arena *arena, const Gfx *gfx, const Grid *source);

/* Takes a whole picture of indices that stands `squared_error` away from the original. */
void gfx_set_lossy(Arena *arena, Gfx *gfx, const uint8_t *indices, uint64_t squared_error,
                   size_t pixel_count);

/* Whether opaque pixels may lie on index 0. */
bool gfx_may_use_backdrop(const Gfx *gfx);

/* How many banks `palettes` and `palette-entry` leave. */
unsigned gfx_most_banks(const Gfx *gfx);

/* Marks each place of the grid whose cell is `faulty`, and says where they are: "the tile at 8,16"
 * with `others` set to "" or " (and 3 more)". */
const char *gfx_mark(Task *task, const Gfx *gfx, const Grid *grid, const bool *faulty,
                     const char **others);

#endif
