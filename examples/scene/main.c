/* A balloon drifts over two backgrounds that scroll at different speeds. The D-pad steers it. */
#include <snes.h>

#include "res/dusk.inc"
#include "res/dusk_balloon_meta.inc"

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

        /* The frames have their tile numbers and palette already. */
        if (time & 8)
            oamDrawMeta(0, x, y + bob, dusk_balloon_metasprite1, 0, 0, DUSK_BALLOON_LARGE);
        else
            oamDrawMeta(0, x, y + bob, dusk_balloon_metasprite0, 0, 0, DUSK_BALLOON_LARGE);
        bgSetScroll(DUSK_SHORE_LAYER - 1, time >> 1, DUSK_SHORE_SCROLL_Y);
        bgSetScroll(DUSK_MOUNTAINS_LAYER - 1, time >> 3, DUSK_MOUNTAINS_SCROLL_Y);
        WaitForVBlank();
        time++;
    }
}
