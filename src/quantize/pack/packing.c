/* A greedy layout loses one bank after another for as long as the search can mend it. The search
 * tries hard only while the banks exceed the cap, since nothing tells it when to stop trying. */
#include "quantize/pack/packing.h"

#include "quantize/pack/bank_search.h"

#include <string.h>

/* In steps of the search, each of which takes a nanosecond or two. */
enum {
    BRIEF_EFFORT = 100 * 1000,
    BRIEF_EFFORT_PER_MEMBER = 8,
    FAIR_FACTOR = 20,
    FULL_EFFORT = 150 * 1000 * 1000
};

/* How many backdrops get a brief try: every colour that eight banks can hold, unless that means
 * reading more than BACKDROP_MEMBERS of the sets' members. The finalists get the full effort. */
enum {
    BACKDROP_CANDIDATES = 128,
    BACKDROP_MEMBERS = 2 * 1000 * 1000,
    BACKDROP_LEAST_CANDIDATES = 8,
    BACKDROP_FINALISTS = 2
};

/* The outcome for one choice of backdrop. */
typedef struct {
    unsigned backdrop; /* or NO_COLOR */
    ColorSets sets;
    BankMask *layout;      /* within the cap; NULL if a cell is overfull */
    uint32_t left_out;     /* sets that the layout has no bank for */
    unsigned banks_needed; /* as in Packing */
    bool hopeless;         /* proven not to fit */
} Attempt;

static bool has_overfull_set(const ColorSets *sets)
{
    for (uint32_t set = 0; set < sets->set_count; set++)
        if (sets->sets[set].count > sets->capacity)
            return true;
    return false;
}

static Attempt attempt_packing(Arena *arena, const PackingInput *input, unsigned backdrop,
                               bool thorough)
{
    Attempt attempt = {backdrop, color_sets_collect(arena, input, backdrop), .left_out = UINT32_MAX,
                       .hopeless = true};
    const ColorSets *sets = &attempt.sets;
    if (has_overfull_set(sets))
        return attempt;
    unsigned least = color_sets_least_banks(arena, sets);
    attempt.hopeless = least > input->most_banks;
    attempt.layout = ARENA_RAW(arena, BankMask, sets->color_count);
    BankMask *trial = ARENA_RAW(arena, BankMask, sets->color_count);

    uint64_t brief = BRIEF_EFFORT + BRIEF_EFFORT_PER_MEMBER * (uint64_t)sets->member_count;
    uint64_t fair = thorough ? FAIR_FACTOR * brief : brief;
    uint64_t full = thorough && !attempt.hopeless ? FULL_EFFORT + fair : fair;
    uint64_t spare = brief; /* for a bank that need not go */

    BankSearch *search = bank_search_start(arena, sets);
    for (uint64_t effort = 0; bank_search_run(search, effort, trial) == 0;) {
        memcpy(attempt.layout, trial, sets->color_count * sizeof *trial);
        attempt.banks_needed = MAX(bank_search_bank_count(search), 1U);
        if (attempt.banks_needed <= least)
            break;
        bank_search_drop_bank(search);
        effort = attempt.banks_needed > input->most_banks ? full : spare;
        /* Once the greedy layout has proved wasteful, more is likely to be gained. */
        spare = MIN(spare * 2, fair);
    }
    if (attempt.banks_needed != 0 && attempt.banks_needed <= input->most_banks) {
        attempt.left_out = 0;
        return attempt;
    }
    while (bank_search_bank_count(search) > input->most_banks)
        bank_search_drop_bank(search);
    attempt.left_out = bank_search_run(search, fair, attempt.layout);
    return attempt;
}

/* The colours that could be the backdrop, those in the most sets first. */
static unsigned list_backdrops(Arena *arena, const ColorSets *sets, Color *candidates)
{
    /* A backdrop must be in every overfull set, and can mend only an excess of one. */
    uint32_t *mended = ARENA_NEW(arena, uint32_t, sets->color_count), overfull = 0;
    for (uint32_t number = 0; number < sets->set_count; number++) {
        ColorSet set = sets->sets[number];
        overfull += set.count > sets->capacity;
        for (unsigned i = 0; set.count == sets->capacity + 1 && i < set.count; i++)
            mended[set.colors[i]]++;
    }
    unsigned count = 0;
    size_t affordable = BACKDROP_LEAST_CANDIDATES + BACKDROP_MEMBERS / sets->member_count;
    for (; count < MIN(affordable, BACKDROP_CANDIDATES); count++) {
        uint32_t best = 0, most = 0;
        for (uint32_t color = 0; color < sets->color_count; color++) {
            uint32_t uses = sets->holder_starts[color + 1] - sets->holder_starts[color];
            if (mended[color] == overfull && uses > most) {
                best = color;
                most = uses;
            }
        }
        if (most == 0)
            break;
        candidates[count] = sets->colors[best];
        mended[best] = UINT32_MAX;
    }
    return count;
}

