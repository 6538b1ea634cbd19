/* A header while it is written, with the names that it defines. */
#ifndef GLUE_GLUE_H
#define GLUE_GLUE_H

#include "product/product.h"

typedef struct {
    Buffer out;
    const char *name; /* the asset's symbol */
    const Product *product;
    Texts names; /* NAME, or NAME=VALUE if other assets may define it alike */
} Glue;

/* Notes a name, and returns it. */
const char *glue_define(Glue *glue, const char *format, ...) PRINTF_LIKE(2, 3);
const char *glue_define_constant(Glue *glue, const Constant *constant);
const char *glue_define_row(Glue *glue, const DataTable *table);

/* One of a call's parameters. */
typedef struct {
    const char *declaration, *name;
    bool pointer;
} Parameter;

typedef ARRAY(Parameter) Parameters;
Parameters glue_parameters(Arena *arena, const Call *call);

#endif
