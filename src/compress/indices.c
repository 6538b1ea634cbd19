/* A bit plane is the outline of the colours whose indices have that bit, so the order of a palette
 * decides how plain the planes are. Both searches here swap two indices at a time, and accept a
 * worse order by a margin that shrinks to nothing. */
#include "compress/indices.h"

#include "base/random.h"
#include "compress/novelty.h"

enum {
    SMALL_BPP = 4,
    SMALL_COLORS = 1 << SMALL_BPP,
    SMALL_SWAPS = 4000,
    SWAPS_PER_COLOR = 1500,
    POLISH_ROUNDS = 2,
};

typedef struct {
    const Tile *tiles;
    size_t count;
    const bool *movable;
    uint8_t *new_index;
} Problem;

/* Sixteen colours make few enough planes to price each one that the search meets. */
typedef struct {
    size_t count;
    uint64_t *outlines[SMALL_COLORS]; /* of each colour: a tile's eight rows, in memory order */
    uint64_t *plane;
    unsigned used;
    uint32_t prices[1 << SMALL_COLORS]; /* by set of colours; 0 until known */
    Novelty novelty;
} Planes;

static Planes *trace_outlines(Arena *arena, const Problem *problem)
{
    Planes *planes = ARENA_NEW(arena, Planes, 1);
    planes->count = problem->count;
    planes->plane = ARENA_RAW(arena, uint64_t, SMALL_BPP * problem->count);
    for (unsigned color = 0; color < SMALL_COLORS; color++)
        planes->outlines[color] = ARENA_NEW(arena, uint64_t, problem->count);
    for (size_t tile = 0; tile < problem->count; tile++)
        for (unsigned i = 0; i < TILE_PIXELS; i++) {
            unsigned color = problem->tiles[tile].pixels[i];
            uint8_t *rows = (uint8_t *)&planes->outlines[color][tile];
            rows[i / TILE_SIDE] |= (uint8_t)(0x80 >> i % TILE_SIDE);
            planes->used |= 1U << color;
        }
    return planes;
}

static uint32_t price_plane(Planes *planes, unsigned colors)
{
    if (planes->prices[colors])
        return planes->prices[colors];
    size_t size = planes->count * sizeof *planes->plane;
    memset(planes->plane, 0, size);
    for (unsigned left = colors; left; left &= left - 1) {
        const uint64_t *outline = planes->outlines[__builtin_ctz(left)];
        for (size_t tile = 0; tile < planes->count; tile++)
            planes->plane[tile] |= outline[tile];
    }
    return planes->prices[colors] =
               novelty_count(&planes->novelty, (Bytes){(const uint8_t *)planes->plane, size});
}

static uint32_t price_order(Planes *planes, const uint8_t *new_index)
{
    uint32_t price = 0;
    for (unsigned bit = 0; bit < SMALL_BPP; bit++) {
        unsigned colors = 0;
        for (unsigned color = 0; color < SMALL_COLORS; color++)
            colors |= (new_index[color] >> bit & 1U) << color;
        price += price_plane(planes, colors & planes->used);
    }
    return price;
}

static void swap(uint8_t *items, unsigned a, unsigned b)
{
    uint8_t kept = items[a];
    items[a] = items[b];
    items[b] = kept;
}

/* All four planes as the packer sees them, which shows what they have in common. */
static uint32_t price_whole(Planes *planes, const uint8_t *new_index)
{
    size_t size = SMALL_BPP * planes->count * sizeof *planes->plane;
    memset(planes->plane, 0, size);
    for (unsigned color = 0; color < SMALL_COLORS; color++)
        for (unsigned bit = 0; bit < SMALL_BPP; bit++) {
            uint64_t *plane = planes->plane + bit % 2 * 2 * planes->count + bit / 2;
            for (size_t tile = 0; new_index[color] >> bit & 1 && tile < planes->count; tile++)
                plane[2 * tile] |= planes->outlines[color][tile];
        }
    return novelty_count(&planes->novelty, (Bytes){(const uint8_t *)planes->plane, size});
}

static void polish(Planes *planes, const Problem *problem)
{
    uint32_t best = price_whole(planes, problem->new_index);
    for (unsigned i = 0; i < POLISH_ROUNDS * SMALL_COLORS * SMALL_COLORS; i++) {
        unsigned a = i / SMALL_COLORS % SMALL_COLORS, b = i % SMALL_COLORS;
        if (a >= b || !problem->movable[a] || !problem->movable[b])
            continue;
        swap(problem->new_index, a, b);
        uint32_t tried = price_whole(planes, problem->new_index);
        if (tried < best)
            best = tried;
        else
            swap(problem->new_index, a, b);
    }
}

