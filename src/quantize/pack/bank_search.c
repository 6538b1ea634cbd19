/* Packing overlapping sets into bins is NP-hard, and greedy rules fail on it once palettes share
 * many colours. So the greedy layout is only a start for a local search with constraint weights,
 * as SAT solvers have: a set that is left out is forced into the bank where that does least harm,
 * and the sets still left out grow heavier, until the banks have to make room for them. */
#include "quantize/pack/bank_search.h"

#include "base/random.h"

#include <string.h>

typedef struct {
    uint16_t *colors; /* `count` of them */
    unsigned count;
    uint8_t *lacking;    /* by set: how many of its colours are not here */
    int64_t *loss;       /* by colour: the weight of the sets with it that fit no other bank */
    uint32_t *changed;   /* by colour: the step at which it last came or went */
    uint32_t dependents; /* sets that fit no other bank */
} Bank;

/* A set goes into `bank`, and `evicted` make room for it. */
typedef struct {
    unsigned bank, evicted_count;
    uint16_t evicted[UINT8_MAX];
    int64_t loss;
} Move;

struct BankSearch {
    const ColorSets *sets;
    Bank banks[PACKING_MOST_BANKS];
    BankMask open;    /* the banks in use */
    BankMask *layout; /* by colour */
    BankMask *homes;  /* by set: the banks that it fits */
    uint32_t *weights;
    uint32_t *homeless, homeless_count;
    uint32_t *places; /* by set: where it is in `homeless` */
    uint32_t *marks;  /* by colour: `step` if it is in the set being moved */
    uint32_t step;
    uint64_t work;
    Random random;
    Move moves[2];
};

static BankMask bank_bit(unsigned bank)
{
    return (BankMask)1 << bank;
}

static unsigned first_bank(BankMask mask)
{
    return (unsigned)__builtin_ctzll(mask);
}

/* Enters a set into the tallies that depend on its homes (sign 1), or takes it out (-1). */
static void tally(BankSearch *search, uint32_t set, int sign)
{
    BankMask homes = search->homes[set];
    if (homes == 0 && sign > 0) {
        search->places[set] = search->homeless_count;
        search->homeless[search->homeless_count++] = set;
    } else if (homes == 0) {
        uint32_t last = search->homeless[--search->homeless_count];
        search->homeless[search->places[set]] = last;
        search->places[last] = search->places[set];
    } else if ((homes & (homes - 1)) == 0) {
        Bank *bank = &search->banks[first_bank(homes)];
        ColorSet members = search->sets->sets[set];
        int64_t weight = sign * (int64_t)search->weights[set];
        for (unsigned i = 0; i < members.count; i++)
            bank->loss[members.colors[i]] += weight;
        bank->dependents += (uint32_t)sign;
        search->work += members.count;
    }
}

static void toggle_home(BankSearch *search, uint32_t set, unsigned bank)
{
    tally(search, set, -1);
    search->homes[set] ^= bank_bit(bank);
    tally(search, set, 1);
}

static void toggle_color(BankSearch *search, unsigned number, uint16_t color)
{
    Bank *bank = &search->banks[number];
    const uint32_t *holder = search->sets->holders + search->sets->holder_starts[color];
    const uint32_t *end = search->sets->holders + search->sets->holder_starts[color + 1];
    uint8_t *lacking = bank->lacking;
    search->work += (uint64_t)(end - holder);
    bank->changed[color] = search->step;
    search->layout[color] ^= bank_bit(number);
    if (search->layout[color] & bank_bit(number)) {
        bank->colors[bank->count++] = color;
        for (; holder < end; holder++)
            if (--lacking[*holder] == 0)
                toggle_home(search, *holder, number);
        return;
    }
    unsigned place = 0;
    while (bank->colors[place] != color)
        place++;
    bank->colors[place] = bank->colors[--bank->count];
    for (; holder < end; holder++)
        if (lacking[*holder]++ == 0)
            toggle_home(search, *holder, number);
}

static void add_set(BankSearch *search, unsigned bank, uint32_t set)
{
    ColorSet members = search->sets->sets[set];
    for (unsigned i = 0; i < members.count; i++)
        if (!(search->layout[members.colors[i]] & bank_bit(bank)))
            toggle_color(search, bank, members.colors[i]);
}

/* The homeless set that has room in the bank and overlaps it best; 0 if none has room. */
static uint32_t best_addition(const BankSearch *search, const Bank *bank)
{
    unsigned room = search->sets->capacity - bank->count;
    uint32_t best = 0, best_shared = 0, best_size = 1;
    for (uint32_t i = 0; i < search->homeless_count && room > 0; i++) {
        uint32_t set = search->homeless[i], size = search->sets->sets[set].count;
        uint32_t shared = size - bank->lacking[set];
        /* The largest share of its colours, then the most colours. */
        uint32_t ours = shared * best_size, theirs = best_shared * size;
        if (bank->lacking[set] <= room &&
            (best == 0 || ours > theirs || (ours == theirs && size > best_size))) {
            best = set;
            best_shared = shared;
            best_size = size;
        }
    }
    return best;
}

