/* The best palettes depend on which cells use them, and the reverse. Improving each in turn, as
 * k-means does, soon sticks, so this is simulated annealing with those two steps as its moves:
 *
 *   grow    from one colour a bank, so that banks first divide the cells by hue and brightness;
 *   anneal  with fading noise on the colours and on the cells' choices, and start again any bank
 *           that the cells could do without;
 *   polish  among real 15-bit colours, on a finer histogram of the whole picture.
 *
 * The first two see a bounded sample of the cells, so time grows no faster than the picture. */
#include "quantize/fit.h"

#include "base/random.h"
#include "quantize/fit_cells.h"

#include <math.h>

enum { SAMPLE_PIXELS = 2 * 256 * 256 };
enum {
    GROW_ROUNDS = 4,
    ANNEAL_ROUNDS = 500,
    RESTART_EVERY = 40,
    POLISH_ROUNDS = 8,
    CALM_ROUNDS = 2
};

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
} Fit;

static Place color_place(Color color)
{
    Rgba shown = color_to_rgba(color);
    return (Place){{fit_place_of(shown.r, 1), fit_place_of(shown.g, 1), fit_place_of(shown.b, 1)}};
}

static unsigned channel_in_units(int32_t place)
{
    return (unsigned)MAX(0, MIN(place + MIDDLE * FIT_UNIT, UINT8_MAX * FIT_UNIT));
}

static Color place_color(Place place)
{
    unsigned color = 0;
    for (unsigned c = 0; c < CHANNELS; c++)
        color |= histogram_level(channel_in_units(place.at[c]) * 2 / FIT_UNIT) << 5 * c;
    return (Color)color;
}

/* Sets an entry, which the cells then see `spread` away from its place, as a standard deviation.
 * The backdrop is set in every bank. */
static void set_entry(Fit *fit, unsigned bank, unsigned entry, Place place, int32_t spread)
{
    /* Each channel gets an even draw from -DRAW to DRAW, whose deviation is DRAW / sqrt(3). */
    enum { DRAW = 1 << 15, DEVIATION = 18919 };
    int32_t seen[CHANNELS], square = 0;
    uint64_t bits = random_next(&fit->random);
    for (unsigned c = 0; c < CHANNELS; c++, bits >>= 16) {
        int32_t noise = ((uint16_t)bits - DRAW) * spread / DEVIATION;
        seen[c] = (int32_t)channel_in_units(place.at[c] + noise) - MIDDLE * FIT_UNIT;
        square += seen[c] * seen[c];
    }
    FitEntry *entries = &fit->state->entries[entry];
    bool shared = entry == fit->own_entries;
    for (unsigned to = shared ? 0 : bank; to < (shared ? fit->banks : bank + 1); to++) {
        fit->places[to][entry] = place;
        entries->red_green.in[to] = pair_of(seen[0], seen[1]);
        entries->blue.in[to] = pair_of(seen[2], 0);
        entries->base.in[to] = square * FIT_ENTRIES + (int32_t)entry;
    }
}

static Place bin_place(const FitState *state, uint32_t bin)
{
    const FitMass *mass = &state->bin_masses[bin];
    return (Place){{(int32_t)(*mass)[0], (int32_t)(*mass)[1], (int32_t)(*mass)[2]}};
}

static uint64_t bin_error(const FitState *state, uint32_t bin, unsigned bank)
{
    return (uint64_t)state->weights[bin].in[bank] * (uint64_t)state->errors[bin].in[bank];
}

/* One of a bank's pixels, drawn in proportion to its error, as in k-means++. */
static Place draw_place(Fit *fit, unsigned bank)
{
    const FitState *state = fit->state;
    uint64_t total = 0;
    for (uint32_t bin = 0; bin < state->bin_count; bin++)
        total += bin_error(state, bin, bank);
    if (total == 0)
        return bin_place(state, random_below(&fit->random, state->bin_count));
    uint64_t draw = random_next(&fit->random) % total;
    uint32_t bin = 0;
    for (uint64_t sum = 0; (sum += bin_error(state, bin, bank)) <= draw;)
        bin++;
    return bin_place(state, bin);
}

static void match(Fit *fit, uint32_t heat)
{
    fit->match_bins(fit->state);
    fit->match_cells(fit->state, heat);
}

