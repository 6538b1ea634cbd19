/* PLACEHOLDER */
#include "emit/load_list.h"
#pragma GCC diagnostic ignored "-Wunused-parameter"
void load_list_write_c(Buffer *out, const char *name, const Product *product) {}
void load_list_write_wla(Buffer *out, const char *name, const Product *product) {}
void load_list_write_ca65(Buffer *out, const char *name, const Product *product) {}
