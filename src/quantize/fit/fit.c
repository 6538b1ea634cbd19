/* The best palettes depend on which cells use them, and the reverse. Improving each in turn, as
 * k-means does, soon sticks, so this is simulated annealing with those two steps as its moves:
 *
 *   grow    from one colour a bank, so that banks first divide the cells by hue and brightness;
 *   anneal  with fading noise on the colours and on the cells' choices, and start again any bank
 *           that the cells could do without;
 *   polish  among real 15-bit colours, on a finer histogram of the whole picture.
 *
 * The first two see a bounded sample of the cells, so time grows no faster than the picture. */
#include "quantize/fit/fit.h"

#include "quantize/fit/cells.h"
#include "quantize/fit/entries.h"

enum { SAMPLE_PIXELS = 2 * 256 * 256 };

/* Annealing goes in stages; each but the last few opens with the larger moves. */
enum { GROW_ROUNDS = 4, STAGES = 18, QUIET_STAGES = 2, STAGE_ROUNDS = 25, POLISH_ROUNDS = 6 };

/* A bank is put to another use if the error at stake there is so many times its worth. */
enum { WORTH_FACTOR = 3 };

static void match(Fit *fit, uint32_t heat)
{
    fit->match_bins(fit->state);
    fit->match_cells(fit->state, heat);
}

/* Ends with real colours, and each cell in its best bank. */
static void settle(Fit *fit)
{
    for (unsigned round = 0; round < 2; round++) {
        fit_round_entries(fit);
        match(fit, 0);
    }
}

/* Makes `state` the one worked on, with the entries so far and each cell in its `cell_banks`. */
static void adopt_state(Task *task, Fit *fit, FitState *state, unsigned entry_count)
{
    fit->state = state;
    fit->cluster = cluster_new(&task->arena, task->cpu.vector, state->bin_count);
    fit->points = ARENA_RAW(&task->arena, ClusterPoint, state->bin_count);
    state->entry_count = entry_count;
    for (unsigned bank = 0; bank < PALETTE_BANKS; bank++) {
        state->barred.in[bank] = bank < fit->banks ? 0 : FIT_BARRED;
        state->noise.in[bank] = (int32_t)random_below(&fit->random, INT32_MAX);
        for (unsigned entry = 0; bank < fit->banks && entry < entry_count; entry++)
            fit_set_entry(fit, bank, entry, fit->places[bank][entry], 0);
    }
    fit->match_bins(state);
    for (uint32_t cell = 0; cell < state->cell_count; cell++)
        fit_tally_cell(state, cell, 1);
}

static void grow(Fit *fit, unsigned entry_count)
{
    for (;;) {
        for (unsigned round = 0; round < GROW_ROUNDS; round++) {
            fit_shake_entries(fit, 0);
            match(fit, 0);
        }
        if (fit->state->entry_count == entry_count)
            return;
        fit_add_entry(fit);
        fit->match_bins(fit->state);
    }
}

typedef struct {
    int64_t error; /* of its cells */
    int64_t worth; /* what they would lose by going elsewhere */
} BankUse;

/* Returns the mean error of a cell. */
static uint32_t weigh_banks(const Fit *fit, BankUse *uses)
{
    const FitState *state = fit->state;
    int64_t total = 0;
    for (unsigned bank = 0; bank < PALETTE_BANKS; bank++)
        uses[bank] = (BankUse){0};
    for (uint32_t cell = 0; cell < state->cell_count; cell++) {
        const int32_t *errors = state->cell_errors[cell].in;
        unsigned own = state->cell_banks[cell];
        int32_t elsewhere = INT32_MAX;
        for (unsigned bank = 0; bank < fit->banks; bank++)
            elsewhere = bank == own ? elsewhere : MIN(elsewhere, errors[bank]);
        uses[own].error += errors[own];
        uses[own].worth += elsewhere - errors[own];
        total += errors[own];
    }
    return (uint32_t)(total / MAX(state->cell_count, 1U));
}

static unsigned idle_bank(const Fit *fit, const BankUse *uses)
{
    unsigned idle = 0;
    for (unsigned bank = 1; bank < fit->banks; bank++)
        idle = uses[bank].worth < uses[idle].worth ? bank : idle;
    return idle;
}

static int32_t cell_error(const FitState *state, uint32_t cell)
{
    return state->cell_errors[cell].in[state->cell_banks[cell]];
}

/* Makes the least useful bank a copy of the worst, for the noise to part them. Banks are weighed
 * with real colours, since in a flat sky several can differ by less than the console can show. */
