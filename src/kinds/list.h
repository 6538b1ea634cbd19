#ifndef KINDS_LIST_H
#define KINDS_LIST_H

#include "product/kind.h"

/* Every kind, then NULL. Where several could take a file, the first does. */
extern const Kind *const KINDS[];

#endif
