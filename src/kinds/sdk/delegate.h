/* Kinds that one of the SDK's tools converts. */
#ifndef KINDS_SDK_DELEGATE_H
#define KINDS_SDK_DELEGATE_H

#include "product/kind.h"

/* The program in $OPENSNES/bin, whether or not it is there; NULL if OPENSNES is not set. */
const char *delegate_program(Arena *arena, const Kind *kind);

/* Runs it on copies of the inputs in a scratch folder. Each file that it wrote is a blob, linked if
 * its fragment says so. Writes nothing outside the scratch folder. */
bool delegate_convert(Task *task, const Asset *asset, Product *product);

#endif
