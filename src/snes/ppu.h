/* A model of the picture processor, as far as what we generate uses it: no sub screen, mosaic,
 * interlace or scroll by column. */
#ifndef SNES_PPU_H
#define SNES_PPU_H

#include "snes/color_math.h"
#include "snes/video.h"

/* Starts zeroed. */
typedef struct {
    uint8_t vram[2 * VRAM_WORDS];
    uint8_t cgram[2 * CGRAM_COLORS];
    uint8_t oam[OAM_SIZE];
    size_t vram_word, cgram_byte, oam_byte; /* where the next data goes */
    Color fixed_color;                      /* as COLDATA has set it */
    /* The last two bytes written to each, the later one high. */
    uint16_t registers[PPU_REGISTER_COUNT];
} Ppu;

/* Of a register that takes one byte. */
static inline uint8_t ppu_byte(const Ppu *ppu, unsigned address)
{
    return (uint8_t)(ppu->registers[address] >> 8);
}

void ppu_write(Ppu *ppu, unsigned address, uint8_t value);

/* What a DMA channel does with these bytes. */
void ppu_transfer(Ppu *ppu, HdmaMode mode, unsigned address, Bytes bytes);

/* Draws screen row `row`, from 0, as the registers are now. `width` is 256, or 512, at which the
 * pixels of modes that are not wide are doubled. */
void ppu_draw_row(const Ppu *ppu, unsigned row, unsigned width, Rgba *pixels);

#endif
