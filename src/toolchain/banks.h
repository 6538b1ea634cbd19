/* Giving each section a bank. */
#ifndef TOOLCHAIN_BANKS_H
#define TOOLCHAIN_BANKS_H

#include "toolchain/link.h"

/* The banks that assets may use. */
typedef struct {
    size_t count, size;
    const char *advice; /* ends the message if they are too few */
} Banks;

/* Sets the bank of every section and of the routines, the lowest banks first, and how many are
 * `used`. If they do not fit, the message names the largest assets. */
bool banks_place(Task *task, Link *link, Banks banks, size_t *routines_bank, size_t *used);

#endif
