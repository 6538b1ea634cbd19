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
    /* For a game that has its own configuration, and then no cartridge or code banks: */
    Texts segments;      /* each has the room of one bank for us */
    size_t segment_size; /* that room */
    Texts renames;       /* of the routines' RAM segments: "BSS7E=HIGH" */
} RomLayout;

/* Places all that the log says is linked, given the code banks or the segments. */
bool ld65_lay_out(Task *task, RomLayout *layout);

/* A ca65 source with every asset's bytes and labels. For a game with its own link it has the
 * routines too; others assemble STATE_ROUTINES. */
void ld65_write_assets(Buffer *out, const RomLayout *layout);

/* The linker configuration. */
void ld65_write_config(Buffer *out, const RomLayout *layout);

#endif
