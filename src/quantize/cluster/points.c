#include "quantize/cluster/points.h"

#include <string.h>

#define WIDEN(level) ((level) << 3 | (level) >> 2)
#define BELOW(twice) ((twice)*31 / (2 * UINT8_MAX))
#define ROUNDS_UP(twice) ((twice) >= WIDEN(BELOW(twice)) + WIDEN(BELOW(twice) + 1))
#define SHOWN_1(twice) WIDEN(BELOW(twice) + ROUNDS_UP(twice))
#define SHOWN_4(at) SHOWN_1(at), SHOWN_1((at) + 1), SHOWN_1((at) + 2), SHOWN_1((at) + 3)
#define SHOWN_16(at) SHOWN_4(at), SHOWN_4((at) + 4), SHOWN_4((at) + 8), SHOWN_4((at) + 12)
#define SHOWN_64(at) SHOWN_16(at), SHOWN_16((at) + 16), SHOWN_16((at) + 32), SHOWN_16((at) + 48)

const uint8_t NEAREST_SHOWN[] = {SHOWN_64(0),   SHOWN_64(64),  SHOWN_64(128), SHOWN_64(192),
                                 SHOWN_64(256), SHOWN_64(320), SHOWN_64(384), SHOWN_64(448)};

void points_init(Arena *arena, PointSet *set, size_t most_points)
{
    size_t room = most_points + POINT_BLOCK;
    set->red_green = ARENA_NEW(arena, int32_t, room);
    set->blue = ARENA_NEW(arena, int32_t, room);
    set->keys = ARENA_NEW(arena, int32_t, room);
    set->weights = ARENA_NEW(arena, int32_t, room);
    set->groups = ARENA_NEW(arena, int32_t, room);
    set->masses = ARENA_RAW(arena, Mass, room);
}

static void give_all_to_first_entry(PointSet *set)
{
    memset(set->groups, 0, set->count * sizeof *set->groups);
    memset(set->group_masses, 0, set->group_count * sizeof *set->group_masses);
    set->group_masses[0] = set->total;
    set->group_count = 0;
}

void points_load(PointSet *set, const ClusterPoint *points, size_t count)
{
    int32_t *red_green = set->red_green, *blue = set->blue, *weights = set->weights;
    Mass *masses = set->masses, total = {0};
    int64_t squares = 0;
    for (size_t i = 0; i < count; i++) {
        int32_t r = points[i].r - MIDDLE, g = points[i].g - MIDDLE, b = points[i].b - MIDDLE;
        int64_t weight = points[i].weight;
        red_green[i] = pair_of(r * PLACE_UNIT, g * PLACE_UNIT);
        blue[i] = pair_of(b * PLACE_UNIT, 0);
        weights[i] = (int32_t)weight;
        masses[i] = (Mass){r * weight, g * weight, b * weight, weight};
        total = mass_sum(total, masses[i]);
        squares += (r * r + g * g + b * b) * weight;
    }
    set->count = count;
    set->total = total;
    set->squares = squares;
    give_all_to_first_entry(set);
}

/* A table with so many bits of address stays under an eighth full. */
static unsigned slot_bits(size_t count)
{
    return (unsigned)(64 - __builtin_clzll(count)) + 2;
}

void grid_init(Arena *arena, Grid *grid, size_t most_points)
{
    /* Two cells to a 5-bit level, so that the next grid is that of the nearest 15-bit colours. */
    for (unsigned value = 0; value <= UINT8_MAX; value++) {
        unsigned shown = NEAREST_SHOWN[2 * value];
        grid->finest[value] = (uint8_t)(2 * (shown >> 3) + (value >= shown));
    }
    grid->cells = ARENA_RAW(arena, uint32_t, most_points);
    grid->slots = ARENA_RAW(arena, uint32_t, (size_t)1 << slot_bits(most_points));
}

/* Merges the points whose cells agree under `mask`. `from` may be `to`. Whether a cell is new is
 * past guessing, so nothing branches on that. */
static size_t merge_cells(Grid *grid, const Mass *from, size_t count, uint32_t mask, Mass *to)
{
    unsigned bits = slot_bits(count);
    uint32_t *slots = grid->slots, *cells = grid->cells, merged = 0;
    memset(slots, UINT8_MAX, sizeof *slots << bits);
    for (size_t i = 0; i < count; i++) {
        uint32_t cell = cells[i] & mask, slot = cell * 0x9E3779B1U >> (32 - bits), at;
        Mass mass = from[i];
        cells[merged] = cell;
        to[merged] = (Mass){0};
        for (;; slot = (slot + 1) & ((1U << bits) - 1)) {
            at = MIN(slots[slot], merged);
            if (cells[at] == cell)
                break;
        }
        slots[slot] = at;
        to[at] = mass_sum(to[at], mass);
        merged += at == merged;
    }
    return merged;
}

void points_coarsen(Grid *grid, const PointSet *exact, size_t most, PointSet *coarse)
{
    const uint8_t *finest = grid->finest + MIDDLE;
    for (size_t i = 0; i < exact->count; i++)
        grid->cells[i] = (uint32_t)(finest[points_place(exact, i, 0) >> PLACE_BITS] << 8 |
                                    finest[points_place(exact, i, 1) >> PLACE_BITS] |
                                    finest[points_place(exact, i, 2) >> PLACE_BITS] << 16);
    uint32_t mask = 0xFFFFFF;
    size_t count = merge_cells(grid, exact->masses, exact->count, mask, coarse->masses);
    for (unsigned step = 0; count > most;) {
        /* Halving one channel leaves some two thirds of the cells. */
        size_t guess = count;
        do {
            mask &= ~(1U << (step % CHANNELS * 8 + step / CHANNELS));
            step++;
            guess = guess * 11 / 16;
        } while (guess > most);
        count = merge_cells(grid, coarse->masses, count, mask, coarse->masses);
    }
    for (size_t i = 0; i < count; i++) {
        const Mass *mass = &coarse->masses[i];
        coarse->weights[i] = (int32_t)mass->weight;
        double scale = PLACE_UNIT / (double)mass->weight;
        coarse->red_green[i] =
            pair_of((int32_t)((double)mass->r * scale), (int32_t)((double)mass->g * scale));
        coarse->blue[i] = pair_of((int32_t)((double)mass->b * scale), 0);
    }
    coarse->count = count;
    coarse->total = exact->total;
    coarse->squares = exact->squares;
    give_all_to_first_entry(coarse);
}
