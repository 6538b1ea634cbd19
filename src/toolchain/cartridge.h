/* A cartridge: where its banks are, and the header that describes it. */
#ifndef TOOLCHAIN_CARTRIDGE_H
#define TOOLCHAIN_CARTRIDGE_H

#include "base/buffer.h"

enum {
    CARTRIDGE_LARGEST = 4 * 1024 * 1024,
    CARTRIDGE_SRAM_SIZE = 8192,
    CARTRIDGE_TITLE_LENGTH = 21,
    /* In bank 0, as the processor sees it on either kind of board. */
    CARTRIDGE_CODE_AT = 0x8000,
    CARTRIDGE_HEADER_AT = 0xFFB0,
    CARTRIDGE_VECTORS_AT = 0xFFE0
};

typedef enum { REGION_NTSC, REGION_PAL, REGION_JAPAN } CartridgeRegion;

typedef struct {
    bool hirom, fast, sram;
    CartridgeRegion region;
} Cartridge;

size_t cartridge_bank_size(Cartridge cartridge);

/* Of a bank's first byte, in the mirror that holds all 4 MB and that FastROM speeds up. */
uint32_t cartridge_bank_address(Cartridge cartridge, size_t bank);
uint32_t cartridge_sram_address(Cartridge cartridge);

/* `linked`, which has at least bank 0, padded to a power of two and given its header and checksum.
 * `title` is cut or padded to length. */
Bytes cartridge_finish(Arena *arena, Cartridge cartridge, const char *title, Bytes linked);

/* As the header holds it: cut to length, with ? for each character outside ASCII. */
const char *cartridge_title(Arena *arena, const char *name);

/* A copy of a finished ROM with another title, and the checksum that goes with it. */
Bytes cartridge_retitle(Arena *arena, Cartridge cartridge, const char *title, Bytes original);

#endif
