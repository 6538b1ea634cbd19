/* What a header says of packed blobs. */
#ifndef GLUE_PACKED_H
#define GLUE_PACKED_H

#include "glue/glue.h"

/* Each writes the calls that unpack the asset's blobs, and declares the buffer that they use. */
void packed_write_c(Glue *glue);
void packed_write_ca65(Glue *glue);

#endif
