#include "quantize/hicolor/adaptive.h"

#include "quantize/hicolor/grouping.h"

/* Early passes each try a new grouping. Late ones keep the best, and try single tiles elsewhere. */
enum { EARLY_PASSES = 3, MOVES_IN_A_PASS = 4, MOVES_WEIGHED = 12, POLISH_PASSES = 2 };

/* A set of palettes, as bits. */
enum { ALL_PALETTES = (1 << HICOLOR_SEGMENTS) - 1 };

typedef struct {
    RowLayout layout;
    uint32_t costs[HICOLOR_SEGMENTS][HICOLOR_COLUMNS]; /* each tile's error with each palette */
} Attempt;

typedef struct {
    Row *row;
    Cluster *whole;
    Random random;
    Attempt best;
} Search;

static void price_tiles(Cluster *whole, const RowPalette *palette, uint32_t *costs)
{
    uint32_t distances[HICOLOR_COLUMNS][TILE_PIXELS];
    cluster_assign(whole, palette->colors, palette->count, NULL, (uint32_t *)distances);
    for (size_t column = 0; column < HICOLOR_COLUMNS; column++) {
        uint32_t cost = 0;
        for (size_t i = 0; i < TILE_PIXELS; i++)
            cost += distances[column][i];
        costs[column] = cost;
    }
}

/* Gives each tile its best palette. Returns the palettes that gained or lost one. */
static unsigned choose_palettes(Attempt *attempt)
{
    RowLayout *layout = &attempt->layout;
    unsigned changed = 0;
    layout->error = 0;
    for (size_t column = 0; column < HICOLOR_COLUMNS; column++) {
        unsigned old = layout->choices[column], best = old;
        for (unsigned number = 0; number < HICOLOR_SEGMENTS; number++)
            if (attempt->costs[number][column] < attempt->costs[best][column])
                best = number;
        changed |= best == old ? 0 : 1U << best | 1U << old;
        layout->choices[column] = (uint8_t)best;
        layout->error += attempt->costs[best][column];
    }
    return changed;
}

/* Fits some palettes to their tiles, then the tiles to the palettes. Neither adds error. */
static unsigned refit(const Search *search, Attempt *attempt, unsigned palettes, unsigned passes)
{
    for (unsigned number = 0; number < HICOLOR_SEGMENTS; number++) {
        RowPalette *palette = &attempt->layout.palettes[number];
        if (!(palettes >> number & 1) || !row_load(search->row, attempt->layout.choices, number))
            continue;
        row_fit(search->row, palette, passes);
        price_tiles(search->whole, palette, attempt->costs[number]);
    }
    return choose_palettes(attempt);
}

static void keep_if_better(Search *search, const Attempt *attempt)
{
    if (attempt->layout.error < search->best.layout.error)
        search->best = *attempt;
}

static void try_grouping(Search *search, const Grouping *grouping, unsigned passes)
{
    Attempt attempt = {0};
    memset(attempt.costs, UINT8_MAX, sizeof attempt.costs);
    grouping_guess(grouping, &search->random, attempt.layout.choices);
    unsigned changed = refit(search, &attempt, ALL_PALETTES, passes);
    refit(search, &attempt, changed, passes);
    keep_if_better(search, &attempt);
}

/* Of a few random moves, forces the one that costs its tile least, and lets the palettes follow. */
static void try_move(Search *search)
{
    Attempt attempt = search->best;
    uint8_t *choices = attempt.layout.choices;
    uint64_t least = UINT64_MAX;
    unsigned tile = 0, target = 0;
    for (unsigned i = 0; i < MOVES_WEIGHED; i++) {
        unsigned column = random_below(&search->random, HICOLOR_COLUMNS), from = choices[column];
        unsigned to =
            (from + 1 + random_below(&search->random, HICOLOR_SEGMENTS - 1)) % HICOLOR_SEGMENTS;
        uint64_t percent =
            UINT64_C(100) * attempt.costs[to][column] / (attempt.costs[from][column] + 1);
        if (percent < least) {
            least = percent;
            tile = column;
            target = to;
        }
    }
    unsigned changed = 1U << choices[tile] | 1U << target;
    choices[tile] = (uint8_t)target;
    changed = refit(search, &attempt, changed, 1);
    refit(search, &attempt, changed, 1);
    keep_if_better(search, &attempt);
}

RowLayout row_adapt(Row *row, Cluster *whole, unsigned passes)
{
    Search search = {.row = row, .whole = whole, .best.layout.error = UINT64_MAX};
    Grouping grouping;
    cluster_load(whole, row->pixels, ROW_PIXELS);
    grouping_init(&grouping, whole);
    try_grouping(&search, &grouping, 0);
    for (unsigned pass = 0; pass < passes && search.best.layout.error; pass++) {
        if (pass < EARLY_PASSES)
            try_grouping(&search, &grouping, 1);
        else
            for (unsigned move = 0; move < MOVES_IN_A_PASS; move++)
                try_move(&search);
        refit(&search, &search.best, ALL_PALETTES, POLISH_PASSES);
    }
    return search.best.layout;
}
