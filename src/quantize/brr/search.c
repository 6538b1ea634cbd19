#include "quantize/brr/search.h"

#include <string.h>

enum { CARRIED_PATHS = 8, ALL_PATHS = TRELLIS_STATES * TRELLIS_CODINGS };

/* Codings are numbered by filter, then by shift. This one has filter 0 and reaches any sample. */
enum { SAFE_CODING = BRR_LARGEST_SHIFT - 1 };

typedef struct {
    Arena *arena;
    RankKernel *rank;
    SearchKernel *search;
    Codings all, chosen;
    uint8_t headers[TRELLIS_CODINGS]; /* of the chosen */
    Trellis trellis;
} Search;

/* Returns the header of a block in that coding. */
static uint8_t set_coding(Codings *codings, unsigned place, unsigned number)
{
    unsigned filter = number / BRR_LARGEST_SHIFT, step_bits = number % BRR_LARGEST_SHIFT;
    codings->last_weight[place] = brr_filter_weights(filter).last;
    codings->before_weight[place] = brr_filter_weights(filter).before;
    codings->step_bits[place] = (int32_t)step_bits;
    return (uint8_t)((step_bits + 1) << 4 | filter << 2);
}

/* Puts `index` among the `count` cheapest so far, of which `most` are kept. Returns their count. */
static size_t insert_by_cost(unsigned *order, size_t count, size_t most, const float *costs,
                             unsigned index)
{
    if (count && count == most && costs[index] >= costs[order[count - 1]])
        return count;
    size_t at = MIN(count, most - 1);
    for (; at && costs[order[at - 1]] > costs[index]; at--)
        order[at] = order[at - 1];
    order[at] = index;
    return MIN(count + 1, most);
}

static void choose_codings(Search *search, const int32_t *shaped, BrrHistory history,
                           bool unfiltered)
{
    float costs[ALL_CODINGS];
    search->rank(shaped, &search->all, history, costs);
    unsigned order[TRELLIS_CODINGS] = {0};
    size_t count = 0;
    for (unsigned i = 0; i < (unfiltered ? BRR_LARGEST_SHIFT : ALL_CODINGS); i++)
        count = insert_by_cost(order, count, TRELLIS_CODINGS, costs, i);
    for (unsigned i = 0; i < count; i++)
        search->headers[i] = set_coding(&search->chosen, i, order[i]);
}

/* The best paths get the lowest states, which are the last to compete with each other. */
static void start_paths(Paths *paths, Endings from)
{
    for (size_t state = 0; state < TRELLIS_STATES; state++) {
        Ending start = state < from.count ? from.items[state] : (Ending){.cost = COST_OF_POP};
        for (unsigned coding = 0; coding < TRELLIS_CODINGS; coding++) {
            paths->last[state][coding] = start.history.last;
            paths->before[state][coding] = start.history.before;
            paths->cost[state][coding] = start.cost;
        }
    }
}

/* Fills in the block that led to a state, and returns the state that it began in. */
static unsigned trace_back(const Search *search, unsigned state, unsigned coding, uint8_t *block)
{
    block[0] = search->headers[coding];
    for (unsigned n = BRR_BLOCK_SAMPLES; n--;) {
        unsigned step = (unsigned)search->trellis.trail[n][state][coding];
        block[1 + n / 2] |= (uint8_t)((step >> 1 & 15) << (n % 2 ? 0 : 4));
        state = state / 2 + (step & 1) * (TRELLIS_STATES / 2);
    }
    return state;
}

static bool has_history(const Ending *endings, size_t count, BrrHistory history)
{
    for (size_t i = 0; i < count; i++)
        if (endings[i].history.last == history.last && endings[i].history.before == history.before)
            return true;
    return false;
}

static Endings search_block(Search *search, const int32_t *shaped, Endings from, size_t most)
{
    Paths *paths = &search->trellis.paths;
    start_paths(paths, from);
    search->search(shaped, &search->chosen, &search->trellis);

    float costs[ALL_PATHS];
    unsigned order[ALL_PATHS] = {0};
    size_t ranked = 0, count = 0;
    memcpy(costs, paths->cost, sizeof costs);
    /* The likeliest coding first, so that most of the others are turned away at once. */
    for (unsigned coding = 0; coding < TRELLIS_CODINGS; coding++)
        for (unsigned path = coding; path < ALL_PATHS; path += TRELLIS_CODINGS)
            if (costs[path] < COST_OF_POP)
                ranked = insert_by_cost(order, ranked, MIN(most, ALL_PATHS), costs, path);

    Ending *endings = ARENA_NEW(search->arena, Ending, ranked);
    for (size_t i = 0; i < ranked; i++) {
        unsigned state = order[i] / TRELLIS_CODINGS, coding = order[i] % TRELLIS_CODINGS;
        BrrHistory history = {paths->last[state][coding], paths->before[state][coding]};
        if (has_history(endings, count, history))
            continue;
        Ending *ending = &endings[count++];
        ending->history = history;
        ending->cost = costs[order[i]] - costs[order[0]];
        ending->earlier = &from.items[trace_back(search, state, coding, ending->block)];
    }
    return (Endings){endings, count};
}

Endings search_run(Arena *arena, VectorLevel vector, const Run *run)
{
    Search *search = ARENA_NEW(arena, Search, 1);
    search->arena = arena;
    search->rank = KERNEL_PICK(vector, trellis_rank);
    search->search = KERNEL_PICK(vector, trellis_search);
    for (unsigned i = 0; i < ALL_CODINGS; i++)
        set_coding(&search->all, i, i);

    Ending *start = ARENA_NEW(arena, Ending, 1);
    start->history = run->history;
    Endings endings = {start, 1};
    for (size_t block = 0; block < run->blocks; block++) {
        const int32_t *shaped = run->shaped + block * BRR_BLOCK_SAMPLES;
        size_t most = block + 1 < run->blocks ? CARRIED_PATHS : run->endings;
        choose_codings(search, shaped, endings.items[0].history, !block && run->unfiltered_start);
        Endings next = search_block(search, shaped, endings, most);
        if (!next.count) {
            search->headers[0] = set_coding(&search->chosen, 0, SAFE_CODING);
            next = search_block(search, shaped, endings, most);
        }
        endings = next;
    }
    return endings;
}

void search_write(const Ending *ending, uint8_t *end)
{
    for (; ending->earlier; ending = ending->earlier) {
        end -= BRR_BLOCK_BYTES;
        memcpy(end, ending->block, BRR_BLOCK_BYTES);
    }
}
