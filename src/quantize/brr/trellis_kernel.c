#include "quantize/brr/trellis_kernel.h"

#include "quantize/lanes.h"

typedef struct {
    Lanes last_weight, before_weight, step_bits;
} Coding;

/* Where a path stands before a sample. */
typedef struct {
    Lanes predicted;
    Lanes wanted; /* the step from there that would cost nothing, with SHAPED_BITS */
} Aim;

typedef struct {
    Lanes nibble, sample;
    Floats cost;
} Branch;

static inline Coding coding_at(const Codings *codings, unsigned first)
{
    /* Each weight fills the low half of a lane, for lanes_dot. */
    return (Coding){lanes_load(codings->last_weight + first) & 0xFFFF,
                    lanes_load(codings->before_weight + first) & 0xFFFF,
                    lanes_load(codings->step_bits + first)};
}

static inline Lanes within_peak(Lanes sample)
{
    return lanes_max(lanes_min(sample, lanes_of(BRR_PEAK)), lanes_of(-BRR_PEAK));
}

static inline Aim aim_at(int32_t shaped, const Coding *coding, Lanes last, Lanes before)
{
    Lanes predicted = (lanes_dot(last, coding->last_weight) >> 6) +
                      (lanes_dot(before, coding->before_weight) >> 4);
    return (Aim){predicted, shaped - SHAPED_HISTORY(last, before) - predicted * (1 << SHAPED_BITS)};
}

static inline Branch branch_to(Lanes nibble, Aim aim, const Coding *coding, Floats cost,
                               float cost_of_excess)
{
    Lanes step = (Lanes)((UnsignedLanes)nibble << (UnsignedLanes)coding->step_bits);
    Lanes sample = aim.predicted + step;
    Lanes safe = within_peak(sample);
    Floats error = floats_from(aim.wanted - step * (1 << SHAPED_BITS));
    Floats excess = floats_from(sample - safe);
    return (Branch){nibble, safe, cost + (error * error + excess * excess * cost_of_excess)};
}

void KERNEL_NAME(trellis_rank)(const int32_t *shaped, const Codings *codings, BrrHistory history,
                               float *costs)
{
    enum { GROUPS = ALL_CODINGS / LANES };
    Lanes last[GROUPS], before[GROUPS];
    Floats cost[GROUPS];
    for (unsigned g = 0; g < GROUPS; g++) {
        last[g] = lanes_of(history.last);
        before[g] = lanes_of(history.before);
        cost[g] = floats_of(0);
    }
    for (unsigned n = 0; n < BRR_BLOCK_SAMPLES; n++)
        for (unsigned g = 0; g < GROUPS; g++) {
            Coding coding = coding_at(codings, g * LANES);
            Aim aim = aim_at(shaped[n], &coding, last[g], before[g]);
            Lanes nearest = ((aim.wanted >> (coding.step_bits + (SHAPED_BITS - 1))) + 1) >> 1;
            nearest = lanes_max(lanes_min(nearest, lanes_of(7)), lanes_of(-8));
            /* The search can get round a peak that the nearest nibble oversteps. */
            Branch branch = branch_to(nearest, aim, &coding, cost[g], 1 << 2 * SHAPED_BITS);
            before[g] = last[g];
            last[g] = branch.sample;
            cost[g] = branch.cost;
        }
    memcpy(costs, cost, sizeof cost);
}

/* A path's two ways on: by an even nibble, and by an odd one. */
typedef struct {
    Lanes last;
    Branch by_parity[2];
} Fork;

static inline Fork fork_at(int32_t shaped, const Coding *coding, const Paths *paths, unsigned state,
                           unsigned lane)
{
    Lanes last = lanes_load(&paths->last[state][lane]);
    Aim aim = aim_at(shaped, coding, last, lanes_load(&paths->before[state][lane]));
    Lanes ideal = within_peak(aim.predicted + (aim.wanted >> SHAPED_BITS));
    Lanes below = (ideal - aim.predicted) >> coding->step_bits;
    below = lanes_max(lanes_min(below, lanes_of(6)), lanes_of(-8));
    Floats cost = floats_load(&paths->cost[state][lane]);
    return (Fork){last,
                  {branch_to((below + 1) & ~1, aim, coding, cost, COST_OF_POP),
                   branch_to(below | 1, aim, coding, cost, COST_OF_POP)}};
}

static inline void keep_cheaper(const Fork *low, const Fork *high, unsigned parity, Paths *paths,
                                int32_t (*trail)[TRELLIS_CODINGS], unsigned state, unsigned lane)
{
    const Branch *a = &high->by_parity[parity], *b = &low->by_parity[parity];
    Lanes x = floats_bits(a->cost), y = floats_bits(b->cost);
    lanes_store(&paths->last[state][lane], lanes_where_less(x, y, a->sample, b->sample));
    lanes_store(&paths->before[state][lane], lanes_where_less(x, y, high->last, low->last));
    floats_store(&paths->cost[state][lane], floats_min(a->cost, b->cost));
    lanes_store(&trail[state][lane], lanes_where_less(x, y, a->nibble * 2 + 1, b->nibble * 2));
}

void KERNEL_NAME(trellis_search)(const int32_t *shaped, const Codings *codings, Trellis *trellis)
{
    enum { HALF = TRELLIS_STATES / 2 };
    Paths spare;
    for (unsigned lane = 0; lane < TRELLIS_CODINGS; lane += LANES) {
        Coding coding = coding_at(codings, lane);
        for (unsigned n = 0; n < BRR_BLOCK_SAMPLES; n++) {
            const Paths *from = n % 2 ? &spare : &trellis->paths;
            Paths *to = n % 2 ? &trellis->paths : &spare;
            for (unsigned state = 0; state < HALF; state++) {
                Fork low = fork_at(shaped[n], &coding, from, state, lane);
                Fork high = fork_at(shaped[n], &coding, from, state + HALF, lane);
                keep_cheaper(&low, &high, 0, to, trellis->trail[n], 2 * state, lane);
                keep_cheaper(&low, &high, 1, to, trellis->trail[n], 2 * state + 1, lane);
            }
        }
    }
}
