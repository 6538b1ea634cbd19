/* A beam search for weighted set cover. Some square must take the first pixel, in reading order,
 * that is still uncovered; it need not start above that pixel, and only a few places across are
 * worth trying. Partial covers of equal cost compete by the "spread" of what they leave: its area
 * once every pixel is widened to a small square, which makes crumbs and ragged edges dear. */
#include "kinds/animation/cover.h"
#include "snes/tile.h"

enum { SPREAD = 8 /* windows_emptied is written for this */ };

typedef struct State {
    const struct State *parent;
    Square square;    /* the last that was placed */
    int spread;       /* less the whole frame's */
    Mask left;        /* the pixels that are not covered yet */
    uint8_t *slivers; /* of each line, from COVER_LARGEST_SIDE above the frame */
    int x, y;         /* the first pixel that is left */
} State;

/* A state that has been scored and not yet made. */
typedef struct {
    const State *parent;
    Square square;
    int spread;
    size_t order;
} Move;

typedef ARRAY(Move) Moves;

typedef struct {
    Arena arena;
    CoverProblem problem;
    int bound; /* the cost to beat */
    size_t mask_size, slivers_size;
    Moves *moves; /* by cost, in a ring */
    int ring_size;
    Squares **offers_by_row;
} Search;

static uint64_t square_row(const Square *square, int y)
{
    if (y < square->y || y >= square->y + square->side)
        return 0;
    return square->rows ? square->rows[y - square->y] : mask_ones(square->side);
}

/* Of the windows of SPREAD x SPREAD pixels that start in COLUMNS columns from `from`, those that
 * the square leaves empty. Each word has a row as it is, and above that the row less the square. */
enum { MARGIN = SPREAD - 1, HALF = MASK_WORD_BITS / 2, COLUMNS = HALF - MARGIN };

static int windows_emptied(const State *state, const Square *square, int from)
{
    uint64_t last = 0, pairs[2] = {0}, fours[4] = {0}, emptied = 0;
    int count = 0, end = square->y + square->side + MARGIN;
    for (int y = state->y; y < end; y++) {
        uint64_t row = mask_read(&state->left, from, y) & mask_ones(HALF);
        row |= (row & ~mask_shift(square_row(square, y), square->x - from)) << HALF;
        uint64_t pair = row | last, four = pair | pairs[y & 1], any = four | fours[y & 3];
        last = row, pairs[y & 1] = pair, fours[y & 3] = four;
        any |= any >> 1;
        any |= any >> 2;
        any |= any >> 4;
        emptied = emptied << HALF | ((any ^ any >> HALF) & mask_ones(COLUMNS));
        if ((end - y) & 1) {
            count += mask_count(emptied);
            emptied = 0;
        }
    }
    return count;
}

static int spread_removed(const State *state, const Square *square)
{
    int removed = 0;
    for (int x = square->x - MARGIN; x < square->x + square->side; x += COLUMNS)
        removed += windows_emptied(state, square, x);
    return removed;
}

static bool has_room(const Search *search, const State *state, int top, int side)
{
    for (int y = top; y < top + side; y++)
        if (state->slivers[COVER_LARGEST_SIDE + y] + side / TILE_SIDE >
            search->problem.most_slivers)
            return false;
    return true;
}

static void add_move(Search *search, const State *state, int cost, Square square)
{
    cost += cover_square_cost(&square, search->problem.prices);
    if (cost >= search->bound || !has_room(search, state, square.y, square.side))
        return;
    Moves *moves = &search->moves[cost % search->ring_size];
    int gain = spread_removed(state, &square);
    ARRAY_PUSH(&search->arena, moves, (Move){state, square, state->spread - gain, moves->count});
}

/* Moves a square up as far as it can go without losing a pixel, to leave the lines below free. */
static Square raised(const Search *search, const State *state, Square square)
{
    int last = square.y + square.side - 1;
    while (!(mask_read(&state->left, square.x, last) & mask_ones(square.side)))
        last--;
    square.y = last - square.side + 1;
    while (square.y < state->y && !has_room(search, state, square.y, square.side))
        square.y++;
    return square;
}

/* A square is worth trying if its left column has a pixel, and it gains one on the right over the
 * last that was tried. */
