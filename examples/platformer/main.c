/* The game in C, for OpenSNES or PVSnesLib. The D-pad runs, and B jumps. */
#include <snes.h>

#include "res/cave.inc"
#include "res/common.inc"
#include "res/intro.inc"
#include "res/meadow.inc"
#include "res/sfx.inc"

/* PVSnesLib. Its compiler gets `a || !b` wrong, so this file has `b == 0`. */
#ifdef __TINYC__
#define padHeld padsCurrent
#define setScreenOn() setBrightness(15) /* its own waits for another VBlank */
#endif

#define LEVELS 2
#define TITLE_FRAMES 120
#define MOST_THINGS (COMMON_SLIME_COUNT + COMMON_COIN_COUNT + 1)
#define HERO COMMON_HERO_ACTOR
#define SOLID MEADOW_MAP_FLAG_SOLID /* the same in both levels */
#define WATER MEADOW_MAP_FLAG_WATER

/* Speeds up and down are in 16ths of a pixel a frame. */
#define GRAVITY 4
#define JUMP (-88)
#define BOUNCE (-56)
#define FASTEST_FALL 96
#define REACH 5 /* from the hero's middle to a wall */
#define HEIGHT 24
#define SAFE_FRAMES 90

u16 level, ticks, score;
s16 hero_x, hero_y, fall, facing, safe; /* the place is that of the feet */
s16 bottom;                             /* a hero below this has fallen out of the level */

/* Slimes, coins and the flag. A class of 0 is gone. */
u16 things, thing_class[MOST_THINGS], thing_actor[MOST_THINGS];
s16 thing_x[MOST_THINGS], thing_y[MOST_THINGS], thing_step[MOST_THINGS];

static void next_frame(void)
{
    WaitForVBlank();
    scene_vblank();
    setScreenOn();
    ticks++;
}

static void add_points(s16 points)
{
    if (points > 0 || score >= (u16)-points)
        score += points;
    scene_print_number(9, 1, score, 5);
}

static void show_title(void)
{
    intro_load();
    ticks = 0;
    do
        next_frame();
    while (ticks < TITLE_FRAMES && padHeld(0) == 0);
}

static void place_things(void)
{
    u16 i, count = scene_object_count(), slime = COMMON_SLIME_ACTOR, coin = COMMON_COIN_ACTOR;
    things = 0;
    for (i = 0; i < count; i++) {
        u16 class = scene_object(i, OBJECT_CLASS), actor;
        if (class == CLASS_START) {
            hero_x = scene_object(i, OBJECT_X);
            hero_y = scene_object(i, OBJECT_Y);
            continue;
        }
        if (class == CLASS_COIN)
            actor = coin++;
        else if (class == CLASS_SLIME)
            actor = slime++;
        else if (class == CLASS_FLAG)
            actor = COMMON_FLAG_ACTOR;
        else
            continue;
        if (scene_object(i, PROPERTY_RED))
            scene_variant(actor, COMMON_SLIME_VARIANT_RED);
        thing_class[things] = class;
        thing_actor[things] = actor;
        thing_x[things] = scene_object(i, OBJECT_X);
        thing_y[things] = scene_object(i, OBJECT_Y);
        thing_step[things++] = -1;
    }
}

static void start_level(void)
{
    if (level == 0)
        meadow_load();
    if (level == 1)
        cave_load();
    place_things();
    bottom = scene_level_height() + HEIGHT;
    fall = facing = safe = 0;
    scene_jump(hero_x - 128, hero_y - 144);
    scene_print(3, 1, COMMON_WORDS_STRING_SCORE);
    scene_print(24, 1, COMMON_WORDS_STRING_MEADOW + level);
    add_points(0);
}

