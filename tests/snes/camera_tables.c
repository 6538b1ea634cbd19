#include "support/unit.h"

#include "snes/fog.h"
#include "snes/mode7.h"
#include "support/hdma_player.h"

#include <math.h>

static double term(const uint8_t *lines, size_t row, size_t which, bool flipped)
{
    return (int16_t)video_word(lines + 4 * row + 2 * which) * (flipped ? -1.0 : 1.0) / MODE7_ONE;
}

static void check_bottom_line(Arena *arena, const Camera *camera, unsigned angle)
{
    CameraView view = camera_view(camera, angle);
    double turn = 2 * M_PI * angle / camera->angles, across = camera->height / 127.5;
    double ahead = across * 128 / tan(camera->fov * M_PI / 360) / 32;
    double wanted[2][2] = {{across * cos(turn), ahead * sin(turn)},
                           {-across * sin(turn), ahead * cos(turn)}};
    for (size_t i = 0; i < 2; i++) {
        uint8_t lines[4 * PLAYED_LINES];
        assert_in_range(view.tables[i], 0, camera_table_count(camera) - 1);
        hdma_play(camera_table(arena, camera, view.tables[i]).data, 4, lines);
        assert_true(fabs(term(lines, 223, 0, view.flips & M7SEL_FLIP_X) - wanted[i][0]) < 0.002);
        assert_true(fabs(term(lines, 223, 1, view.flips & M7SEL_FLIP_Y) - wanted[i][1]) < 0.006);
    }
}

static void half_a_turn_of_tables_serves_every_angle(void **state)
{
    (void)state;
    static const unsigned ANGLES[] = {4, 8, 12, 20, 60, 256, 360};
    for (size_t i = 0; i < COUNT_OF(ANGLES); i++) {
        Arena arena = {0};
        Camera camera = {96, 32, 60, ANGLES[i], 0, 0};
        for (unsigned angle = 0; angle < camera.angles; angle++)
            check_bottom_line(&arena, &camera, angle);
        arena_free(&arena);
    }
}

/* The hardware's colour math on a grey ground, on each row. */
static void play_fog(const Fog *fog, const Camera *camera, int ground, int shown[PLAYED_LINES][3])
{
    Arena arena = {0};
    bool hidden[SCREEN_HEIGHT];
    uint8_t lines[PLAYED_LINES][4];
    hdma_play(fog_table(&arena, camera, fog, hidden).data, 4, lines[0]);
    for (unsigned channel = 0; channel < 3; channel++) {
        int fixed = 17;
        for (size_t row = 0; row < PLAYED_LINES; row++) {
            for (size_t i = 2; i < 4; i++)
                fixed = lines[row][i] >> (5 + channel) & 1 ? lines[row][i] & 31 : fixed;
            int level = hidden[row] ? fog->backdrop >> 5 * channel & 31 : ground;
            if (lines[row][1] & (hidden[row] ? 0x20 : 1)) {
                level = lines[row][1] & 0x80 ? MAX(level - fixed, 0) : level + fixed;
                level = lines[row][1] & 0x40 ? level / 2 : MIN(level, 31);
            }
            shown[row][channel] = level;
        }
    }
    arena_free(&arena);
}

static void fog_follows_a_true_blend(void **state)
{
    (void)state;
    static const Color COLORS[] = {0x7FDA, 0x0000, 0x7FFF, 0x1C63, 0x4A9F};
    /* Those depths are 35.47 and 8.87 rows below the horizon. */
    const Camera camera = {96, 32, 60, 4, 200, 800};
    for (size_t i = 0; i < COUNT_OF(COLORS); i++) {
        Fog fog = {.color = COLORS[i], .backdrop = COLORS[i]};
        for (unsigned level = 6; level <= 22; level++)
            fog_count_ground(&fog, (Color)(level * 0x421), 1);
        int shown[PLAYED_LINES][3];
        play_fog(&fog, &camera, 14, shown);
        for (unsigned row = 96; row < PLAYED_LINES; row++) {
            double share = fmin(fmax((35.47 - (row - 95.5)) / (35.47 - 8.87), 0), 1);
            for (unsigned channel = 0; channel < 3; channel++)
                assert_true(fabs(shown[row][channel] - 14 -
                                 share * ((COLORS[i] >> 5 * channel & 31) - 14)) <=
                            (share > 0 && share < 1 ? 3.5 : 0));
        }
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(half_a_turn_of_tables_serves_every_angle),
        cmocka_unit_test(fog_follows_a_true_blend),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
