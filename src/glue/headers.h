/* The source files that give a game an asset's symbols. */
#ifndef GLUE_HEADERS_H
#define GLUE_HEADERS_H

#include "glue/glue.h"

/* <stem>.inc, after its banner. */
void header_write_c(Glue *glue);

/* <stem>.i65. */
void header_write_ca65(Glue *glue);

#endif
