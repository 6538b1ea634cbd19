/* Files in memory, on their way to the disk. */
#ifndef PRODUCT_OUTPUT_H
#define PRODUCT_OUTPUT_H

#include "base/buffer.h"

typedef struct {
    const char *path;
    const char *kind; /* its name among the outputs of --json */
    Bytes content;
} Output;

typedef ARRAY(Output) Outputs;

#endif
