/* Routines are written for ca65, in the part of its language that runtime/README.md lists. */
#ifndef GLUE_WLA_DIALECT_H
#define GLUE_WLA_DIALECT_H

#include "base/text.h"

/* Writes the same for WLA-DX: a section of code, and one of RAM for each segment of it. What is
 * not known passes unchanged, for the assembler to refuse. */
void wla_dialect_write(Buffer *out, const Texts *lines);

#endif
