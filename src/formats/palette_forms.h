/* The readers behind palette_file_read. */
#ifndef FORMATS_PALETTE_FORMS_H
#define FORMATS_PALETTE_FORMS_H

#include "formats/picture.h"

typedef struct {
    Task *task;
    const char *path;
    Color *entries; /* room for CGRAM_COLORS */
    unsigned count;
} PaletteFile;

/* Refuses one colour too many. */
static inline bool palette_add(PaletteFile *palette, Rgba color)
{
    if (palette->count == CGRAM_COLORS)
        return task_refuse(palette->task, palette->path,
                           "has more than %d colours, which is too many for a palette; name a file "
                           "with fewer",
                           CGRAM_COLORS);
    palette->entries[palette->count++] = color_from_rgba(color);
    return true;
}

/* GIMP, JASC, Paint.NET, or a list of colours such as Lospec's .hex. A zero follows the bytes. */
bool palette_is_text(const char *path, Bytes file);
bool palette_from_text(PaletteFile *palette, Bytes file);

/* A picture's swatches, or else its palette, or else its colours in reading order. */
bool palette_from_picture(PaletteFile *palette, const Picture *picture);

#endif
