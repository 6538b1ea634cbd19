#ifndef GLUE_SPRITES_H
#define GLUE_SPRITES_H

#include "glue/glue.h"

/* The C of <stem>_meta.inc or <stem>_blocks.inc; false for a blob that is neither. */
bool sprites_write_c(Buffer *out, const char *name, const Blob *blob);

/* Adds to the .i65 what those give a C game: the macros N_metasprite_tables and N_block_table,
 * which expand to the same labels and bytes. */
void sprites_write_ca65(Glue *glue, const Blob *blob);

#endif
