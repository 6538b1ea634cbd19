/* A shortest path through the block, where a token costs its bytes and its clocks. What a path can
 * do next depends on the last distance that it gave, so each place keeps the two cheapest arrivals
 * that differ in that. */
#include "compress/parse.h"

#include "compress/matches.h"

enum {
    ARRIVALS = 2,
    UNREACHED = INT32_MAX,
    /* A long match is tried only at so many of its greatest lengths. What could follow a shorter
     * one can mostly start later as well. */
    COUNTED_TRIES = 8,
    SHORTEST_COUNTED = 3,
};

typedef struct {
    uint32_t cost;
    Step step;
    uint16_t from; /* which arrival at the place where the step starts */
} Arrival;

typedef struct {
    unsigned token, literals, length;
    uint32_t cost;
    const uint32_t *costs; /* by length, if it is counted */
} Choice;

typedef ARRAY(Choice) Choices; /* the counted first, then by length */

typedef struct {
    Matcher *matcher;
    Arrival (*arrivals)[ARRIVALS];
    Choices by_source[SOURCE_COUNT], same_by_literals[TOKEN_MOST_LITERALS + 1];
    Choice literal_run;
    size_t run_start;
} Parser;

static uint32_t price(unsigned token, unsigned length)
{
    return token_size(token, length) * CLOCKS_PER_BYTE + token_clocks(token, length);
}

static void add_choice(Arena *arena, Parser *parser, unsigned token)
{
    Token shape = TOKENS[token];
    Choice choice = {token, shape.literals, shape.length};
    if (shape.length == TOKEN_COUNTED) {
        uint32_t *costs = ARENA_NEW(arena, uint32_t, TOKEN_LONGEST + 1);
        for (unsigned length = 1; length <= TOKEN_LONGEST; length++)
            costs[length] = price(token, length);
        choice.costs = costs;
    } else {
        choice.cost = price(token, shape.length);
    }
    if (shape.source == FROM_STREAM && choice.costs) {
        parser->literal_run = choice;
        return;
    }
    Choices *choices = shape.source == FROM_SAME ? &parser->same_by_literals[shape.literals]
                                                 : &parser->by_source[shape.source];
    ARRAY_PUSH(arena, choices, choice);
    size_t place = choices->count - 1;
    for (; place > 0 && choices->items[place - 1].length > choice.length; place--)
        choices->items[place] = choices->items[place - 1];
    choices->items[place] = choice;
}

static inline void arrive(Arrival *best, uint32_t cost, unsigned token, unsigned length,
                          unsigned distance, unsigned from)
{
    if (cost >= best[1].cost)
        return;
    Arrival arrival = {
        cost, {(uint16_t)token, (uint16_t)length, (uint16_t)distance}, (uint16_t)from};
    bool differs = best[0].step.distance != distance;
    if (cost < best[0].cost) {
        if (differs)
            best[1] = best[0];
        best[0] = arrival;
    } else if (differs) {
        best[1] = arrival;
    }
}

/* Tries tokens whose source gives up to `longest` bytes at `at`. A `distance` of 0 leaves the last.
 */
static inline void try_choices(Parser *parser, const Choices *choices, size_t at, unsigned longest,
                               unsigned distance, unsigned from)
{
    Arrival(*here)[ARRIVALS] = parser->arrivals + at;
    const Choice *choice = choices->items;
    for (size_t left = choices->count; left > 0 && choice->length <= longest; left--, choice++) {
        if (choice->literals > at)
            continue;
        const Arrival *start = &(*(here - choice->literals))[from];
        unsigned last = distance ? distance : start->step.distance;
        if (!choice->costs) {
            arrive(here[choice->length], start->cost + choice->cost, choice->token, choice->length,
                   last, from);
            continue;
        }
        for (unsigned length = longest;
             length >= SHORTEST_COUNTED && length + COUNTED_TRIES > longest; length--)
            arrive(here[length], start->cost + choice->costs[length], choice->token, length, last,
                   from);
    }
}

static void try_same_distance(Parser *parser, const uint8_t *data, size_t at)
{
    for (size_t literals = 0; literals <= MIN(at, TOKEN_MOST_LITERALS); literals++) {
        const Choices *choices = &parser->same_by_literals[literals];
        for (unsigned from = 0; from < ARRIVALS && choices->count > 0; from++) {
            size_t distance = parser->arrivals[at - literals][from].step.distance;
            if (distance > 0 && data[at] == data[at - distance])
                try_choices(parser, choices, at, matcher_length(parser->matcher, at, distance), 0,
                            from);
        }
    }
}

/* Every literal of a run costs the same, so one start is the best until it is out of reach. */
static void end_literal_run(Parser *parser, size_t at)
{
    const uint32_t *costs = parser->literal_run.costs;
    size_t first = at - 1;
    if (at - parser->run_start > TOKEN_LONGEST)
        first = parser->run_start = at - TOKEN_LONGEST;
    uint32_t best = parser->arrivals[parser->run_start][0].cost + costs[at - parser->run_start];
    for (size_t start = first; start < at; start++) {
        uint32_t cost = parser->arrivals[start][0].cost + costs[at - start];
        if (cost <= best) {
            best = cost;
            parser->run_start = start;
        }
    }
    arrive(parser->arrivals[at], best, parser->literal_run.token,
           (unsigned)(at - parser->run_start), parser->arrivals[parser->run_start][0].step.distance,
           0);
}

static Steps trace_back(Arena *arena, const Parser *parser, size_t size)
{
    Steps steps = {ARENA_RAW(arena, Step, size) + size, 0};
    for (size_t at = size, which = 0; at > 0; steps.count++) {
        const Arrival *arrival = &parser->arrivals[at][which];
        *--steps.items = arrival->step;
        at -= (size_t)arrival->step.length + TOKENS[arrival->step.token].literals;
        which = arrival->from;
    }
    return steps;
}

Steps parse_block(Arena *arena, Bytes data)
{
    Parser parser = {.matcher = matcher_new(arena, data),
                     .arrivals = arena_alloc(arena, data.size + 1, sizeof *parser.arrivals)};
    for (unsigned token = TOKEN_END + 1; token < TOKEN_COUNT; token++)
        add_choice(arena, &parser, token);
    for (size_t at = 0; at <= data.size; at++)
        parser.arrivals[at][0].cost = parser.arrivals[at][1].cost = UNREACHED;
    parser.arrivals[0][0].cost = 0;

    for (size_t at = 0; at < data.size; at++) {
        const Matches *matches = matcher_next(parser.matcher);
        for (Source source = 0; source < FROM_SAME; source++)
            if (matches->length[source] > 0)
                try_choices(&parser, &parser.by_source[source], at, matches->length[source],
                            matches->distance[source], 0);
        try_same_distance(&parser, data.data, at);
        end_literal_run(&parser, at + 1);
    }
    return trace_back(arena, &parser, data.size);
}
