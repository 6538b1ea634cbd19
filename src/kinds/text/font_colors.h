/* A font's picture as indices into one palette bank. */
#ifndef KINDS_TEXT_FONT_COLORS_H
#define KINDS_TEXT_FONT_COLORS_H

#include "formats/picture.h"

enum { FONT_MOST_COLORS = 16 };

typedef struct {
    const Picture *picture;
    unsigned bpp;
    size_t glyph_rows; /* of pixels; those below hold no glyph, and are left out */
    Region space;      /* the cell of the space; of no width if there is none */
    bool has_key, has_fill, quantize;
    Rgba key;   /* stands for transparency */
    Color fill; /* is put wherever the picture is transparent */
} FontPicture;

typedef struct {
    uint8_t *indices; /* of each pixel */
    Color palette[FONT_MOST_COLORS];
    uint8_t background; /* its index: 0, or that of the fill */
    bool renumbered;    /* an indexed file's indices were not kept */
    unsigned merged;    /* so many colours were merged by brightness; or 0 */
} FontColors;

/* Whether it is all one colour, or all transparent. */
bool font_cell_is_plain(const Picture *picture, Region cell);

bool font_colors_find(Task *task, const FontPicture *font, FontColors *colors);

#endif
