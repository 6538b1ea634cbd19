/* Palettes being fitted to cells, and the moves that change their entries, for quantize/fit/fit.c.
 */
#ifndef QUANTIZE_FIT_ENTRIES_H
#define QUANTIZE_FIT_ENTRIES_H

#include "base/random.h"
#include "quantize/cluster/cluster.h"
#include "quantize/fit/fit_kernel.h"

typedef struct {
    int32_t at[CHANNELS];
} Place;

typedef struct {
    FitState *state;
    FitMatchBins *match_bins;
    FitMatchCells *match_cells;
    unsigned banks;
    unsigned own_entries; /* of each bank; an entry after these is the backdrop */
    uint32_t cell_pixels;
    Place places[PALETTE_BANKS][FIT_ENTRIES]; /* without their noise */
    Random random;
    Cluster *cluster; /* this and the next have room for the state's bins */
    ClusterPoint *points;
} Fit;

/* The real colour nearest to an entry. */
Color fit_entry_color(const Fit *fit, unsigned bank, unsigned entry);

/* The state has to be matched again after each of these. */

/* Sets an entry, which the cells then see `spread` away from its place, as a standard deviation.
 * The backdrop is set in every bank. */
void fit_set_entry(Fit *fit, unsigned bank, unsigned entry, Place place, int32_t spread);

/* Gives each bank one more entry, at one of its pixels. */
void fit_add_entry(Fit *fit);

/* A step of k-means at a temperature, which is an error of one cell. */
void fit_shake_entries(Fit *fit, uint32_t heat);

/* A step of k-means among real colours. */
void fit_round_entries(Fit *fit);

/* Searches for better real colours for the pixels that each bank has. */
void fit_refine_entries(Fit *fit);

/* Makes one entry of each bank the backdrop: the colour that all of them can best agree on. */
void fit_share_backdrop(Fit *fit);

#endif
