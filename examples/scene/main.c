/* A balloon drifts over two backgrounds that scroll at different speeds. The D-pad steers it. */
#include <snes.h>

#include "res/dusk.inc"
#include "res/dusk_balloon_meta.inc"

#define PRIORITY 3 /* in front of every background */

/* Both frames have as many sprites, with their tile numbers in VRAM. */
static void draw_balloon(const t_metasprite *frame, s16 x, s16 y)
{
    u16 i;
    for (i = 0; i < DUSK_BALLOON_SPRITES; i++) {
        oamSet(i, x + frame[i].dx, y + frame[i].dy, frame[i].tile, DUSK_BALLOON_PALETTE, PRIORITY,
               frame[i].attr & (OBJ_FLIPX | OBJ_FLIPY));
        oamSetSize(i, DUSK_BALLOON_LARGE);
    }
}

int main(void)
{
    u16 time = 0;
    s16 x = DUSK_BALLOON_X;
    s16 y = DUSK_BALLOON_Y;

    consoleInit();
    oamClear();
    dusk_load();
    setScreenOn();

    while (1) {
        u16 pad = padHeld(0);
        u16 bob = time >> 3 & 15; /* 0 to 7 and back */
        if (bob > 7)
            bob = 15 - bob;
        if ((pad & KEY_LEFT) && x > 0)
            x--;
        if ((pad & KEY_RIGHT) && x < 256 - DUSK_BALLOON_WIDTH)
            x++;
        if ((pad & KEY_UP) && y > 0)
            y--;
        if ((pad & KEY_DOWN) && y < 216 - DUSK_BALLOON_HEIGHT)
            y++;

        if (time & 8)
            draw_balloon(dusk_balloon_metasprite1, x, y + bob);
        else
            draw_balloon(dusk_balloon_metasprite0, x, y + bob);
        bgSetScroll(DUSK_SHORE_LAYER - 1, time >> 1, DUSK_SHORE_SCROLL_Y);
        bgSetScroll(DUSK_MOUNTAINS_LAYER - 1, time >> 3, DUSK_MOUNTAINS_SCROLL_Y);
        WaitForVBlank();
        time++;
    }
}
