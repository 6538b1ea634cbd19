/* The game in C, for OpenSNES or PVSnesLib. The D-pad moves the hero. */
#include <snes.h>

#include "res/screen.inc" /* made from res/screen.toml */

#define PRIORITY 3 /* in front of every background */

#ifdef __TINYC__ /* PVSnesLib */
#define padHeld padsCurrent

static void draw_hero(s16 x, s16 y)
{
    oamSet(0, x, y, PRIORITY, 0, 0, SCREEN_HERO_FIRST_TILE, SCREEN_HERO_PALETTE);
    oamSetEx(0, SCREEN_HERO_LARGE, OBJ_SHOW);
}
#else
static void draw_hero(s16 x, s16 y)
{
    /* OpenSNES counts the top line as 1. */
    oamSet(0, x, y + 1, SCREEN_HERO_FIRST_TILE, SCREEN_HERO_PALETTE, PRIORITY, 0);
    oamSetSize(0, SCREEN_HERO_LARGE);
}
#endif

int main(void)
{
    s16 x = SCREEN_HERO_X;
    s16 y = SCREEN_HERO_Y;

    consoleInit();
#ifndef __TINYC__
    oamClear();
#endif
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
        draw_hero(x, y);
        WaitForVBlank();
    }
}
