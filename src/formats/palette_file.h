/* The file that a `palette` key names: raw 15-bit words, or a picture. */
#ifndef FORMATS_PALETTE_FILE_H
#define FORMATS_PALETTE_FILE_H

#include "formats/picture.h"

/* Fills all CGRAM_COLORS entries, with 0 after the `count` that the file has. An indexed picture
 * gives its palette. Any other gives an entry for each pixel if it is that small, and otherwise its
 * colours in reading order, after one for transparency if it has any. */
bool palette_file_read(Task *task, const char *path, Color *entries, unsigned *count);

#endif
