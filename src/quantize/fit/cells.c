#include "quantize/fit/cells.h"

#include "base/random.h"

/* The error of so many pixels, at its worst, is below FIT_BARRED without being scaled. */
enum { UNSCALED_PIXELS = 256 };

static Region cell_region(const TiledInput *input, uint32_t cell)
{
    uint32_t x = cell % tiled_columns(input) * input->cell_width;
    uint32_t y = cell / tiled_columns(input) * input->cell_height;
    return (Region){x, y, MIN(input->cell_width, input->width - x),
                    MIN(input->cell_height, input->height - y)};
}

/* `latest` has, for each bin, its last share + 1. */
static void add_cell(FitState *state, const TiledInput *input, uint32_t cell, Histogram *histogram,
                     uint32_t *latest)
{
    Region region = cell_region(input, cell);
    uint32_t start = state->starts[state->cell_count], end = start;
    for (size_t y = region.y; y < region.y + region.height; y++) {
        const Rgba *row = input->pixels + y * input->width + region.x;
        for (size_t x = 0; x < region.width; x++) {
            if (row[x].a < ALPHA_OPAQUE_FROM)
                continue;
            uint32_t bin = histogram_add(histogram, row[x]);
            if (latest[bin] <= start) {
                state->shares[end] = (FitShare){.bin = bin & (HISTOGRAM_MOST_BINS - 1)};
                latest[bin] = ++end;
            }
            state->shares[latest[bin] - 1].count++;
        }
    }
    state->starts[++state->cell_count] = end;
}

static void place_bins(Arena *arena, FitState *state, const Histogram *histogram)
{
    size_t room = histogram->count + FIT_BATCH;
    state->bin_count = histogram->count;
    state->bins = ARENA_NEW(arena, FitBin, room);
    state->bin_masses = ARENA_NEW(arena, FitMass, room);
    state->weights = ARENA_NEW(arena, PerBank, room);
    state->nearest = ARENA_NEW(arena, PerBank, room);
    state->errors = ARENA_RAW(arena, PerBank, room);
    for (uint32_t number = 0; number < histogram->count; number++) {
        const HistogramBin *bin = &histogram->bins[number];
        int32_t r = fit_place_of(bin->r, bin->count), g = fit_place_of(bin->g, bin->count);
        int32_t b = fit_place_of(bin->b, bin->count);
        state->bins[number] = (FitBin){pair_of(r * FIT_BIN_SCALE, g * FIT_BIN_SCALE),
                                       pair_of(b * FIT_BIN_SCALE, 0), r * r + g * g + b * b};
        state->bin_masses[number] = (FitMass){r, g, b, 1};
    }
}

FitState *fit_cells_load(Arena *arena, const TiledInput *input, Grain grain, size_t most_pixels)
{
    uint32_t cell_pixels = input->cell_width * input->cell_height;
    uint32_t count = tiled_cell_count(input);
    uint32_t most = (uint32_t)MIN(count, most_pixels / cell_pixels);
    size_t room = (size_t)most * cell_pixels;
    FitState *state = ARENA_NEW(arena, FitState, 1);
    state->shares = ARENA_RAW(arena, FitShare, room);
    state->starts = ARENA_NEW(arena, uint32_t, most + 1);
    state->cell_errors = ARENA_RAW(arena, PerBank, most);
    state->cell_banks = ARENA_NEW(arena, uint8_t, most);
    state->cell_rests = ARENA_NEW(arena, uint8_t, most);
    while (cell_pixels >> state->error_shift > UNSCALED_PIXELS)
        state->error_shift++;

    Arena scratch = {0};
    Histogram histogram = histogram_new(&scratch, grain, room);
    uint32_t *latest = ARENA_NEW(&scratch, uint32_t, MIN(room, (size_t)HISTOGRAM_MOST_BINS));
    uint32_t *order = ARENA_RAW(&scratch, uint32_t, count);
    for (uint32_t cell = 0; cell < count; cell++)
        order[cell] = cell;
    Random random = {0};
    bool samples = most_pixels != SIZE_MAX;
    for (uint32_t i = 0; i < count && state->cell_count < most; i++) {
        uint32_t pick = most < count ? i + random_below(&random, count - i) : i;
        add_cell(state, input, order[pick], &histogram, latest);
        order[pick] = order[i];
        /* A sample has no use for a transparent cell. */
        if (samples && state->starts[state->cell_count] == state->starts[state->cell_count - 1])
            state->cell_count--;
    }
    place_bins(arena, state, &histogram);
    arena_free(&scratch);
    return state;
}
