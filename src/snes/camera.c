#include "snes/camera.h"

#include "snes/mode7.h"
#include "snes/video.h"

#include <math.h>

enum { DEGREES = 360, LAST_LINE = 255 /* that the flips know */ };

/* The hardware drops these bits of the products of B and D. */
enum { DROPPED_BITS = 63 };

double camera_focal_length(const Camera *camera)
{
    return SCREEN_WIDTH / 2.0 * mode7_cosine(camera->fov, 2 * DEGREES) /
           mode7_sine(camera->fov, 2 * DEGREES);
}

double camera_depth(const Camera *camera, unsigned row)
{
    return camera->height * camera_focal_length(camera) / (row - camera->split + 0.5);
}

double camera_fog(const Camera *camera, unsigned row)
{
    if (!camera->fog_to)
        return 0;
    double depth = camera_depth(camera, row);
    double share = (depth - camera->fog_from) / (camera->fog_to - camera->fog_from);
    return MIN(MAX(share * camera->fog_to / depth, 0), 1);
}

double camera_sight(const Camera *camera)
{
    const double lost = 0.7;
    return (double)camera->fog_from * camera->fog_to /
           (camera->fog_to - lost * (camera->fog_to - camera->fog_from));
}

static int lines_to_eye(unsigned row)
{
    return CAMERA_EYE_LINE - (int)(row + 1);
}

int camera_scroll_y(uint8_t flips)
{
    return flips & M7SEL_FLIP_Y ? CAMERA_EYE_LINE - LAST_LINE : -CAMERA_EYE_LINE;
}

/* The rows above it are hidden by fog, or so far away that no term is large enough. */
static unsigned first_true_row(const Camera *camera)
{
    unsigned row = camera->split;
    while (row + 1 < SCREEN_HEIGHT &&
           (camera_fog(camera, row) >= 1 ||
            camera_depth(camera, row) >
                MODE7_LARGEST_SCALE * MIN(camera_focal_length(camera), lines_to_eye(row))))
        row++;
    return row;
}

/* How far the hardware lands from `offset` with this B or D, on the worse of its two ways up the
 * screen, in 256ths of a pixel. */
static double landing_error(int32_t term, double offset, unsigned row)
{
    int32_t line = (int32_t)row + 1;
    int32_t plain = term * camera_scroll_y(0) + (term * line & ~DROPPED_BITS);
    int32_t flipped = (term * camera_scroll_y(M7SEL_FLIP_Y) & ~DROPPED_BITS) +
                      (term * (LAST_LINE - line) & ~DROPPED_BITS);
    return MAX(fabs(plain + offset), fabs(flipped - offset));
}

/* A neighbour of the nearest term often loses less to the dropped bits. */
static int32_t ahead_term(double offset, unsigned row)
{
    int32_t nearest = (int32_t)lround(offset / lines_to_eye(row)), best = nearest;
    for (int32_t term = nearest - 1; term <= nearest + 1; term++)
        if (landing_error(term, offset, row) < landing_error(best, offset, row))
            best = term;
    return best;
}

/* Only the half turn that starts an eighth on gives every angle, with the flips. */
static unsigned first_table_angle(const Camera *camera)
{
    return camera->angles / 8;
}

Bytes camera_table(Arena *arena, const Camera *camera, unsigned index)
{
    unsigned angle = first_table_angle(camera) + index, first = first_true_row(camera);
    double across = mode7_cosine(angle, camera->angles) / camera_focal_length(camera);
    double ahead = mode7_sine(angle, camera->angles);
    Buffer lines = {.arena = arena};
    for (unsigned y = 0; y < SCREEN_HEIGHT; y++) {
        unsigned row = MAX(y, first);
        double depth = camera_depth(camera, row) * MODE7_ONE;
        buffer_add_word(&lines, (uint16_t)lround(depth * across));
        buffer_add_word(&lines, (uint16_t)ahead_term(depth * ahead, row));
    }
    return hdma_table(arena, HDMA_TWO_REGISTERS_TWICE, lines.data, SCREEN_HEIGHT);
}

/* Flipping x negates the cosine, and flipping y the sine. */
static unsigned table_index(const Camera *camera, unsigned angle, uint8_t flips)
{
    unsigned turn = camera->angles;
    if (flips & M7SEL_FLIP_X)
        angle = (turn + turn / 2 - angle) % turn;
    if (flips & M7SEL_FLIP_Y)
        angle = turn - angle;
    return (angle + turn - first_table_angle(camera)) % turn;
}

CameraView camera_view(const Camera *camera, unsigned angle)
{
    for (uint8_t flips = 0;; flips++) {
        CameraView view = {{table_index(camera, angle, flips),
                            table_index(camera, angle + camera->angles / 4, flips)},
                           flips};
        if (MAX(view.tables[0], view.tables[1]) < camera_table_count(camera))
            return view;
    }
}
