/* HDMA tables: what a channel writes to its registers on each line of the screen. */
#ifndef SNES_HDMA_H
#define SNES_HDMA_H

#include "base/buffer.h"

enum { HDMA_LINES = 224, HDMA_CHANNELS = 8 };

/* For DMAPx: which registers the bytes of one line go to, from the one in BBADx on. */
typedef enum {
    HDMA_ONE_REGISTER = 0,        /* 0 */
    HDMA_TWO_REGISTERS = 1,       /* 0, 1 */
    HDMA_ONE_REGISTER_TWICE = 2,  /* 0, 0 */
    HDMA_TWO_REGISTERS_TWICE = 3, /* 0, 0, 1, 1 */
    HDMA_FOUR_REGISTERS = 4       /* 0, 1, 2, 3 */
} HdmaMode;

/* In an entry's first byte: it has a value for each of its lines, and not one for them all. */
enum { HDMA_EVERY_LINE = 0x80 };

/* The bytes that a mode sends on one line. */
size_t hdma_line_size(HdmaMode mode);

/* The shortest terminated table after which the registers hold values[line * size ...] on each
 * of `lines` lines, where `size` is hdma_line_size(mode). A line that repeats the one above may not
 * be written, and the last value stays to the bottom of the screen. */
Bytes hdma_table(Arena *arena, HdmaMode mode, const uint8_t *values, size_t lines);

#endif
