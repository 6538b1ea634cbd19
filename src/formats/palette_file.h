/* The file that a `palette` key names, in any form that docs/backgrounds.md lists. */
#ifndef FORMATS_PALETTE_FILE_H
#define FORMATS_PALETTE_FILE_H

#include "snes/color.h"

/* Fills all CGRAM_COLORS entries, with 0 after the `count` that the file has. */
bool palette_file_read(Task *task, const char *path, Color *entries, unsigned *count);

#endif
