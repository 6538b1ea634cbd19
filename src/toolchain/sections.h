/* What the gathered fragments put in the ROM. They are read back from the disk, so that those
 * that the SDK's tools wrote count as ours do. */
#ifndef TOOLCHAIN_SECTIONS_H
#define TOOLCHAIN_SECTIONS_H

#include "base/task.h"

/* A label, or a run of a file's bytes. */
typedef struct {
    const char *label; /* or NULL */
    const char *path;
    size_t skip, size;
} Piece;

/* Stays whole, in one bank. */
typedef struct {
    const char *fragment; /* the _data.as that has it */
    ARRAY(Piece) pieces;
    size_t size;
    bool wla_only; /* has lines besides labels and .incbin, whose bytes `size` leaves out */
    size_t bank;   /* once placed: from 0, among the banks offered */
} Section;

typedef ARRAY(Section) Sections;

/* The sections of each fragment that the file `gathered` includes, in order. */
bool sections_read(Task *task, const char *gathered, Sections *sections);

#endif
