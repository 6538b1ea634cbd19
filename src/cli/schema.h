/* The JSON Schema (draft 7) of settings files, with which editors complete and check them. */
#ifndef CLI_SCHEMA_H
#define CLI_SCHEMA_H

#include "base/buffer.h"

void schema_write(Buffer *out);

#endif