static void fill_new_bank(Arena *arena, BankSearch *search, unsigned number)
{
    const ColorSets *sets = search->sets;
    Bank *bank = &search->banks[number];
    *bank = (Bank){.colors = ARENA_RAW(arena, uint16_t, sets->capacity),
                   .lacking = ARENA_RAW(arena, uint8_t, sets->set_count),
                   .loss = ARENA_NEW(arena, int64_t, sets->color_count),
                   .changed = ARENA_NEW(arena, uint32_t, sets->color_count)};
    for (uint32_t set = 0; set < sets->set_count; set++)
        bank->lacking[set] = (uint8_t)sets->sets[set].count;
    search->open |= bank_bit(number);
    for (uint32_t set; (set = best_addition(search, bank)) != 0;)
        add_set(search, number, set);
}

BankSearch *bank_search_start(Arena *arena, const ColorSets *sets)
{
    BankSearch *search = ARENA_NEW(arena, BankSearch, 1);
    search->sets = sets;
    search->layout = ARENA_NEW(arena, BankMask, sets->color_count);
    search->marks = ARENA_NEW(arena, uint32_t, sets->color_count);
    search->homes = ARENA_NEW(arena, BankMask, sets->set_count);
    search->weights = ARENA_RAW(arena, uint32_t, sets->set_count);
    search->homeless = ARENA_RAW(arena, uint32_t, sets->set_count);
    search->places = ARENA_RAW(arena, uint32_t, sets->set_count);
    for (uint32_t set = 1; set < sets->set_count; set++) {
        search->weights[set] = 1;
        tally(search, set, 1);
    }
    for (unsigned bank = 0; bank < PACKING_MOST_BANKS && search->homeless_count > 0; bank++)
        fill_new_bank(arena, search, bank);
    return search;
}

unsigned bank_search_bank_count(const BankSearch *search)
{
    return (unsigned)__builtin_popcountll(search->open);
}

void bank_search_drop_bank(BankSearch *search)
{
    unsigned least = first_bank(search->open);
    for (BankMask rest = search->open; rest != 0; rest &= rest - 1)
        if (search->banks[first_bank(rest)].dependents <= search->banks[least].dependents)
            least = first_bank(rest);
    while (search->banks[least].count > 0)
        toggle_color(search, least, search->banks[least].colors[0]);
    search->open &= ~bank_bit(least);
}

/* Of colours that are needed equally, the one that has been there longest goes first. */
static bool is_needed_less(const Bank *bank, uint16_t a, uint16_t b)
{
    return bank->loss[a] != bank->loss[b] ? bank->loss[a] < bank->loss[b]
                                          : bank->changed[a] < bank->changed[b];
}

static void plan_move(BankSearch *search, uint32_t set, unsigned number, Move *move)
{
    const Bank *bank = &search->banks[number];
    unsigned wanted = bank->count + bank->lacking[set], count = 0;
    uint16_t *colors = move->evicted;
    move->bank = number;
    move->evicted_count = wanted - MIN(wanted, search->sets->capacity);
    move->loss = 0;
    for (unsigned i = 0; i < bank->count; i++) {
        colors[count] = bank->colors[i];
        count += search->marks[bank->colors[i]] != search->step;
    }
    for (unsigned place = 0; place < move->evicted_count && place < count; place++) {
        unsigned least = place;
        for (unsigned i = place + 1; i < count; i++)
            if (is_needed_less(bank, colors[i], colors[least]))
                least = i;
        uint16_t color = colors[least];
        colors[least] = colors[place];
        colors[place] = color;
        move->loss += bank->loss[color];
    }
    search->work += bank->count + move->evicted_count * count;
}

static void take_step(BankSearch *search)
{
    uint32_t set = search->homeless[random_below(&search->random, search->homeless_count)];
    ColorSet members = search->sets->sets[set];
    search->step++;
    for (unsigned i = 0; i < members.count; i++)
        search->marks[members.colors[i]] = search->step;

    Move *best = &search->moves[0], *other = &search->moves[1];
    best->loss = INT64_MAX;
    uint32_t ties = 0;
    for (BankMask rest = search->open; rest != 0; rest &= rest - 1) {
        plan_move(search, set, first_bank(rest), other);
        if (other->loss < best->loss)
            ties = 0;
        if (other->loss <= best->loss && random_below(&search->random, ++ties) == 0) {
            Move *beaten = best;
            best = other;
            other = beaten;
        }
    }
    for (unsigned i = 0; i < best->evicted_count; i++)
        toggle_color(search, best->bank, best->evicted[i]);
    add_set(search, best->bank, set);

    for (uint32_t i = 0; i < search->homeless_count; i++)
        search->weights[search->homeless[i]]++;
    search->work += search->homeless_count;
}

uint32_t bank_search_run(BankSearch *search, uint64_t effort, BankMask *layout)
{
    uint32_t fewest = UINT32_MAX;
    search->work = 0;
    for (;;) {
        if (search->homeless_count < fewest) {
            fewest = search->homeless_count;
            memcpy(layout, search->layout, search->sets->color_count * sizeof *layout);
        }
        if (fewest == 0 || search->work >= effort)
            return fewest;
        take_step(search);
    }
}
