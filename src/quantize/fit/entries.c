#include "quantize/fit/entries.h"

#include "quantize/cluster/points.h"

#include <math.h>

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
    uint8_t shown[CHANNELS];
    for (unsigned c = 0; c < CHANNELS; c++)
        shown[c] = NEAREST_SHOWN[channel_in_units(place.at[c]) * 2 / FIT_UNIT];
    return color_from_rgba((Rgba){shown[0], shown[1], shown[2], UINT8_MAX});
}

Color fit_entry_color(const Fit *fit, unsigned bank, unsigned entry)
{
    return place_color(fit->places[bank][entry]);
}

void fit_set_entry(Fit *fit, unsigned bank, unsigned entry, Place place, int32_t spread)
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

void fit_add_entry(Fit *fit)
{
    unsigned entry = fit->state->entry_count++;
    for (unsigned bank = 0; bank < fit->banks; bank++)
        fit_set_entry(fit, bank, entry, draw_place(fit, bank), 0);
}

/* Each entry goes half as far again as its mean, which shortens the long drifts. Its noise is what
 * the temperature gives a mean of so many pixels, and a little more, or large ones would freeze. */
void fit_shake_entries(Fit *fit, uint32_t heat)
{
    enum { LEAST_NOISE_CELLS = 7 };
    double energy = (double)((uint64_t)heat << fit->state->error_shift);
    double least_variance = energy / (LEAST_NOISE_CELLS * fit->cell_pixels);
    for (unsigned bank = 0; bank < fit->banks; bank++) {
        for (unsigned entry = 0; entry < entries_to_visit(fit, bank); entry++) {
            Place old = fit->places[bank][entry], place = old;
            int64_t count = entry_mean(fit, bank, entry, &place);
            for (unsigned c = 0; c < CHANNELS && heat > 0; c++)
                place.at[c] += (place.at[c] - old.at[c]) / 2;
            double variance = count > 0 ? energy / (double)(2 * count) + least_variance : 0;
            fit_set_entry(fit, bank, entry, place,
                          (int32_t)MIN(sqrt(variance), UINT8_MAX * FIT_UNIT));
        }
    }
}

void fit_round_entries(Fit *fit)
{
    for (unsigned bank = 0; bank < fit->banks; bank++) {
        for (unsigned entry = 0; entry < entries_to_visit(fit, bank); entry++) {
            Place place = fit->places[bank][entry];
            entry_mean(fit, bank, entry, &place);
            fit_set_entry(fit, bank, entry, color_place(place_color(place)), 0);
        }
    }
}

/* Leaves out the pixels that lie on the backdrop. */
static void refine_bank(Fit *fit, unsigned bank)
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
        fit->points[count++] = (ClusterPoint){values[0], values[1], values[2], (uint32_t)weight};
    }
    if (count == 0)
        return;
    Color colors[FIT_ENTRIES];
    for (unsigned entry = 0; entry < fit->own_entries; entry++)
        colors[entry] = fit_entry_color(fit, bank, entry);
    cluster_load(fit->cluster, fit->points, count);
    cluster_refine(fit->cluster, colors, fit->own_entries, 1);
    for (unsigned entry = 0; entry < fit->own_entries; entry++)
        fit_set_entry(fit, bank, entry, color_place(colors[entry]), 0);
}

void fit_refine_entries(Fit *fit)
{
    for (unsigned bank = 0; bank < fit->banks; bank++)
        refine_bank(fit, bank);
}

static int64_t distance(Place a, Place b)
{
    int64_t sum = 0;
    for (unsigned c = 0; c < CHANNELS; c++)
        sum += (int64_t)(a.at[c] - b.at[c]) * (a.at[c] - b.at[c]);
    return sum;
}

/* Finds the entry that a bank best gives up for `backdrop`, and returns about what that costs. */
static int64_t entry_to_give_up(const Fit *fit, unsigned bank, Place backdrop, unsigned *chosen)
{
    const Place *places = fit->places[bank];
    int64_t least = INT64_MAX;
    for (unsigned entry = 0; entry < fit->own_entries; entry++) {
        int64_t way = distance(places[entry], backdrop);
        for (unsigned other = 0; other < fit->own_entries; other++)
            way = other == entry ? way : MIN(way, distance(places[entry], places[other]));
        int64_t cost = way * fit->state->masses[bank][entry][CHANNELS];
        *chosen = cost < least ? entry : *chosen;
        least = MIN(cost, least);
    }
    return least;
}

void fit_share_backdrop(Fit *fit)
{
    Place backdrop = fit->places[0][0];
    int64_t least = INT64_MAX;
    unsigned entry = 0;
    for (unsigned home = 0; home < fit->banks; home++) {
        for (unsigned candidate = 0; candidate < fit->own_entries; candidate++) {
            int64_t cost = 0;
            for (unsigned bank = 0; bank < fit->banks; bank++)
                cost += entry_to_give_up(fit, bank, fit->places[home][candidate], &entry);
            backdrop = cost < least ? fit->places[home][candidate] : backdrop;
            least = MIN(cost, least);
        }
    }
    for (unsigned bank = 0; bank < fit->banks; bank++) {
        entry_to_give_up(fit, bank, backdrop, &entry);
        fit_set_entry(fit, bank, entry, fit->places[bank][fit->own_entries - 1], 0);
    }
    fit_set_entry(fit, 0, --fit->own_entries, backdrop, 0);
}
