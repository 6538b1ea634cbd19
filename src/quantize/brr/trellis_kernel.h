/* The search for one block's nibbles.
 *
 * The error that counts is the one left by the chip's interpolation. Its three taps have the same
 * magnitude as the causal filter 1, 0.626, 0.098, so a sample costs the square of the error through
 * that filter, which depends only on the decoder's own history.
 *
 * A nibble changes every later prediction, so the nearest is often not the best. Each path tries
 * the two nearest, of which one is odd and one even. Paths whose latest nibbles agree in parity
 * compete, and the cheaper goes on: Viterbi's algorithm, with a decoder's history in each state.
 * Several codings (a filter and a shift) are searched side by side, one in each vector lane. */
#ifndef QUANTIZE_BRR_TRELLIS_KERNEL_H
#define QUANTIZE_BRR_TRELLIS_KERNEL_H

#include "base/cpu.h"
#include "snes/brr.h"

enum {
    ALL_CODINGS = BRR_FILTERS * BRR_LARGEST_SHIFT, /* shift 0 can do nothing that 1 cannot */
    TRELLIS_CODINGS = 8,
    TRELLIS_STATES = 16,
    SHAPED_BITS = 4 /* the fraction of a shaped sample */
};

/* What the history adds to a sample in the causal filter. */
#define SHAPED_HISTORY(last, before) ((641 * (last) + 100 * (before)) >> (10 - SHAPED_BITS))

/* Added for a sample beyond BRR_PEAK; more than the errors of a whole sound can cost. */
#define COST_OF_POP 1e24F

typedef struct {
    int32_t last_weight[ALL_CODINGS], before_weight[ALL_CODINGS];
    int32_t step_bits[ALL_CODINGS]; /* the shift, less one */
} Codings;

/* The best path into each state, for each coding. */
typedef struct {
    int32_t last[TRELLIS_STATES][TRELLIS_CODINGS], before[TRELLIS_STATES][TRELLIS_CODINGS];
    float cost[TRELLIS_STATES][TRELLIS_CODINGS];
} Paths;

typedef struct {
    Paths paths; /* before the block, and then after it */
    /* Twice the nibble that led to a state, plus the top bit of the state that it came from. */
    int32_t trail[BRR_BLOCK_SAMPLES][TRELLIS_STATES][TRELLIS_CODINGS];
} Trellis;

/* What a block of shaped samples costs in each of ALL_CODINGS, with the nearest nibbles. */
typedef void RankKernel(const int32_t *shaped, const Codings *codings, BrrHistory history,
                        float *costs);
KERNEL_DECLARE(RankKernel, trellis_rank);

/* Takes the paths through a block, in the first TRELLIS_CODINGS. */
typedef void SearchKernel(const int32_t *shaped, const Codings *codings, Trellis *trellis);
KERNEL_DECLARE(SearchKernel, trellis_search);

#endif