static void order_by_planes(Arena *arena, const Problem *problem)
{
    Planes *planes = trace_outlines(arena, problem);
    uint8_t order[SMALL_COLORS];
    memcpy(order, problem->new_index, sizeof order);
    uint32_t price = price_order(planes, order), best = price;
    Random random = {0};
    for (uint64_t left = SMALL_SWAPS; left > 0; left--) {
        unsigned a = random_below(&random, SMALL_COLORS), b = random_below(&random, SMALL_COLORS);
        if (!problem->movable[a] || !problem->movable[b])
            continue;
        swap(order, a, b);
        uint32_t tried = price_order(planes, order);
        uint32_t margin = (uint32_t)(best * left / SMALL_SWAPS / 64);
        if (tried > price + random_below(&random, margin + 1)) {
            swap(order, a, b);
            continue;
        }
        price = tried;
        if (price < best) {
            best = price;
            memcpy(problem->new_index, order, sizeof order);
        }
    }
    polish(planes, problem);
}

/* With 256 colours, those that often touch get indices that differ in few bits. */
typedef struct {
    uint32_t touches[MOST_INDICES][MOST_INDICES];
    uint8_t neighbors[MOST_INDICES][MOST_INDICES];
    unsigned neighbor_count[MOST_INDICES];
    uint8_t bit_count[MOST_INDICES];
    uint64_t total;
} Borders;

static void touch(Borders *borders, uint8_t a, uint8_t b)
{
    if (a == b)
        return;
    if (borders->touches[a][b] == 0) {
        borders->neighbors[a][borders->neighbor_count[a]++] = b;
        borders->neighbors[b][borders->neighbor_count[b]++] = a;
    }
    borders->touches[b][a] = ++borders->touches[a][b];
    borders->total++;
}

static Borders *count_borders(Arena *arena, const Problem *problem)
{
    Borders *borders = ARENA_NEW(arena, Borders, 1);
    for (unsigned i = 1; i < MOST_INDICES; i++)
        borders->bit_count[i] = (uint8_t)(borders->bit_count[i / 2] + i % 2);
    for (size_t tile = 0; tile < problem->count; tile++) {
        const uint8_t *pixels = problem->tiles[tile].pixels;
        for (unsigned i = 0; i < TILE_PIXELS; i++) {
            if (i >= TILE_SIDE)
                touch(borders, pixels[i], pixels[i - TILE_SIDE]);
            if (i % TILE_SIDE > 0)
                touch(borders, pixels[i], pixels[i - 1]);
        }
    }
    return borders;
}

/* How many more bits differ across the borders of `color` if it takes the index of `other`. */
static int64_t price_move(const Borders *borders, const uint8_t *new_index, unsigned color,
                          unsigned other)
{
    int64_t change = 0;
    for (unsigned i = 0; i < borders->neighbor_count[color]; i++) {
        unsigned neighbor = borders->neighbors[color][i];
        if (neighbor != other)
            change += (int64_t)borders->touches[color][neighbor] *
                      (borders->bit_count[new_index[other] ^ new_index[neighbor]] -
                       borders->bit_count[new_index[color] ^ new_index[neighbor]]);
    }
    return change;
}

static void order_by_borders(Arena *arena, const Problem *problem)
{
    const Borders *borders = count_borders(arena, problem);
    uint8_t *new_index = problem->new_index, color_at[MOST_INDICES], used[MOST_INDICES];
    memcpy(color_at, new_index, sizeof color_at);
    uint32_t used_count = 0;
    for (unsigned color = 0; color < MOST_INDICES; color++)
        if (problem->movable[color] && borders->neighbor_count[color] > 0)
            used[used_count++] = (uint8_t)color;

    Random random = {0};
    uint64_t swaps = (uint64_t)used_count * SWAPS_PER_COLOR;
    for (uint64_t left = swaps; left > 0; left--) {
        unsigned a = used[random_below(&random, used_count)];
        unsigned neighbor =
            borders->neighbors[a][random_below(&random, borders->neighbor_count[a])];
        unsigned b = color_at[new_index[neighbor] ^ 1U << random_below(&random, 8)];
        if (!problem->movable[b])
            continue;
        uint32_t margin = (uint32_t)(2 * borders->total * left / swaps * left / swaps / used_count);
        if (price_move(borders, new_index, a, b) + price_move(borders, new_index, b, a) <=
            random_below(&random, margin + 1)) {
            swap(color_at, new_index[a], new_index[b]);
            swap(new_index, a, b);
        }
    }
}

void indices_choose(const Tile *tiles, size_t count, unsigned bpp, const bool *movable,
                    uint8_t *new_index)
{
    for (unsigned color = 0; color < 1U << bpp; color++)
        new_index[color] = (uint8_t)color;
    if (count == 0)
        return;
    Arena scratch = {0};
    Problem problem = {tiles, count, movable, new_index};
    if (bpp == SMALL_BPP)
        order_by_planes(&scratch, &problem);
    else
        order_by_borders(&scratch, &problem);
    arena_free(&scratch);
}
