#include "quantize/cluster/cut.h"

#include <string.h>

enum { WEIGHT = CHANNELS, BLACK = -MIDDLE * PLACE_UNIT };

typedef struct {
    int64_t weight, sums[CHANNELS], squares[CHANNELS];
} Moments;

typedef struct {
    CutPoint *start, *end;
    Moments moments;
    unsigned channel; /* with the most variance */
    int32_t middle;   /* that channel's mean, rounded down */
    int64_t spread;   /* its squared error; 0 if the box cannot be cut */
} Box;

static Moments moments_of(const CutPoint *start, const CutPoint *end)
{
    Moments moments = {0};
    for (const CutPoint *point = start; point < end; point++) {
        moments.weight += (*point)[WEIGHT];
#pragma GCC unroll 3
        for (unsigned c = 0; c < CHANNELS; c++) {
            int64_t weighted = (int64_t)(*point)[WEIGHT] * (*point)[c];
            moments.sums[c] += weighted;
            moments.squares[c] += weighted * (*point)[c];
        }
    }
    return moments;
}

static void find_cut(Box *box)
{
    const Moments *moments = &box->moments;
    box->channel = 0;
    box->middle = 0;
    box->spread = 0;
    for (unsigned c = 0; c < CHANNELS; c++) {
        int64_t sum = moments->sums[c], mean = sum / MAX(moments->weight, 1);
        int64_t spread = moments->squares[c] - mean * (2 * sum - mean * moments->weight);
        bool wider = spread > box->spread;
        box->channel = wider ? c : box->channel;
        box->middle = wider ? (int32_t)mean : box->middle;
        box->spread = wider ? spread : box->spread;
    }
}

/* Leaves the lower part in `box`. */
static void cut_box(Box *box, Box *upper, CutPoint *spare)
{
    /* Each point is written to both sides, so that nothing branches on where it belongs. */
    CutPoint *low = box->start, *high = spare;
    const CutPoint *end = box->end;
    unsigned channel = box->channel;
    int32_t middle = box->middle;
    for (const CutPoint *at = low; at < end; at++) {
        bool is_low = (*at)[channel] <= middle;
        CutPoint point = *at;
        *low = *high = point;
        low += is_low;
        high += !is_low;
    }
    memcpy(low, spare, (size_t)(high - spare) * sizeof *spare);
    upper->start = low;
    upper->end = box->end;
    upper->moments = moments_of(low, end);
    box->end = low;
    box->moments.weight -= upper->moments.weight;
    for (unsigned c = 0; c < CHANNELS; c++) {
        box->moments.sums[c] -= upper->moments.sums[c];
        box->moments.squares[c] -= upper->moments.squares[c];
    }
    find_cut(box);
    find_cut(upper);
}

unsigned points_cut(const PointSet *set, CutPoint *room, unsigned most, Mass *masses)
{
    for (size_t i = 0; i < set->count; i++)
        room[i] = (CutPoint){points_place(set, i, 0) - BLACK, points_place(set, i, 1) - BLACK,
                             points_place(set, i, 2) - BLACK, set->weights[i]};
    Box boxes[CLUSTER_MOST_COLORS];
    CutPoint *end = room + set->count;
    boxes[0] = (Box){.start = room, .end = end, .moments = moments_of(room, end)};
    find_cut(boxes);
    unsigned count = 1;
    for (; count < most; count++) {
        Box *widest = boxes;
        for (unsigned i = 1; i < count; i++)
            widest = boxes[i].spread > widest->spread ? &boxes[i] : widest;
        if (!widest->spread)
            break;
        cut_box(widest, &boxes[count], end);
    }
    for (unsigned i = 0; i < count; i++) {
        const int64_t *sums = boxes[i].moments.sums, weight = boxes[i].moments.weight;
        masses[i] =
            (Mass){sums[0] / PLACE_UNIT - MIDDLE * weight, sums[1] / PLACE_UNIT - MIDDLE * weight,
                   sums[2] / PLACE_UNIT - MIDDLE * weight, weight};
    }
    return count;
}
