/* A still picture with four palettes for each row of tiles. CGRAM holds those of two rows: while
 * one row is drawn, an IRQ on each of its 8 lines sends 16 bytes of the next row's. */
#include <snes.h>

#include "res/sunset.inc"

#define TILES_AT 0x0000 /* VRAM words */
#define MAP_AT 0x3C00
#define CHANNEL 6  /* the one that stream.asm uses */
#define IRQ_DOT 20 /* early enough for the handler to be ready at H-blank */

extern void stream_palettes(void);

static void load_map(void)
{
#ifdef SUNSET_MAP_SIZE /* layout = "adaptive" brings its own map */
    dmaCopyVram(sunset_map, MAP_AT, SUNSET_MAP_SIZE);
#else
    /* Tiles in order; a palette for each 8, from banks 0-3 on even rows and 4-7 on odd ones. */
    u16 tile;
    REG_VMAIN = 0x80;
    REG_VMADDL = MAP_AT & 0xFF;
    REG_VMADDH = MAP_AT >> 8;
    for (tile = 0; tile < SUNSET_ROWS * 32; tile++) {
        u16 entry = tile | ((tile >> 3) & 7) << 10;
        REG_VMDATAL = (u8)entry;
        REG_VMDATAH = (u8)(entry >> 8);
    }
#endif
}

int main(void)
{
    consoleInit();
    dmaClearVRAM();
    dmaCopyVram(sunset_tiles, TILES_AT, SUNSET_TILES_SIZE);
    load_map();
    setMode(BG_MODE1, 0);
    bgSetGfxPtr(0, TILES_AT);
    bgSetMapPtr(0, MAP_AT, SC_32x32);
    bgSetScroll(0, 0, 0xFFFF); /* the screen starts at line 1 of the map */
    setMainScreen(LAYER_BG1);

    REG_DMAP(CHANNEL) = 0;
    REG_BBAD(CHANNEL) = 0x22; /* CGDATA */
    irqSet((void *)stream_palettes);
    irqSetHTimer(IRQ_DOT);
    irqSetVTimer(0); /* unused, but with any other value bsnes gives no IRQ on line 0 */
    irqEnable(IRQ_HTIMER);

    /* A whole frame sends the first row's palettes. */
    WaitForVBlank();
    WaitForVBlank();
    setScreenOn();
    for (;;)
        WaitForVBlank();
}