/* Gives the mean of the pixels that an entry stands for, and returns how many they are. */
static int64_t entry_mean(const Fit *fit, unsigned bank, unsigned entry, Place *mean)
{
    FitMass mass = fit->state->masses[bank][entry];
    for (unsigned other = 1; entry == fit->own_entries && other < fit->banks; other++)
        mass += fit->state->masses[(bank + other) % fit->banks][entry];
    int64_t count = mass[CHANNELS];
    for (unsigned c = 0; c < CHANNELS && count > 0; c++)
        mean->at[c] = (int32_t)((mass[c] + count * MIDDLE * FIT_UNIT + count / 2) / count) -
                      MIDDLE * FIT_UNIT;
    return count;
}

/* The backdrop is visited with bank 0. */
static unsigned entries_to_visit(const Fit *fit, unsigned bank)
{
    return bank == 0 ? fit->state->entry_count : MIN(fit->state->entry_count, fit->own_entries);
}

/* A step of k-means at a temperature, which is an error of one cell. Each entry goes half as far
 * again as its mean, which shortens the long drifts, and one that stands for few pixels is shaken
 * most. One that stands for none jumps. */
static void shake_entries(Fit *fit, uint32_t heat)
{
    double energy = (double)((uint64_t)heat << fit->state->error_shift);
    for (unsigned bank = 0; bank < fit->banks; bank++) {
        for (unsigned entry = 0; entry < entries_to_visit(fit, bank); entry++) {
            Place place = bin_place(fit->state, random_below(&fit->random, fit->state->bin_count));
            int64_t count = entry_mean(fit, bank, entry, &place);
            double variance = 0;
            if (count > 0 && heat > 0) {
                for (unsigned c = 0; c < CHANNELS; c++)
                    place.at[c] += (place.at[c] - fit->places[bank][entry].at[c]) / 2;
                variance = energy / (double)(2 * count) + energy / (10 * fit->cell_pixels);
            }
            set_entry(fit, bank, entry, place, (int32_t)sqrt(variance));
        }
    }
}

/* A step of k-means among real colours. */
static void round_entries(Fit *fit)
{
    for (unsigned bank = 0; bank < fit->banks; bank++) {
        for (unsigned entry = 0; entry < entries_to_visit(fit, bank); entry++) {
            Place place = fit->places[bank][entry];
            entry_mean(fit, bank, entry, &place);
            set_entry(fit, bank, entry, color_place(place_color(place)), 0);
        }
    }
}

/* Makes `state` the one worked on, with the entries so far and each cell in its `cell_banks`. */
static void adopt_state(Fit *fit, FitState *state, unsigned entry_count)
{
    fit->state = state;
    state->entry_count = entry_count;
    for (unsigned bank = 0; bank < PALETTE_BANKS; bank++) {
        state->barred.in[bank] = bank < fit->banks ? 0 : FIT_BARRED;
        state->noise.in[bank] = (int32_t)random_below(&fit->random, INT32_MAX);
        for (unsigned entry = 0; bank < fit->banks && entry < entry_count; entry++)
            set_entry(fit, bank, entry, fit->places[bank][entry], 0);
    }
    fit->match_bins(state);
    for (uint32_t cell = 0; cell < state->cell_count; cell++)
        fit_tally_cell(state, cell, 1);
}

