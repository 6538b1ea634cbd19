/* A sprite sheet's metasprite and block tables, as source text. */
#ifndef EMIT_SPRITE_TABLES_H
#define EMIT_SPRITE_TABLES_H

#include "emit/product.h"

/* Adds to the asset's .i65 what <stem>_meta.inc and <stem>_blocks.inc give a C game. */
void sprite_tables_write_ca65(Buffer *out, const char *name, const struct SpriteTables *tables);

#endif
