/* Pictures as PNG files. */
#ifndef EMIT_PNG_H
#define EMIT_PNG_H

#include "read/picture.h"

/* Indexed if the picture is. GENERATED_MARK stands in a text chunk ahead of the palette. */
bool png_encode(Task *task, const Picture *picture, Bytes *file);

#endif
