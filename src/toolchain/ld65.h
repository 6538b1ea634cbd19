/* What ca65 and ld65 need to put a game and its assets in a ROM. ld65 neither chooses banks nor
 * takes more than 256 segments, so we choose, and make one segment of each bank. */
#ifndef TOOLCHAIN_LD65_H
#define TOOLCHAIN_LD65_H

#include "toolchain/cartridge.h"
#include "toolchain/link.h"

typedef struct {
    Cartridge cartridge;
    size_t code_banks;  /* the game's own, from bank 0 */
    size_t asset_banks; /* those after them */
    Link link;
    size_t routines_bank; /* among the assets' */
} RomLayout;

/* Places all that the log says is linked, given the cartridge and the code banks. */
bool ld65_lay_out(Task *task, RomLayout *layout);

/* A ca65 source with every asset's bytes and labels. */
void ld65_write_assets(Buffer *out, const RomLayout *layout);

/* The linker configuration. */
void ld65_write_config(Buffer *out, const RomLayout *layout);

#endif