/* The first attempt with a backdrop that fits, or else the one that comes nearest. */
static Attempt attempt_backdrops(Arena *arena, const PackingInput *input, Attempt best)
{
    Color candidates[BACKDROP_CANDIDATES];
    uint32_t left_out[BACKDROP_CANDIDATES];
    unsigned count = list_backdrops(arena, &best.sets, candidates);
    for (unsigned i = 0; i < count; i++) {
        Arena scratch = {0};
        left_out[i] = attempt_packing(&scratch, input, candidates[i], false).left_out;
        arena_free(&scratch);
        if (left_out[i] == 0)
            count = i + 1;
    }
    for (unsigned round = 0; round < MIN(count, BACKDROP_FINALISTS) && best.left_out > 0; round++) {
        unsigned pick = 0;
        for (unsigned i = 1; i < count; i++)
            if (left_out[i] < left_out[pick])
                pick = i;
        Attempt attempt = attempt_packing(arena, input, candidates[pick], left_out[pick] > 0);
        left_out[pick] = UINT32_MAX;
        if (attempt.left_out < best.left_out)
            best = attempt;
    }
    return best;
}

/* The banks that hold all of a set. */
static BankMask set_homes(const Attempt *attempt, ColorSet set)
{
    BankMask homes = ~(BankMask)0;
    for (unsigned i = 0; i < set.count; i++)
        homes &= attempt->layout[set.colors[i]];
    return homes;
}

static void describe_fit(Arena *arena, const PackingInput *input, const Attempt *attempt,
                         Packing *packing)
{
    const ColorSets *sets = &attempt->sets;
    Color *colors = ARENA_RAW(arena, Color, input->most_banks * input->capacity);
    BankMask *listed = ARENA_NEW(arena, BankMask, sets->color_count), seen = 0;
    uint8_t *set_banks = ARENA_NEW(arena, uint8_t, sets->set_count);
    uint8_t renumbered[PACKING_MOST_BANKS];
    packing->banks = ARENA_NEW(arena, ColorSet, input->most_banks);
    for (uint32_t number = 1; number < sets->set_count; number++) {
        ColorSet set = sets->sets[number];
        BankMask homes = set_homes(attempt, set);
        unsigned home = (unsigned)__builtin_ctzll(homes & seen ? homes & seen : homes);
        BankMask bit = (BankMask)1 << home;
        if (!(seen & bit))
            renumbered[home] = (uint8_t)packing->bank_count++;
        seen |= bit;
        set_banks[number] = renumbered[home];
        ColorSet *bank = &packing->banks[renumbered[home]];
        Color *entries = colors + renumbered[home] * input->capacity;
        bank->colors = entries;
        for (unsigned i = 0; i < set.count; i++) {
            if (!(listed[set.colors[i]] & bit))
                entries[bank->count++] = sets->colors[set.colors[i]];
            listed[set.colors[i]] |= bit;
        }
    }
    packing->bank_count = MAX(packing->bank_count, 1U);
    packing->cell_banks = ARENA_RAW(arena, uint8_t, input->cell_count);
    for (size_t cell = 0; cell < input->cell_count; cell++)
        packing->cell_banks[cell] = set_banks[sets->cell_sets[cell]];
    packing->has_backdrop = attempt->backdrop != NO_COLOR;
    packing->backdrop = packing->has_backdrop ? (Color)attempt->backdrop : 0;
}

static void describe_failure(Arena *arena, const PackingInput *input, const Attempt *attempt,
                             Packing *packing)
{
    packing->overfull = !attempt->layout;
    packing->banks_needed = attempt->banks_needed;
    packing->left_over = ARENA_RAW(arena, size_t, input->cell_count);
    for (size_t cell = 0; cell < input->cell_count; cell++) {
        ColorSet set = attempt->sets.sets[attempt->sets.cell_sets[cell]];
        if (packing->overfull ? set.count > input->capacity : set_homes(attempt, set) == 0)
            packing->left_over[packing->left_over_count++] = cell;
    }
}

bool packing_solve(Arena *arena, const PackingInput *input, Packing *packing)
{
    unsigned backdrop = input->backdrop_rule == BACKDROP_GIVEN ? input->backdrop : NO_COLOR;
    Attempt attempt = attempt_packing(arena, input, backdrop, true);
    if (attempt.left_out > 0 && input->backdrop_rule == BACKDROP_IF_NEEDED)
        attempt = attempt_backdrops(arena, input, attempt);
    *packing = (Packing){0};
    (attempt.left_out == 0 ? describe_fit : describe_failure)(arena, input, &attempt, packing);
    return attempt.left_out == 0;
}
