/* Pictures as PNG files. */
#ifndef EMIT_PNG_H
#define EMIT_PNG_H

#include "read/picture.h"

/* Indexed if the picture is. GENERATED_MARK stands near the start, until an editor saves it. */
bool png_encode(Task *task, const Picture *picture, Bytes *file);

/* The width and the height that a file's header gives, or zeros if it is no PNG. */
Region png_size(Bytes file);

#endif
