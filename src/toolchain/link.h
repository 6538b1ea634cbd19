/* All the assets' units as one, from the log. */
#ifndef TOOLCHAIN_LINK_H
#define TOOLCHAIN_LINK_H

#include "glue/unit.h"
#include "state/log.h"

typedef struct {
    Unit unit; /* with equal sections as twins of the first, in the order of the assets' paths */
    size_t routines_size; /* at most */
} Link;

/* Refuses two assets that define one name, even if its case differs. */
bool link_read(Task *task, const Log *log, Link *link);

#endif