static void restart_idle_bank(Fit *fit)
{
    settle(fit);
    BankUse uses[PALETTE_BANKS];
    weigh_banks(fit, uses);
    unsigned idle = idle_bank(fit, uses);
    unsigned worst = idle == 0;
    for (unsigned bank = 0; bank < fit->banks; bank++)
        worst = bank != idle && uses[bank].error > uses[worst].error ? bank : worst;
    if (uses[idle].worth * WORTH_FACTOR > uses[worst].error)
        return;
    for (unsigned entry = 0; entry < fit->own_entries; entry++) {
        fit_set_entry(fit, idle, entry, fit->places[worst][entry], 2 * FIT_UNIT);
        fit_set_entry(fit, worst, entry, fit->places[worst][entry], 2 * FIT_UNIT);
    }
    match(fit, 0);
}

/* Until late, each bank has the backdrop's entry to itself: a shared colour can hardly move. */
static void anneal(Fit *fit, uint32_t first_heat, bool use_backdrop)
{
    enum { ROUNDS = STAGES * STAGE_ROUNDS };
    for (unsigned left = ROUNDS; left > 0; left--) {
        if (use_backdrop && left == ROUNDS / 3) {
            fit_share_backdrop(fit);
            match(fit, 0);
        }
        if (left % STAGE_ROUNDS == 0 && left > QUIET_STAGES * STAGE_ROUNDS) {
            fit_refine_entries(fit);
            match(fit, 0);
            restart_idle_bank(fit);
        }
        uint32_t heat = (uint32_t)((uint64_t)first_heat * left / ROUNDS);
        fit_shake_entries(fit, heat);
        match(fit, heat);
    }
}

/* Gives the least useful bank to the cells that fare far worse than the rest, if they have more to
 * gain than its own have to lose. They are mostly small things that the sample missed. */
static void shelter_outliers(Fit *fit)
{
    enum { OUTLIER_FACTOR = 16 };
    FitState *state = fit->state;
    fit->match_cells(state, 0);
    BankUse uses[PALETTE_BANKS];
    int64_t limit = (int64_t)weigh_banks(fit, uses) * OUTLIER_FACTOR, at_stake = 0;
    unsigned idle = idle_bank(fit, uses);
    for (uint32_t cell = 0; cell < state->cell_count; cell++)
        at_stake += cell_error(state, cell) > limit ? cell_error(state, cell) : 0;
    if (uses[idle].worth * WORTH_FACTOR >= at_stake)
        return;
    state->barred.in[idle] = FIT_BARRED;
    fit->match_cells(state, 0);
    state->barred.in[idle] = 0;
    for (uint32_t cell = 0; cell < state->cell_count; cell++)
        if (cell_error(state, cell) > limit)
            fit_move_cell(state, cell, idle);
}

static void polish(Fit *fit, uint32_t first_heat)
{
    for (unsigned left = POLISH_ROUNDS; left-- > 0;) {
        if (left >= POLISH_ROUNDS / 2)
            shelter_outliers(fit);
        fit_round_entries(fit);
        fit_refine_entries(fit);
        match(fit, first_heat / POLISH_ROUNDS * left);
    }
    settle(fit);
}

uint8_t *fit_banks(Task *task, const TiledInput *input, Color *palette)
{
    Fit fit = {.match_bins = KERNEL_PICK(task->cpu.vector, fit_match_bins),
               .match_cells = KERNEL_PICK(task->cpu.vector, fit_match_cells),
               .banks = input->banks,
               .own_entries = input->bank_size - !input->use_backdrop,
               .cell_pixels = input->cell_width * input->cell_height};
    unsigned entry_count = fit.own_entries;
    FitState *sample = fit_cells_load(&task->arena, input, GRAIN_COARSE, SAMPLE_PIXELS);
    for (uint32_t cell = 0; cell < sample->cell_count; cell++)
        sample->cell_banks[cell] = (uint8_t)random_below(&fit.random, fit.banks);
    adopt_state(task, &fit, sample, 1);
    grow(&fit, entry_count);
    BankUse uses[PALETTE_BANKS];
    uint32_t heat = weigh_banks(&fit, uses);
    anneal(&fit, heat, input->use_backdrop);
    adopt_state(task, &fit, fit_cells_load(&task->arena, input, GRAIN_FINE, SIZE_MAX), entry_count);
    polish(&fit, heat);

    for (unsigned bank = 0; bank < fit.banks; bank++)
        for (unsigned entry = 0; entry < entry_count; entry++)
            palette[bank * input->bank_size + (entry + 1) % input->bank_size] =
                fit_entry_color(&fit, bank, entry);
    return fit.state->cell_banks;
}
