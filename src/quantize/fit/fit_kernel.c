#include "quantize/fit/fit_kernel.h"

#include "quantize/lanes.h"

/* Returns a bit for each bank whose pixels of a bin now have another entry. */
static inline uint64_t match_batch(FitState *state, size_t first, PerBank *before)
{
    enum { TOGETHER = 4 }; /* bins that share each load of an entry */
    uint64_t moved = 0;
    for (size_t part = 0; part < FIT_BATCH; part += TOGETHER) {
        const FitBin *bins = state->bins + first + part;
        for (size_t bank = 0; bank < PALETTE_BANKS; bank += LANES) {
            Lanes best[TOGETHER];
            for (size_t i = 0; i < TOGETHER; i++)
                best[i] = lanes_of(INT32_MAX);
            for (const FitEntry *entry = state->entries, *end = entry + state->entry_count;
                 entry < end; entry++) {
                Lanes red_green = lanes_load(entry->red_green.in + bank);
                Lanes blue = lanes_load(entry->blue.in + bank);
                Lanes base = lanes_load(entry->base.in + bank);
                for (size_t i = 0; i < TOGETHER; i++)
                    best[i] = lanes_min(best[i],
                                        base - lanes_dot(red_green, lanes_of(bins[i].red_green)) -
                                            lanes_dot(blue, lanes_of(bins[i].blue)));
            }
            for (size_t i = 0; i < TOGETHER; i++) {
                size_t bin = first + part + i;
                Lanes old = lanes_load(state->nearest[bin].in + bank);
                Lanes entry = best[i] & (FIT_ENTRIES - 1);
                Lanes matters = lanes_min(old ^ entry, lanes_load(state->weights[bin].in + bank));
                moved |= (uint64_t)lanes_positive(matters) << ((part + i) * PALETTE_BANKS + bank);
                lanes_store(before[part + i].in + bank, old);
                lanes_store(state->nearest[bin].in + bank, entry);
                lanes_store(state->errors[bin].in + bank,
                            ((best[i] >> FIT_ENTRY_BITS) + bins[i].square) >> state->error_shift);
            }
        }
    }
    return moved;
}

void KERNEL_NAME(fit_match_bins)(FitState *state)
{
    for (size_t first = 0; first < state->bin_count; first += FIT_BATCH) {
        PerBank before[FIT_BATCH];
        for (uint64_t moved = match_batch(state, first, before); moved; moved &= moved - 1) {
            size_t at = (size_t)__builtin_ctzll(moved);
            size_t bin = first + at / PALETTE_BANKS, bank = at % PALETTE_BANKS;
            FitMass mass = state->bin_masses[bin] * state->weights[bin].in[bank];
            state->masses[bank][before[bin - first].in[bank]] -= mass;
            state->masses[bank][state->nearest[bin].in[bank]] += mass;
        }
    }
}

enum { VECTORS = PALETTE_BANKS / LANES };

static inline unsigned choose_bank(FitState *state, const Lanes *errors, uint32_t heat)
{
    enum { NOISE_BITS = 6 };
    static const PerBank NUMBERS = {{0, 1, 2, 3, 4, 5, 6, 7}};
    Lanes best = lanes_of(INT32_MAX);
    for (size_t v = 0, bank = 0; v < VECTORS; v++, bank += LANES) {
        /* A linear congruential step; its high bits are the random ones. */
        UnsignedLanes noise = (UnsignedLanes)lanes_load(state->noise.in + bank) * 1664525U + 1U;
        Lanes cost = errors[v] + (Lanes)((noise >> (32 - NOISE_BITS)) * (heat >> NOISE_BITS)) +
                     lanes_load(state->barred.in + bank);
        best = lanes_min(best, (cost & -PALETTE_BANKS) | lanes_load(NUMBERS.in + bank));
        lanes_store(state->noise.in + bank, (Lanes)noise);
    }
    return (unsigned)lanes_least(best) % PALETTE_BANKS;
}

/* A bit for each bank whose error is below `limit`. */
static inline unsigned banks_below(const FitState *state, const Lanes *errors, int32_t limit)
{
    unsigned banks = 0;
    for (size_t v = 0, bank = 0; v < VECTORS; v++, bank += LANES)
        banks |= lanes_positive(limit - errors[v] - lanes_load(state->barred.in + bank)) << bank;
    return banks;
}

void KERNEL_NAME(fit_match_cells)(FitState *state, uint32_t heat)
{
    enum { REST_ROUNDS = 4 };
    heat = MIN(heat, FIT_BARRED / 8U);
    for (uint32_t cell = 0; cell < state->cell_count; cell++) {
        if (heat > 0 && state->cell_rests[cell] > 0) {
            state->cell_rests[cell]--;
            continue;
        }
        Lanes errors[VECTORS] = {0};
        for (uint32_t i = state->starts[cell], end = state->starts[cell + 1]; i < end; i++) {
            FitShare share = state->shares[i];
            for (size_t v = 0; v < VECTORS; v++)
                errors[v] += lanes_load(state->errors[share.bin].in + v * LANES) * (int)share.count;
        }
        memcpy(&state->cell_errors[cell], errors, sizeof errors);
        unsigned bank = choose_bank(state, errors, heat);
        int32_t own = state->cell_errors[cell].in[bank];
        unsigned rivals = banks_below(state, errors, own + own / 4 + (int32_t)heat / 2);
        state->cell_rests[cell] = rivals & ~(1U << bank) ? 0 : REST_ROUNDS;
        if (bank != state->cell_banks[cell])
            fit_move_cell(state, cell, bank);
    }
}
