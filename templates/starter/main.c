/* The game in C, for OpenSNES or PVSnesLib. The D-pad moves the hero. */
#include <snes.h>

#include "res/screen.inc" /* made from res/screen.toml */

#ifdef __TINYC__ /* PVSnesLib */
#define padHeld padsCurrent
#endif

#define ARROWS (KEY_LEFT | KEY_RIGHT | KEY_UP | KEY_DOWN)

int main(void)
{
    s16 x = SCREEN_HERO_X; /* of the middle of the hero's bottom edge */
    s16 y = SCREEN_HERO_Y;
    u16 flip = 0;

    consoleInit();
    screen_load();
    setScreenOn();

    while (1) {
        u16 pad = padHeld(0);
        if ((pad & KEY_LEFT) && x > SCREEN_HERO_WIDTH / 2) {
            x--;
            flip = 1;
        }
        if ((pad & KEY_RIGHT) && x < 256 - SCREEN_HERO_WIDTH / 2) {
            x++;
            flip = 0;
        }
        if ((pad & KEY_UP) && y > SCREEN_HERO_HEIGHT)
            y--;
        if ((pad & KEY_DOWN) && y < 224)
            y++;

        /* The clips are the tags of res/hero.aseprite. */
        scene_play(SCREEN_HERO_ACTOR, (pad & ARROWS) ? SCREEN_HERO_CLIP_FLY : SCREEN_HERO_CLIP_IDLE);
        scene_draw(SCREEN_HERO_ACTOR, x, y, flip);
        WaitForVBlank();
        scene_vblank();
    }
}