static void add_squares(Search *search, const State *state, int cost, int side)
{
    int from = state->x - side + 1;
    uint64_t lefts = 0, rights = 0;
    for (int y = state->y; y < state->y + side; y++) {
        lefts |= mask_read(&state->left, from, y);
        rights |= mask_read(&state->left, state->x, y);
    }
    uint64_t reached = 0;
    for (lefts &= mask_ones(side); lefts; lefts &= lefts - 1) {
        int shift = __builtin_ctzll(lefts);
        if ((rights & mask_ones(shift + 1)) == reached)
            continue;
        reached = rights & mask_ones(shift + 1);
        add_move(search, state, cost,
                 raised(search, state, (Square){from + shift, state->y, side}));
    }
}

/* The offers that cover a pixel. Few pixels are ever the first that is left. */
static const Squares *offers_at(Search *search, int x, int y)
{
    const CoverProblem *problem = &search->problem;
    if (!problem->offers.count)
        return &problem->offers;
    Squares **row = &search->offers_by_row[y];
    if (!*row)
        *row = ARENA_NEW(&search->arena, Squares, (size_t)problem->mask.width);
    Squares *found = &(*row)[x];
    if (found->capacity)
        return found;
    found->items = arena_grow(&search->arena, NULL, 0, &found->capacity, sizeof(Square));
    for (size_t i = 0; i < problem->offers.count; i++) {
        const Square *offer = &problem->offers.items[i];
        if (mask_shift(square_row(offer, y), offer->x - x) & 1)
            ARRAY_PUSH(&search->arena, found, *offer);
    }
    return found;
}

static void add_moves(Search *search, const State *state, int cost)
{
    const CoverProblem *problem = &search->problem;
    const Squares *offers = offers_at(search, state->x, state->y);
    for (size_t i = 0; i < offers->count; i++)
        add_move(search, state, cost, offers->items[i]);
    add_squares(search, state, cost, problem->sizes.large);
    if (problem->sizes.small != problem->sizes.large)
        add_squares(search, state, cost, problem->sizes.small);
}

/* Sets x and y. False if nothing is left. */
static bool find_first(State *state)
{
    const Mask *left = &state->left;
    for (; state->y < left->height; state->y++)
        for (int word = 0; word < left->stride; word++) {
            uint64_t bits = left->words[state->y * left->stride + word];
            if (bits) {
                state->x = word * MASK_WORD_BITS + __builtin_ctzll(bits);
                return true;
            }
        }
    return false;
}

/* The fewest slivers that what is left of a line can take. */
static int slivers_needed(const Mask *left, int y)
{
    int count = 0;
    for (int x = 0; x < left->width;) {
        uint64_t bits = mask_read(left, x, y);
        x += bits ? __builtin_ctzll(bits) + TILE_SIDE : MASK_WORD_BITS;
        count += bits != 0;
    }
    return count;
}

static void add_slivers(State *state, int top, int side)
{
    uint8_t *slivers = state->slivers + COVER_LARGEST_SIDE + top;
    for (int y = 0; y < side; y++)
        slivers[y] = (uint8_t)(slivers[y] + side / TILE_SIDE);
}

/* Fills in a state whose memory is there. False if some line can no longer be finished. */
static bool make_move(const Search *search, const Move *move, State *state)
{
    const Square *square = &move->square;
    state->parent = move->parent;
    state->square = *square;
    state->spread = move->spread;
    state->y = move->parent->y;
    memcpy(state->left.words, move->parent->left.words, search->mask_size);
    memcpy(state->slivers, move->parent->slivers, search->slivers_size);
    add_slivers(state, square->y, square->side);
    for (int y = square->y; y < square->y + square->side; y++) {
        mask_clear(&state->left, square->x, y, square_row(square, y));
        if (y >= state->y &&
            state->slivers[COVER_LARGEST_SIDE + y] + slivers_needed(&state->left, y) >
                search->problem.most_slivers)
            return false;
    }
    return true;
}

static State *new_state(Search *search)
{
    State *state = ARENA_NEW(&search->arena, State, 1);
    state->left = search->problem.mask;
    state->left.words = arena_alloc(&search->arena, search->mask_size + search->slivers_size, 1);
    state->slivers = (uint8_t *)state->left.words + search->mask_size;
    return state;
}

static bool is_better(const Move *a, const Move *b)
{
    return a->spread != b->spread ? a->spread < b->spread : a->order < b->order;
}

/* Few moves are ever made, so they are kept as a heap and not sorted. */
static void sift_down(Moves *heap, size_t at)
{
    Move *items = heap->items, move = items[at];
    for (size_t child; (child = 2 * at + 1) < heap->count; at = child) {
        child += child + 1 < heap->count && is_better(&items[child + 1], &items[child]);
        if (is_better(&move, &items[child]))
            break;
        items[at] = items[child];
    }
    items[at] = move;
}

