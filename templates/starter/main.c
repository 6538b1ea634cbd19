/* The game in C, for the OpenSNES SDK. The D-pad moves the hero. */
#include <snes.h>

#include "res/screen.inc" /* made from res/screen.toml */
#include "res/screen_hero_meta.inc"

int main(void)
{
    s16 x = SCREEN_HERO_X;
    s16 y = SCREEN_HERO_Y;

    consoleInit();
    oamClear();
    screen_load();
    setScreenOn();

    while (1) {
        u16 pad = padHeld(0);
        if ((pad & KEY_LEFT) && x > 0)
            x--;
        if ((pad & KEY_RIGHT) && x < 256 - SCREEN_HERO_WIDTH)
            x++;
        if ((pad & KEY_UP) && y > 0)
            y--;
        if ((pad & KEY_DOWN) && y < 224 - SCREEN_HERO_HEIGHT)
            y++;
        /* The SDK counts the top line as 1. */
        oamDrawMeta(0, x, y + 1, screen_hero_metasprite0, 0, 0, SCREEN_HERO_LARGE);
        WaitForVBlank();
    }
}
