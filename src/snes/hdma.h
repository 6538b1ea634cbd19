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

/* For BBADx: the low byte of $21xx. */
enum {
    HDMA_TO_BGMODE = 0x05,
    HDMA_TO_BG1HOFS = 0x0D, /* then BG1VOFS, BG2HOFS and so on */
    HDMA_TO_M7A = 0x1B,
    HDMA_TO_M7B = 0x1C,
    HDMA_TO_M7C = 0x1D,
    HDMA_TO_M7D = 0x1E,
    HDMA_TO_CGADD = 0x21,
    HDMA_TO_WH0 = 0x26,
    HDMA_TO_TM = 0x2C,
    HDMA_TO_COLDATA = 0x32
};

/* The bytes that a mode sends on one line. */
size_t hdma_line_size(HdmaMode mode);

/* The shortest terminated table after which the registers hold values[line * size ...] on each
 * of `lines` lines, where `size` is hdma_line_size(mode). A line that repeats the one above may not
 * be written, and the last value stays to the bottom of the screen. */
Bytes hdma_table(Arena *arena, HdmaMode mode, const uint8_t *values, size_t lines);

#endif
