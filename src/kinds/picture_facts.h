/* What `inspect` can say of any picture. */
#ifndef KINDS_PICTURE_FACTS_H
#define KINDS_PICTURE_FACTS_H

#include "emit/facts.h"
#include "read/picture.h"

/* Its size, and how many colours its opaque pixels have, as saved and at 15 bits. */
void picture_describe(Arena *arena, const Picture *picture, Facts *facts);

#endif