static Move take_best(Moves *heap)
{
    Move best = heap->items[0];
    heap->items[0] = heap->items[--heap->count];
    sift_down(heap, 0);
    return best;
}

/* Makes the best states of one cost, and scores their moves. Returns one that is a whole cover. */
static const State *advance(Search *search, int cost, const State **kept)
{
    Moves *moves = &search->moves[cost % search->ring_size];
    for (size_t at = moves->count / 2; at > 0; at--)
        sift_down(moves, at - 1);
    int count = 0;
    State *state = NULL;
    while (moves->count && count < search->problem.beam) {
        Move move = take_best(moves);
        state = state ? state : new_state(search);
        bool worthwhile = make_move(search, &move, state);
        for (int k = count - 1; worthwhile && k >= 0 && kept[k]->spread == state->spread; k--)
            worthwhile = memcmp(kept[k]->left.words, state->left.words, search->mask_size) != 0;
        if (!worthwhile)
            continue;
        if (!find_first(state))
            return state;
        add_moves(search, state, cost);
        kept[count++] = state;
        state = NULL;
    }
    moves->count = 0;
    return NULL;
}

static Mask mirrored_mask(Arena *arena, Mask mask, int flips)
{
    Mask result = mask;
    result.words = ARENA_RAW(arena, uint64_t, (size_t)(mask.stride * mask.height));
    for (int at = 0; at < mask.stride * mask.height; at++) {
        int x = at % mask.stride * MASK_WORD_BITS, y = at / mask.stride;
        uint64_t bits = mask_read(&mask, flips & 1 ? mask.width - MASK_WORD_BITS - x : x,
                                  flips & 2 ? mask.height - 1 - y : y);
        result.words[at] = flips & 1 ? mask_reverse(bits, MASK_WORD_BITS) : bits;
    }
    return result;
}

static Square mirrored_square(Arena *arena, Square square, const Mask *mask, int flips)
{
    if (flips & 1)
        square.x = mask->width - square.x - square.side;
    if (flips & 2)
        square.y = mask->height - square.y - square.side;
    if (square.rows) {
        Mask rows = {square.side, square.side, 1, (uint64_t *)square.rows};
        square.rows = mirrored_mask(arena, rows, flips).words;
    }
    return square;
}

void cover_improve(Arena *arena, const CoverProblem *problem, int flips, Cover *best)
{
    const Mask *mask = &problem->mask;
    Search search = {.problem = *problem,
                     .bound = best->cost,
                     .mask_size = sizeof(uint64_t) * (size_t)(mask->stride * mask->height),
                     .slivers_size = (size_t)mask->height + 2 * COVER_LARGEST_SIDE};
    search.ring_size =
        cover_square_cost(&(Square){.side = problem->sizes.large}, problem->prices) + 1;
    search.moves = ARENA_NEW(&search.arena, Moves, (size_t)search.ring_size);
    search.offers_by_row = ARENA_NEW(&search.arena, Squares *, (size_t)mask->height);
    search.problem.offers = (Squares){0};
    for (size_t i = 0; i < problem->offers.count; i++)
        ARRAY_PUSH(&search.arena, &search.problem.offers,
                   mirrored_square(&search.arena, problem->offers.items[i], mask, flips));
    State *start = new_state(&search);
    start->left = mirrored_mask(&search.arena, *mask, flips);
    for (size_t i = 0; i < problem->placed.count; i++) {
        Square square = problem->placed.items[i];
        add_slivers(start, flips & 2 ? mask->height - square.y - square.side : square.y,
                    square.side);
    }
    if (find_first(start))
        add_moves(&search, start, 0);
    else
        *best = (Cover){0};

    const State **kept = ARENA_RAW(&search.arena, const State *, (size_t)problem->beam);
    for (int cost = 1; cost < best->cost; cost++) {
        const State *found = advance(&search, cost, kept);
        if (!found)
            continue;
        size_t count = 0;
        for (const State *state = found; state != start; state = state->parent)
            count++;
        *best = (Cover){{ARENA_RAW(arena, Square, count), count, count}, cost};
        for (const State *state = found; state != start; state = state->parent)
            best->squares.items[--count] = mirrored_square(arena, state->square, mask, flips);
    }
    arena_free(&search.arena);
}
