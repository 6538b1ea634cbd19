/* A sky that holds still over a Mode 7 ground that recedes. The D-pad scrolls the ground. */
#include <snes.h>

#include "res/world.inc"

#define SPEED 2
#define PLANE_MASK 1023 /* the ground repeats */

int main(void)
{
    u16 x = WORLD_GROUND_SCROLL_X;
    u16 y = WORLD_GROUND_SCROLL_Y;

    consoleInit();
    world_load();
    setScreenOn();

    while (1) {
        u16 pad;
        WaitForVBlank();
        /* The pivot moves with the scroll, so the perspective keeps its shape. */
        mode7SetScroll(x, y);
        mode7SetCenter(x + WORLD_GROUND_PIVOT_X, y + WORLD_GROUND_PIVOT_Y);

        pad = padHeld(0);
        if (pad & KEY_LEFT)
            x -= SPEED;
        if (pad & KEY_RIGHT)
            x += SPEED;
        if (pad & KEY_UP)
            y -= SPEED;
        if (pad & KEY_DOWN)
            y += SPEED;
        x &= PLANE_MASK;
        y &= PLANE_MASK;
    }
}