static void grow(Fit *fit, FitState *state, unsigned entry_count)
{
    for (uint32_t cell = 0; cell < state->cell_count; cell++)
        state->cell_banks[cell] = (uint8_t)random_below(&fit->random, fit->banks);
    adopt_state(fit, state, 1);
    for (;;) {
        for (unsigned round = 0; round < GROW_ROUNDS; round++) {
            shake_entries(fit, 0);
            match(fit, 0);
        }
        if (state->entry_count == entry_count)
            return;
        unsigned entry = state->entry_count++;
        for (unsigned bank = 0; bank < fit->banks && entry < entries_to_visit(fit, bank); bank++)
            set_entry(fit, bank, entry, draw_place(fit, bank), 0);
        fit->match_bins(state);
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

/* Makes the least useful bank a copy of the worst, for the noise to part them. Banks are weighed
 * with real colours, since in a flat sky several can differ by less than the console can show. */
static void restart_idle_bank(Fit *fit)
{
    for (unsigned round = 0; round < 2; round++) {
        round_entries(fit);
        match(fit, 0);
    }
    BankUse uses[PALETTE_BANKS];
    weigh_banks(fit, uses);
    unsigned idle = 0;
    for (unsigned bank = 1; bank < fit->banks; bank++)
        idle = uses[bank].worth < uses[idle].worth ? bank : idle;
    unsigned worst = idle == 0;
    for (unsigned bank = 0; bank < fit->banks; bank++)
        worst = bank != idle && uses[bank].error > uses[worst].error ? bank : worst;
    if (uses[idle].worth * 3 > uses[worst].error)
        return;
    for (unsigned entry = 0; entry < fit->own_entries; entry++) {
        set_entry(fit, idle, entry, fit->places[worst][entry], 2 * FIT_UNIT);
        set_entry(fit, worst, entry, fit->places[worst][entry], 2 * FIT_UNIT);
    }
    match(fit, 0);
}

static void anneal(Fit *fit, uint32_t first_heat)
{
    for (unsigned round = 0; round < ANNEAL_ROUNDS; round++) {
        uint32_t heat = (uint32_t)((uint64_t)first_heat * (ANNEAL_ROUNDS - round) / ANNEAL_ROUNDS);
        if (round % RESTART_EVERY == 0 && round < ANNEAL_ROUNDS * 3 / 5)
            restart_idle_bank(fit);
        shake_entries(fit, heat);
        match(fit, heat);
    }
}

/* Looks for better colours for the pixels that a bank has, but for those on the backdrop. */
static void refine_bank(Fit *fit, unsigned bank, Cluster *cluster, ClusterPoint *points)
{
    const FitState *state = fit->state;
    size_t count = 0;
    for (uint32_t bin = 0; bin < state->bin_count; bin++) {
        int32_t weight = state->weights[bin].in[bank];
        if (weight == 0 || (unsigned)state->nearest[bin].in[bank] == fit->own_entries)
            continue;
        Place place = bin_place(state, bin);
        uint8_t values[CHANNELS];
        for (unsigned c = 0; c < CHANNELS; c++)
            values[c] = (uint8_t)((channel_in_units(place.at[c]) + FIT_UNIT / 2) / FIT_UNIT);
        points[count++] = (ClusterPoint){values[0], values[1], values[2], (uint32_t)weight};
    }
    if (count == 0)
        return;
    Color colors[FIT_ENTRIES];
    for (unsigned entry = 0; entry < fit->own_entries; entry++)
        colors[entry] = place_color(fit->places[bank][entry]);
    cluster_load(cluster, points, count);
    cluster_refine(cluster, colors, fit->own_entries, 1);
    for (unsigned entry = 0; entry < fit->own_entries; entry++)
        set_entry(fit, bank, entry, color_place(colors[entry]), 0);
}

static void polish(Task *task, Fit *fit, uint32_t first_heat)
{
    Cluster *cluster = cluster_new(&task->arena, task->cpu.vector, fit->state->bin_count);
    ClusterPoint *points = ARENA_RAW(&task->arena, ClusterPoint, fit->state->bin_count);
    fit->match_cells(fit->state, 0);
    for (unsigned left = POLISH_ROUNDS; left-- > 0;) {
        round_entries(fit);
        for (unsigned bank = 0; bank < fit->banks; bank++)
            refine_bank(fit, bank, cluster, points);
        match(fit, first_heat / POLISH_ROUNDS * (left - MIN(left, 1U)));
    }
    for (unsigned round = 0; round < CALM_ROUNDS; round++) {
        round_entries(fit);
        match(fit, 0);
    }
}

uint8_t *fit_banks(Task *task, const TiledInput *input, Color *palette)
{
    Fit fit = {.match_bins = KERNEL_PICK(task->cpu.vector, fit_match_bins),
               .match_cells = KERNEL_PICK(task->cpu.vector, fit_match_cells),
               .banks = input->banks,
               .own_entries = input->bank_size - 1,
               .cell_pixels = input->cell_width * input->cell_height};
    unsigned entry_count = fit.own_entries + input->use_backdrop;
    grow(&fit, fit_cells_load(&task->arena, input, GRAIN_COARSE, SAMPLE_PIXELS), entry_count);
    BankUse uses[PALETTE_BANKS];
    uint32_t heat = weigh_banks(&fit, uses);
    anneal(&fit, heat);
    adopt_state(&fit, fit_cells_load(&task->arena, input, GRAIN_FINE, SIZE_MAX), entry_count);
    polish(task, &fit, heat);

    for (unsigned bank = 0; bank < fit.banks; bank++)
        for (unsigned entry = 0; entry < entry_count; entry++)
            palette[bank * input->bank_size + (entry + 1) % input->bank_size] =
                place_color(fit.places[bank][entry]);
    return fit.state->cell_banks;
}
