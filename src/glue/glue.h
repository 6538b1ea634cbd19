/* The source files that give a game an asset's symbols. `name` is the asset's symbol. */
#ifndef GLUE_GLUE_H
#define GLUE_GLUE_H

#include "product/product.h"

/* <stem>.inc, after its banner. */
void glue_write_c(Buffer *out, const char *name, const Product *product);

/* <stem>_data.as, for WLA-DX. `paths` has each blob's file, as seen from the game's folder. */
void glue_write_wla(Buffer *out, const char *name, const Product *product, const Texts *paths);

/* <stem>.i65. The data itself reaches ca65 through the fragment: see toolchain/sections.h. */
void glue_write_ca65(Buffer *out, const char *name, const Product *product);

#endif
