/* Pictures as PNG files. */
#ifndef FORMATS_PNG_WRITE_H
#define FORMATS_PNG_WRITE_H

#include "formats/picture.h"

/* Indexed if the picture is. */
bool png_encode(Task *task, const Picture *picture, Bytes *file);

/* The width and the height that a file's header gives, or zeros if it is no PNG. */
Region png_size(Bytes file);

#endif
