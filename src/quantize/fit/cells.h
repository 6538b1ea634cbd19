/* A picture's cells as counts of the bins of its histogram, for quantize/fit/fit.c. */
#ifndef QUANTIZE_FIT_CELLS_H
#define QUANTIZE_FIT_CELLS_H

#include "quantize/cluster/histogram.h"
#include "quantize/fit/fit_kernel.h"
#include "quantize/fit/tiled.h"

/* Takes about `most_pixels` from cells all over the picture; every cell, in order, if that is
 * SIZE_MAX. The state has no entries yet, and no cell is tallied. */
FitState *fit_cells_load(Arena *arena, const TiledInput *input, Grain grain, size_t most_pixels);

#endif