static void run(s16 step)
{
    s16 ahead = hero_x + step + REACH;
    facing = 0;
    if (step < 0) {
        ahead = hero_x + step - REACH;
        facing = 1;
    }
    if (ahead < 0 || ahead >= (s16)scene_level_width() ||
        ((scene_cell(ahead, hero_y - 1) | scene_cell(ahead, hero_y - HEIGHT / 2)) & SOLID))
        return;
    if (!(scene_cell(hero_x, hero_y - 1) & WATER) || (ticks & 1))
        hero_x += step;
}

static u16 is_floor(s16 y)
{
    return (scene_cell(hero_x - REACH, y) | scene_cell(hero_x + REACH, y)) & SOLID;
}

static void move_hero(u16 pad)
{
    u16 clip = COMMON_HERO_CLIP_IDLE;
    if (pad & (KEY_LEFT | KEY_RIGHT)) {
        run(pad & KEY_LEFT ? -2 : 2);
        clip = COMMON_HERO_CLIP_RUN;
    }
    if (fall < FASTEST_FALL)
        fall += GRAVITY;
    hero_y += fall >> 4;
    if (fall < 0) {
        clip = COMMON_HERO_CLIP_JUMP;
        if (is_floor(hero_y - HEIGHT))
            fall = 0;
    } else if (!is_floor(hero_y)) {
        clip = COMMON_HERO_CLIP_FALL;
    } else {
        hero_y &= ~15;
        fall = 0;
        if (pad & KEY_B) {
            fall = JUMP;
            sfx_play(SFX_JUMP);
        }
    }
    scene_play(HERO, clip);
}

/* A slime turns at a wall or an edge. */
static void crawl(u16 i)
{
    s16 ahead = thing_x[i] + (thing_step[i] << 3);
    if ((scene_cell(ahead, thing_y[i] - 1) & SOLID) || (scene_cell(ahead, thing_y[i]) & SOLID) == 0)
        thing_step[i] = -thing_step[i];
    thing_x[i] += thing_step[i];
}

static void touch(u16 i)
{
    if (thing_class[i] == CLASS_COIN) {
        thing_class[i] = 0;
        sfx_play(SFX_COIN);
        add_points(10);
    } else if (fall > GRAVITY) {
        thing_class[i] = 0;
        fall = BOUNCE;
        sfx_play(SFX_STOMP);
        add_points(100);
    } else if (!safe) {
        safe = SAFE_FRAMES;
        sfx_play(SFX_HURT);
        add_points(-50);
    }
}

/* Moves and draws those that are in view. Gives 1 once the hero has reached the flag. */
static u16 update_things(void)
{
    u16 i, done = 0;
    for (i = 0; i < things; i++) {
        s16 x = thing_x[i] - scene_view_x;
        u16 class = thing_class[i];
        if ((u16)(x + 16) >= 256 + 32 || class == 0)
            continue;
        scene_draw(thing_actor[i], x, thing_y[i] - scene_view_y,
                   class == CLASS_SLIME && thing_step[i] < 0);
        if (class == CLASS_SLIME && (ticks & 1))
            crawl(i);
        if (class == CLASS_FLAG)
            done = hero_x >= thing_x[i];
        else if ((u16)(hero_x - thing_x[i] + 12) < 24 &&
                 (u16)(hero_y - thing_y[i] + 12) < 12 + HEIGHT)
            touch(i);
    }
    return done;
}

static void play_level(void)
{
    u16 done = 0;
    start_level();
    while (!done) {
        move_hero(padHeld(0));
        scene_scroll(hero_x - 128, hero_y - 144);
        if (safe)
            safe--;
        if (!(safe & 4))
            scene_draw(HERO, hero_x - scene_view_x, hero_y - scene_view_y, facing);
        done = update_things();
        next_frame();
        if (hero_y > bottom) {
            sfx_play(SFX_HURT);
            start_level();
        }
    }
    sfx_play(SFX_GOAL);
}

int main(void)
{
#ifndef __TINYC__
    consoleInit();
#endif
    sfx_load();
    while (1) {
        show_title();
        score = 0;
        for (level = 0; level < LEVELS; level++)
            play_level();
    }
}
