#include "snes/ppu.h"

void ppu_write(Ppu *ppu, unsigned address, uint8_t value)
{
    ppu->registers[address] = (uint16_t)(ppu->registers[address] >> 8 | value << 8);
    switch (address) {
    case PPU_VMADDL:
    case PPU_VMADDH:
        ppu->vram_word = (size_t)ppu_byte(ppu, PPU_VMADDH) << 8 | ppu_byte(ppu, PPU_VMADDL);
        break;
    case PPU_VMDATAL:
    case PPU_VMDATAH: {
        bool high = address == PPU_VMDATAH;
        ppu->vram[ppu->vram_word % VRAM_WORDS * 2 + high] = value;
        ppu->vram_word += high == ((ppu_byte(ppu, PPU_VMAIN) & VMAIN_STEP_AFTER_HIGH) != 0);
        break;
    }
    case PPU_CGADD:
        ppu->cgram_byte = (size_t)value * 2;
        break;
    case PPU_CGDATA:
        ppu->cgram[ppu->cgram_byte++ % sizeof ppu->cgram] = value;
        break;
    case PPU_OAMADDL:
        ppu->oam_byte = (size_t)value * 2;
        break;
    case PPU_OAMDATA:
        ppu->oam[ppu->oam_byte++ % OAM_SIZE] = value;
        break;
    case PPU_COLDATA:
        ppu->fixed_color = color_math_write(ppu->fixed_color, value);
        break;
    default:
        break;
    }
}

void ppu_transfer(Ppu *ppu, HdmaMode mode, unsigned address, Bytes bytes)
{
    for (size_t i = 0; i < bytes.size; i++)
        ppu_write(ppu, address + video_transfer_step(mode, i), bytes.data[i]);
}
