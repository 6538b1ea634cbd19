/* A kart on an island. It drives itself until a button is pressed; then B is the throttle. */
#include <snes.h>

#include "res/race.inc"

#ifdef __TINYC__ /* PVSnesLib */
#define padHeld padsCurrent
#endif

#define BEHIND 72   /* from the eye to the kart */
#define FINE 5      /* bits of a place after the point */
#define REACHED 90  /* the scale of a waypoint that is near enough */

enum { STRAIGHT, LEFT, RIGHT }; /* frames of kart.png */

static s16 x, y, speed_x, speed_y;
static u16 angle, waypoint, prop_count;
static s16 prop_x[RACE_TRACK_OBJECT_COUNT];
static s16 prop_y[RACE_TRACK_OBJECT_COUNT];

static void read_course(void)
{
    u16 i = scene_find_object(CLASS_START, 0);
    x = scene_object(i, OBJECT_X) << FINE;
    y = scene_object(i, OBJECT_Y) << FINE;
    speed_x = speed_y = angle = prop_count = 0;
    waypoint = scene_find_object(CLASS_WAYPOINT, 0);
    for (i = 0; i < RACE_TRACK_OBJECT_COUNT; i++) {
        if ((u16)scene_object(i, OBJECT_CLASS) != CLASS_PROP)
            continue;
        scene_pose(RACE_PROPS_ACTOR + prop_count, scene_object(i, PROPERTY_LOOK));
        prop_x[prop_count] = scene_object(i, OBJECT_X);
        prop_y[prop_count] = scene_object(i, OBJECT_Y);
        prop_count++;
    }
}

/* The buttons that keep the next waypoint in the middle of the screen. */
static u16 autopilot(u16 before)
{
    scene_project(scene_object(waypoint, OBJECT_X), scene_object(waypoint, OBJECT_Y));
    if (!scene_scale)
        return before;
    if (scene_scale > REACHED) {
        waypoint = scene_find_object(CLASS_WAYPOINT, waypoint + 1);
        if (waypoint == RACE_TRACK_OBJECT_COUNT)
            waypoint = scene_find_object(CLASS_WAYPOINT, 0);
    }
    if (scene_screen_x < 124)
        return KEY_B | KEY_LEFT;
    if (scene_screen_x > 132)
        return KEY_B | KEY_RIGHT;
    return KEY_B;
}

static void drive(u16 pad)
{
    u16 pose = STRAIGHT;
    s16 to_x, to_y;
    if (pad & KEY_LEFT) {
        pose = LEFT;
        angle++;
    } else if (pad & KEY_RIGHT) {
        pose = RIGHT;
        angle--;
    }
    scene_pose(RACE_KART_ACTOR, pose);

    if (pad & KEY_B) {
        speed_x -= scene_sine + scene_sine + scene_sine;
        speed_y -= scene_cosine + scene_cosine + scene_cosine;
    }
    to_x = x + (speed_x >> 7);
    to_y = y + (speed_y >> 7);
    if (scene_cell(to_x >> FINE, to_y >> FINE) & RACE_TRACK_FLAG_WATER) {
        speed_x = speed_y = 0;
        return;
    }
    x = to_x;
    y = to_y;
    /* The road takes an eighth of the speed, and grass a quarter. */
    if (scene_cell(x >> FINE, y >> FINE) & RACE_TRACK_FLAG_ROAD) {
        speed_x -= speed_x >> 3;
        speed_y -= speed_y >> 3;
    } else {
        speed_x -= speed_x >> 2;
        speed_y -= speed_y >> 2;
    }
}

int main(void)
{
    u16 driven = 0, pad = 0, i;
    s16 kart_x, kart_y;

#ifndef __TINYC__
    consoleInit();
#endif
    race_load();
    read_course();
    scene_follow(x >> FINE, y >> FINE, angle, BEHIND);
    kart_x = scene_project(x >> FINE, y >> FINE);
    kart_y = scene_screen_y;
    setScreenOn();

    while (1) {
        driven |= padHeld(0);
        pad = driven ? padHeld(0) : autopilot(pad);
        drive(pad);
        scene_follow(x >> FINE, y >> FINE, angle, BEHIND);
        scene_draw(RACE_KART_ACTOR, kart_x, kart_y, 0);
        for (i = 0; i < prop_count; i++)
            scene_stand(RACE_PROPS_ACTOR + i, prop_x[i], prop_y[i], 0);
        WaitForVBlank();
        scene_vblank();
    }
}
