/* A flight over a Mode 7 plane. The D-pad moves, and L and R turn. */
#include <snes.h>

#include "res/ground.inc"
#include "res/perspective.inc"

#define START_X 650u
#define START_Y 660u
#define FRACTION 6   /* bits of a position below the pixel, so a word spans the plane */
#define TURN_DELAY 3 /* frames for each step of a turn */

/* The word of a table for the line where the scale is 1: the plain sine or cosine, times 256. */
#define UNIT_AT (3 * PERSPECTIVE_ZOOM - 2)
#if PERSPECTIVE_ZOOM > PERSPECTIVE_LINES
#error "this example needs zoom <= lines"
#endif

static u16 camera_x, camera_y, angle, turn_wait;
static u16 sine, cosine; /* of one frame's travel */

/* Halved, with its sign: two pixels a frame. */
static u16 read_step(const u8 *table)
{
    u16 word = table[UNIT_AT] | (u16)table[UNIT_AT + 1] << 8;
    return word >> 1 | (word & 0x8000);
}

static void show(void)
{
    const u8 *cos_table = perspective_cos_table(angle);
    const u8 *sin_table = perspective_sin_table(angle);
    s16 x = camera_x >> FRACTION;
    s16 y = camera_y >> FRACTION;

    /* The plane turns about the point at the middle of its last line. */
    mode7SetCenter(x, y);
    mode7SetScroll(x - 128, y - PERSPECTIVE_LINES);
    hdmaSetup(2, HDMA_MODE_1REG_2X, HDMA_DEST_M7A, cos_table);
    hdmaSetup(3, HDMA_MODE_1REG_2X, HDMA_DEST_M7B, sin_table);
    hdmaSetup(4, HDMA_MODE_1REG_2X, HDMA_DEST_M7C, perspective_nsin_table(angle));
    hdmaSetup(5, HDMA_MODE_1REG_2X, HDMA_DEST_M7D, cos_table);
    sine = read_step(sin_table);
    cosine = read_step(cos_table);
}

static void move(u16 keys)
{
    if (keys & KEY_UP) {
        camera_x -= sine;
        camera_y -= cosine;
    }
    if (keys & KEY_DOWN) {
        camera_x += sine;
        camera_y += cosine;
    }
    if (keys & KEY_LEFT) {
        camera_x -= cosine;
        camera_y += sine;
    }
    if (keys & KEY_RIGHT) {
        camera_x += cosine;
        camera_y -= sine;
    }
}

static void turn(u16 keys)
{
    if (turn_wait > 0) {
        turn_wait--;
    } else if (keys & (KEY_L | KEY_R)) {
        turn_wait = TURN_DELAY - 1;
        angle += keys & KEY_L ? 1 : PERSPECTIVE_ANGLES - 1;
        if (angle >= PERSPECTIVE_ANGLES)
            angle -= PERSPECTIVE_ANGLES;
    }
}

int main(void)
{
    consoleInit();
    dmaClearVRAM();
    dmaCopyVramMode7(ground_map, ground_map_end - ground_map, ground_tiles,
                     ground_tiles_end - ground_tiles);
    dmaCopyCGram(ground_pal, 0, ground_pal_end - ground_pal);
    setMode(BG_MODE7, 0);
    mode7Init();
    setMainScreen(LAYER_BG1);
    camera_x = START_X << FRACTION;
    camera_y = START_Y << FRACTION;

    for (;;) {
        WaitForVBlank();
        show();
        REG_HDMAEN = 0x3C; /* channels 2 to 5; hdmaEnable differs between versions of the SDK */
        setScreenOn();
        move(padHeld(0));
        turn(padHeld(0));
    }
}
