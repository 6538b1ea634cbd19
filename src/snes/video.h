/* The picture processor's registers, and what each video mode offers. */
#ifndef SNES_VIDEO_H
#define SNES_VIDEO_H

#include "snes/hdma.h"

enum { SCREEN_WIDTH = 256, SCREEN_HEIGHT = HDMA_LINES, VRAM_WORDS = 32768 };
enum { MODE7 = 7, LAYER_COUNT = 4, SPRITE_LAYER = 4 /* its bit in TM, after the backgrounds' */ };

enum { BG3 = 2 }; /* layers are counted from 0 */

enum { PPU_PAGE = 0x2100 };

/* The low byte of $21xx, which is also how BBADx names a register. */
typedef enum {
    PPU_OBSEL = 0x01,
    PPU_OAMADDL = 0x02,
    PPU_OAMDATA = 0x04,
    PPU_BGMODE = 0x05,
    PPU_MOSAIC = 0x06,
    PPU_BG1SC = 0x07, /* then the other layers' */
    PPU_BG12NBA = 0x0B,
    PPU_BG34NBA = 0x0C,
    PPU_BG1HOFS = 0x0D,
    PPU_BG1VOFS = 0x0E,
    PPU_BG4VOFS = 0x14,
    PPU_VMAIN = 0x15,
    PPU_VMADDL = 0x16,
    PPU_VMADDH = 0x17,
    PPU_VMDATAL = 0x18,
    PPU_VMDATAH = 0x19,
    PPU_M7SEL = 0x1A,
    PPU_M7A = 0x1B,
    PPU_M7B = 0x1C,
    PPU_M7C = 0x1D,
    PPU_M7D = 0x1E,
    PPU_M7X = 0x1F,
    PPU_M7Y = 0x20,
    PPU_CGADD = 0x21,
    PPU_CGDATA = 0x22,
    PPU_W12SEL = 0x23, /* then W34SEL and WOBJSEL */
    PPU_WH0 = 0x26,
    PPU_WBGLOG = 0x2A, /* then WOBJLOG */
    PPU_TM = 0x2C,
    PPU_TS = 0x2D,
    PPU_TMW = 0x2E,
    PPU_TSW = 0x2F,
    PPU_CGWSEL = 0x30,
    PPU_CGADSUB = 0x31,
    PPU_COLDATA = 0x32,
    PPU_SETINI = 0x33,
    PPU_REGISTER_COUNT = 0x34
} PpuRegister;

enum { BGMODE_MODE_MASK = 0x07, BGMODE_BG3_IN_FRONT = 0x08, BGMODE_LARGE_CELLS = 0x10 /* BG1's */ };
enum { VMAIN_STEP_AFTER_HIGH = 0x80 };

/* What one step of BGnSC, BG12NBA and OBSEL is worth, in words. */
enum { MAP_BASE_STEP = 0x400, TILE_BASE_STEP = 0x1000, SPRITE_BASE_STEP = 0x2000 };

enum { SPRITE_COUNT = 128, SPRITE_TILES = 512, SPRITE_BPP = 4, SPRITE_FIRST_COLOR = 128 };
enum { OAM_ENTRY_SIZE = 4, OAM_HIGH_TABLE = 512, OAM_SIZE = 544 };
enum { OAM_BANK_SHIFT = 1, OAM_PRIORITY_SHIFT = 4, OAM_FLIP_X = 0x40, OAM_FLIP_Y = 0x80 };
enum { SPRITE_SIZE_PAIRS = 6, OBSEL_SIZE_SHIFT = 5 };

/* W12SEL and the next two have these bits for each window of each layer. */
enum { WINDOW_COUNT = 2, WINDOW_INVERTED = 1, WINDOW_ENABLED = 2 };

/* The first line shown is line 1, so this scroll puts a map's top row on it. */
enum { SCROLL_TO_TOP = -1 };

/* Bits a pixel of `layer` (from 0) in a mode; 0 if the mode has no such layer. */
unsigned video_depth(unsigned mode, unsigned layer);

/* 512 pixels a line, from cells 16 wide. */
static inline bool video_is_wide(unsigned mode)
{
    return mode == 5 || mode == 6;
}

/* BG3's map holds a scroll for each column of the others. */
static inline bool video_has_column_scroll(unsigned mode)
{
    return mode == 2 || mode == 4 || mode == 6;
}

/* Where a layer's palette bank 0 starts. */
static inline unsigned video_first_color(unsigned mode, unsigned layer)
{
    return mode == 0 ? layer * 32 : 0;
}

/* The higher rank covers the lower, and the backdrop's is 0. `layer` may be SPRITE_LAYER. */
unsigned video_rank(uint8_t bgmode, unsigned layer, unsigned priority);

/* In pixels, for one of OBSEL's pairs of square sizes. */
unsigned video_sprite_side(unsigned pair, bool large);

/* How far past its first register a channel in this mode sends byte `index`. */
unsigned video_transfer_step(HdmaMode mode, size_t index);

enum { TABLE_VALUES_SIZE = 4 * SCREEN_HEIGHT };

/* Undoes hdma_table: hdma_line_size(mode) bytes for each row of the screen. */
void video_table_values(Bytes table, HdmaMode mode, uint8_t *values);

/* A window has two registers, its left edge and its right. */
static inline unsigned video_windows_sent(HdmaMode mode)
{
    return (unsigned)hdma_line_size(mode) / 2;
}

static inline bool video_is_scroll(unsigned address)
{
    return address >= PPU_BG1HOFS && address <= PPU_BG4VOFS;
}

static inline uint16_t video_word(const uint8_t *bytes)
{
    return (uint16_t)(bytes[0] | bytes[1] << 8);
}

/* All of Mode 7's 128x128 cells, from a map of `width` x `height` that is repeated to fill them.
 * `offset` is taken off each tile number. */
Bytes video_mode7_plane(Arena *arena, Bytes map, size_t width, size_t height, unsigned offset);

const char *video_register_name(unsigned address);

#endif
