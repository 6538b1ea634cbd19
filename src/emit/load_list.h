/* What a scene loads where, and the call that does it. */
#ifndef EMIT_LOAD_LIST_H
#define EMIT_LOAD_LIST_H

#include "emit/product.h"

/* Each adds its part to the end of the product's .inc, _data.as or .i65. */
void load_list_write_c(Buffer *out, const char *name, const Product *product);
void load_list_write_wla(Buffer *out, const char *name, const Product *product);
void load_list_write_ca65(Buffer *out, const char *name, const Product *product);

#endif
