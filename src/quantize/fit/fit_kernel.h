/* The state and the inner loops of fitting palettes to cells, for quantize/fit/fit.c. Most of it is
 * laid out with the banks side by side, so that one vector holds a value for each. */
#ifndef QUANTIZE_FIT_FIT_KERNEL_H
#define QUANTIZE_FIT_FIT_KERNEL_H

#include "quantize/cluster/center.h"

enum {
    FIT_ENTRY_BITS = 4,
    FIT_ENTRIES = 1 << FIT_ENTRY_BITS,
    FIT_UNIT = 4, /* places are in quarters of a channel's step, from MIDDLE */
    FIT_BIN_SCALE = 2 * FIT_ENTRIES,
    FIT_BATCH = 64 / PALETTE_BANKS, /* bins whose banks have a bit each in one word */
    FIT_BARRED = 1 << 30
};

typedef struct {
    int32_t in[PALETTE_BANKS];
} PerBank;

/* Sums over pixels: of each channel's place, and then of 1. */
typedef int64_t FitMass __attribute__((vector_size(32), aligned(8)));

/* A bin of the histogram: its place times FIT_BIN_SCALE, as pairs, and the place's squared length.
 */
typedef struct {
    int32_t red_green, blue, square;
} FitBin;

/* So many of a cell's pixels lie in one bin. */
typedef struct {
    unsigned bin : 18, count : 14;
} FitShare;

/* One entry of every bank: its place as pairs, and its squared length above the entry's number. */
typedef struct {
    PerBank red_green, blue, base;
} FitEntry;

/* The arrays of bins are padded to a multiple of FIT_BATCH. */
typedef struct {
    uint32_t bin_count, cell_count;
    FitBin *bins;
    FitMass *bin_masses; /* of one pixel */
    FitShare *shares;
    uint32_t *starts;     /* cell c has the shares from starts[c] up to starts[c + 1] */
    unsigned error_shift; /* scales errors down, so that a cell's is below FIT_BARRED */

    unsigned entry_count;
    FitEntry entries[FIT_ENTRIES];
    PerBank barred; /* FIT_BARRED for a bank that no cell may use, else 0 */
    PerBank noise;  /* the state of a random sequence */

    PerBank *weights; /* by bin: its pixels in the cells that use each bank */
    PerBank *nearest; /* by bin: an entry */
    PerBank *errors;  /* by bin: the squared distance to that entry */
    PerBank *cell_errors;
    uint8_t *cell_banks;
    uint8_t *cell_rests; /* rounds left; a cell rests when no other bank comes near its own */
    FitMass masses[PALETTE_BANKS][FIT_ENTRIES]; /* of the pixels that each entry stands for */
} FitState;

/* Brings `nearest`, `errors` and `masses` up to date with `entries`. */
typedef void FitMatchBins(FitState *state);
KERNEL_DECLARE(FitMatchBins, fit_match_bins);

/* Sets `cell_errors`, and moves each cell to the bank where its error is least once a random
 * handicap of up to `heat` is added. Unless that is 0, resting cells are passed over. */
typedef void FitMatchCells(FitState *state, uint32_t heat);
KERNEL_DECLARE(FitMatchCells, fit_match_cells);

/* Of the mean of so many values of a channel. */
static inline int32_t fit_place_of(uint64_t sum, uint32_t count)
{
    return (int32_t)((sum * FIT_UNIT + count / 2) / count) - MIDDLE * FIT_UNIT;
}

/* Enters a cell's pixels into `weights` and `masses` of its bank (sign 1), or takes them out (-1).
 */
static inline void fit_tally_cell(FitState *state, uint32_t cell, int32_t sign)
{
    unsigned bank = state->cell_banks[cell];
    for (uint32_t i = state->starts[cell], end = state->starts[cell + 1]; i < end; i++) {
        FitShare share = state->shares[i];
        int32_t count = sign * (int32_t)share.count;
        state->weights[share.bin].in[bank] += count;
        state->masses[bank][state->nearest[share.bin].in[bank]] +=
            state->bin_masses[share.bin] * count;
    }
}

static inline void fit_move_cell(FitState *state, uint32_t cell, unsigned bank)
{
    fit_tally_cell(state, cell, -1);
    state->cell_banks[cell] = (uint8_t)bank;
    fit_tally_cell(state, cell, 1);
}

#endif
