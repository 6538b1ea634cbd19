#include "quantize/cluster_kernel.h"

#include "base/random.h"

#include <stdlib.h>
#include <string.h>

enum { POINTS_PER_COLOR = 12, TRIALS = 10, ROUNDS = 3 };

enum { CHANNEL_VALUES = 256, SEARCH_WEIGHT = 1 << 16, FINEST = 6 };

struct Cluster {
    ClusterRegroup *regroup;
    ClusterNeighbors *find_neighbors;
    ClusterWeighSwaps *weigh_swaps;
    PointSet exact, coarse;
    unsigned coarse_for;
    int64_t squares;
    Mass total;
    uint8_t nearest[2 * CHANNEL_VALUES], half[CHANNEL_VALUES];
    uint32_t *slots, *cells, *slot_of;
    uint32_t *order;
    uint64_t *shares;
    Neighbors neighbors;
    SwapBatch batch;
};

typedef struct {
    unsigned count;
    Color colors[CLUSTER_MOST_COLORS];
    Center centers[CLUSTER_MOST_COLORS];
} Palette;

static void set_init(Arena *arena, PointSet *set, size_t room)
{
    set->red_green = ARENA_NEW(arena, int32_t, room);
    set->blue = ARENA_NEW(arena, int32_t, room);
    set->keys = ARENA_NEW(arena, int32_t, room);
    set->masses = ARENA_RAW(arena, Mass, room);
}

static unsigned slot_bits(size_t count)
{
    return (unsigned)(64 - __builtin_clzll(count)) + 2;
}

Cluster *cluster_new(Arena *arena, VectorLevel vector, size_t most_points)
{
    Cluster *cluster = ARENA_NEW(arena, Cluster, 1);
    size_t room = most_points + POINT_BLOCK;
    cluster->regroup = KERNEL_PICK(vector, cluster_regroup);
    cluster->find_neighbors = KERNEL_PICK(vector, cluster_neighbors);
    cluster->weigh_swaps = KERNEL_PICK(vector, cluster_weigh_swaps);
    set_init(arena, &cluster->exact, room);
    set_init(arena, &cluster->coarse, room);
    cluster->slots = ARENA_RAW(arena, uint32_t, (size_t)1 << slot_bits(most_points));
    cluster->cells = ARENA_RAW(arena, uint32_t, room);
    cluster->order = ARENA_RAW(arena, uint32_t, room);
    cluster->shares = ARENA_RAW(arena, uint64_t, room);
    cluster->neighbors =
        (Neighbors){ARENA_RAW(arena, int32_t, room), ARENA_RAW(arena, int32_t, room),
                    ARENA_RAW(arena, uint32_t, room)};
    for (unsigned twice = 0, level = 0; twice < COUNT_OF(cluster->nearest); twice++) {
        level += level < 31 && twice >= (unsigned)color_widen(level) + color_widen(level + 1);
        cluster->nearest[twice] = (uint8_t)level;
    }
    for (unsigned value = 0; value < CHANNEL_VALUES; value++) {
        unsigned level = cluster->nearest[2 * value];
        cluster->half[value] = (uint8_t)(2 * level + (value >= color_widen(level)));
    }
    return cluster;
}

static void set_gather(PointSet *set, const Mass *total)
{
    memset(set->keys, 0, set->count * sizeof *set->keys);
    memset(set->entry_masses, 0, sizeof set->entry_masses);
    set->entry_masses[0] = *total;
}

void cluster_load(Cluster *cluster, const ClusterPoint *points, size_t count)
{
    PointSet *set = &cluster->exact;
    int64_t squares = 0, tr = 0, tg = 0, tb = 0, tw = 0;
    for (size_t i = 0; i < count; i++) {
        int32_t r = points[i].r - MIDDLE, g = points[i].g - MIDDLE, b = points[i].b - MIDDLE;
        int64_t weight = points[i].weight;
        set->red_green[i] = pair_of(r * PLACE_UNIT, g * PLACE_UNIT);
        set->blue[i] = pair_of(b * PLACE_UNIT, 0);
        int64_t *m = (int64_t *)&set->masses[i];
        tr += m[0] = r * weight, tg += m[1] = g * weight, tb += m[2] = b * weight,
              tw += m[3] = weight;
        squares += (r * r + g * g + b * b) * weight;
    }
    set->count = count;
    cluster->total = (Mass){tr, tg, tb, tw};
    cluster->squares = squares;
    cluster->coarse_for = 0;
    set_gather(set, &cluster->total);
}

static int32_t place_of(const PointSet *set, size_t at, unsigned channel)
{
    return channel == 0   ? (int16_t)set->red_green[at]
           : channel == 1 ? set->red_green[at] >> 16
                          : (int16_t)set->blue[at];
}

static size_t merge_cells(Cluster *cluster, const Mass *masses, size_t count, uint32_t mask)
{
    unsigned bits = slot_bits(count);
    uint32_t *slots = cluster->slots, *cells = cluster->cells;
    memset(slots, 0, sizeof *slots << bits);
    size_t merged = 0;
    for (size_t i = 0; i < count; i++) {
        uint32_t cell = cells[i] & mask, slot = cell * 0x9E3779B1U >> (32 - bits);
        while (slots[slot] && cells[slots[slot] - 1] != cell)
            slot = (slot + 1) & ((1U << bits) - 1);
        if (slots[slot]) {
            cluster->coarse.masses[slots[slot] - 1] += masses[i];
        } else {
            cells[merged] = cell;
            cluster->coarse.masses[merged] = masses[i];
            slots[slot] = (uint32_t)++merged;
        }
    }
    return merged;
}

static void coarsen(Cluster *cluster, unsigned most)
{
    if (cluster->coarse_for == most)
        return;
    cluster->coarse_for = most;
    PointSet *set = &cluster->coarse;
    const PointSet *exact = &cluster->exact;
    for (size_t i = 0; i < exact->count; i++) {
        uint32_t cell = 0;
        for (unsigned c = 0; c < CHANNELS; c++)
            cell = cell << 8 | cluster->half[(place_of(exact, i, c) >> 4) + MIDDLE];
        cluster->cells[i] = cell;
    }
    uint32_t mask = 0xFFFFFF;
    set->count = merge_cells(cluster, exact->masses, exact->count, mask);
    for (unsigned step = 0; set->count > most; step++) {
        mask &= ~(0x010101U << step);
        set->count = merge_cells(cluster, set->masses, set->count, mask);
    }
    for (size_t i = 0; i < set->count; i++) {
        int32_t place[CHANNELS];
        for (unsigned c = 0; c < CHANNELS; c++)
            place[c] = (int32_t)(set->masses[i][c] * PLACE_UNIT / set->masses[i][MASS_WEIGHT]);
        set->red_green[i] = pair_of(place[0], place[1]);
        set->blue[i] = pair_of(place[2], 0);
    }
    set_gather(set, &cluster->total);
}

static Color mean_color(const Cluster *cluster, const Mass *mass)
{
    unsigned color = 0;
    uint64_t weight = (uint64_t)(*mass)[MASS_WEIGHT];
    for (unsigned c = 0; c < CHANNELS; c++)
        color |= (unsigned)cluster->nearest[2 * ((uint64_t)(*mass)[c] + MIDDLE * weight) / weight]
                 << 5 * c;
    return (Color)color;
}

static Color place_color(const Cluster *cluster, const PointSet *set, size_t at)
{
    unsigned color = 0;
    for (unsigned c = 0; c < CHANNELS; c++)
        color |= (unsigned)cluster->nearest[(place_of(set, at, c) + MIDDLE * PLACE_UNIT) >> 3]
                 << 5 * c;
    return (Color)color;
}

static void palette_set(Palette *palette, unsigned entry, Color color)
{
    palette->colors[entry] = color;
    palette->centers[entry] = center_for_keys(color, entry);
}

static void palette_init(Palette *palette, const Color *colors, unsigned count)
{
    palette->count = count;
    for (unsigned entry = 0; entry < count; entry++)
        palette_set(palette, entry, colors[entry]);
}

static void palette_copy(Palette *to, const Palette *from)
{
    to->count = from->count;
    memcpy(to->colors, from->colors, from->count * sizeof *from->colors);
    memcpy(to->centers, from->centers, from->count * sizeof *from->centers);
}

static uint64_t error_of(const Cluster *cluster, const PointSet *set, const Palette *palette)
{
    int64_t error = 0;
    for (unsigned entry = 0; entry < palette->count; entry++) {
        const Center *center = &palette->centers[entry];
        const Mass *mass = &set->entry_masses[entry];
        error += (*mass)[3] * (center->base >> 11) * 128 - (*mass)[0] * (int16_t)center->red_green -
                 (*mass)[1] * (center->red_green >> 16) - (*mass)[2] * (int16_t)center->blue;
    }
    return (uint64_t)(cluster->squares + error / 128);
}

static uint64_t settle(Cluster *cluster, PointSet *set, Palette *palette, unsigned rounds)
{
    for (bool moved = true; moved && rounds; rounds--) {
        cluster->regroup(set, palette->centers, palette->count);
        moved = false;
        for (unsigned entry = 0; entry < palette->count; entry++) {
            if (!set->entry_masses[entry][MASS_WEIGHT])
                continue;
            Color color = mean_color(cluster, &set->entry_masses[entry]);
            moved |= color != palette->colors[entry];
            palette_set(palette, entry, color);
        }
    }
    return error_of(cluster, set, palette);
}

typedef struct {
    uint32_t start, count;
    unsigned channel;
    int32_t middle;
    int64_t spread;
} Box;

static Box box_of(const Cluster *cluster, uint32_t start, uint32_t count)
{
    const PointSet *set = &cluster->coarse;
    int64_t sums[CHANNELS] = {0}, squares[CHANNELS] = {0}, total = 0;
    for (uint32_t i = start; i < start + count; i++) {
        uint32_t at = cluster->order[i];
        int64_t weight = set->masses[at][MASS_WEIGHT];
        total += weight;
#pragma GCC unroll 3
        for (unsigned c = 0; c < CHANNELS; c++) {
            int64_t place = place_of(set, at, c) + MIDDLE * PLACE_UNIT;
            sums[c] += weight * place;
            squares[c] += weight * place * place;
        }
    }
    Box box = {start, count, 0, 0, 0};
    for (unsigned c = 0; c < CHANNELS; c++) {
        int64_t mean = sums[c] / total, spread = squares[c] - mean * (2 * sums[c] - mean * total);
        if (spread > box.spread)
            box = (Box){start, count, c, (int32_t)mean - MIDDLE * PLACE_UNIT, spread};
    }
    return box;
}

static unsigned list_nearest(Cluster *cluster, Color *palette, unsigned most)
{
    uint64_t seen[COLOR_COUNT / 64] = {0};
    unsigned count = 0;
    for (size_t i = 0; i < cluster->exact.count; i++) {
        Color color = place_color(cluster, &cluster->exact, i);
        if (seen[color / 64] >> color % 64 & 1)
            continue;
        if (count == most)
            return 0;
        seen[color / 64] |= UINT64_C(1) << color % 64;
        palette[count++] = color;
    }
    return count;
}

unsigned cluster_cut(Cluster *cluster, Color *palette, unsigned most_colors)
{
    unsigned count = list_nearest(cluster, palette, most_colors);
    if (count)
        return count;
    coarsen(cluster, POINTS_PER_COLOR * most_colors);
    const PointSet *set = &cluster->coarse;
    uint32_t *order = cluster->order;
    for (uint32_t i = 0; i < set->count; i++)
        order[i] = i;
    Box boxes[CLUSTER_MOST_COLORS];
    boxes[0] = box_of(cluster, 0, (uint32_t)set->count);
    for (count = 1; count < most_colors; count++) {
        Box *box = boxes;
        for (unsigned i = 1; i < count; i++)
            if (boxes[i].spread > box->spread)
                box = &boxes[i];
        uint32_t low = box->start, end = box->start + box->count;
        for (uint32_t i = low; i < end; i++) {
            uint32_t at = order[i];
            order[i] = order[low];
            order[low] = at;
            low += place_of(set, at, box->channel) <= box->middle;
        }
        boxes[count] = box_of(cluster, low, end - low);
        *box = box_of(cluster, box->start, low - box->start);
    }
    for (unsigned entry = 0; entry < count; entry++) {
        Mass mass = {0};
        for (uint32_t i = 0; i < boxes[entry].count; i++)
            mass += set->masses[order[boxes[entry].start + i]];
        palette[entry] = mean_color(cluster, &mass);
    }
    return count;
}

static int32_t distance_of(const PointSet *set, size_t at, int32_t key)
{
    int32_t r = place_of(set, at, 0), g = place_of(set, at, 1), b = place_of(set, at, 2);
    return (key >> KEY_SHIFT) + ((r * r + g * g + b * b) >> 5);
}

uint64_t cluster_assign(Cluster *cluster, const Color *colors, unsigned count, uint8_t *entries,
                        uint32_t *distances)
{
    Palette palette;
    palette_init(&palette, colors, count);
    PointSet *set = &cluster->exact;
    cluster->regroup(set, palette.centers, count);
    for (size_t i = 0; entries && i < set->count; i++)
        entries[i] = (uint8_t)set->keys[i];
    for (size_t i = 0; distances && i < set->count; i++) {
        const Center *c = &palette.centers[set->keys[i] & KEY_ENTRY];
        int32_t key = c->base - place_of(set, i, 0) * (int16_t)c->red_green -
                      place_of(set, i, 1) * (c->red_green >> 16) -
                      place_of(set, i, 2) * (int16_t)c->blue;
        distances[i] = (uint32_t)distance_of(set, i, key) / SCORE_UNIT;
    }
    return error_of(cluster, set, &palette);
}

uint64_t cluster_settle(Cluster *cluster, Color *colors, unsigned count, unsigned most_rounds)
{
    Palette palette;
    palette_init(&palette, colors, count);
    settle(cluster, &cluster->exact, &palette, most_rounds);
    memcpy(colors, palette.colors, count * sizeof *colors);
    return cluster_assign(cluster, colors, count, NULL, NULL);
}

static void search(Cluster *cluster, PointSet *set, Palette *best, unsigned trials, Random *random)
{
    Neighbors *neighbors = &cluster->neighbors;
    SwapBatch *batch = &cluster->batch;
    unsigned shift = 0;
    while (cluster->total[MASS_WEIGHT] >> shift > SEARCH_WEIGHT)
        shift++;
    int64_t sum = 0;
    for (size_t i = 0; i < set->count; i++) {
        int64_t next = sum + set->masses[i][MASS_WEIGHT];
        neighbors->weights[i] = (uint32_t)((next >> shift) - (sum >> shift));
        sum = next;
    }
    uint64_t error = settle(cluster, set, best, 8), best_error = error;
    Palette current, trial;
    palette_copy(&current, best);
    bool known = false;
    while (trials--) {
        if (!known)
            cluster->find_neighbors(set, current.centers, current.count, neighbors);
        known = true;
        Color colors[SWAP_BATCH];
        unsigned homes[SWAP_BATCH];
        for (unsigned i = 0; i < SWAP_BATCH; i++) {
            size_t at = random_below(random, (uint32_t)set->count);
            colors[i] = place_color(cluster, set, at);
            homes[i] = (unsigned)neighbors->first[at] & KEY_ENTRY;
            Center center = center_for_scores(colors[i]);
            batch->red_green[i] = center.red_green;
            batch->blue[i] = center.blue;
            batch->base[i] = center.base;
        }
        cluster->weigh_swaps(set, neighbors, current.count, batch);
        int64_t least = INT64_MAX;
        unsigned in = 0, out = 0;
        for (unsigned i = 0; i < SWAP_BATCH; i++)
            for (unsigned entry = 0; entry < current.count; entry++) {
                int64_t change = (int64_t)batch->loss[entry][i] - batch->gain[i];
                if (change >= 0 && (entry == homes[i] || colors[i] == current.colors[homes[i]]))
                    continue;
                if (change < least)
                    least = change, in = i, out = entry;
            }
        palette_copy(&trial, &current);
        palette_set(&trial, out, colors[in]);
        uint64_t tried = settle(cluster, set, &trial, ROUNDS);
        if (tried < error) {
            error = tried;
            palette_copy(&current, &trial);
            known = false;
            if (error < best_error) {
                best_error = error;
                palette_copy(best, &trial);
            }
        }
    }
}

uint64_t cluster_refine(Cluster *cluster, Color *colors, unsigned count, unsigned passes)
{
    uint64_t error = cluster_assign(cluster, colors, count, NULL, NULL);
    Random random = {0};
    for (unsigned pass = 0; pass < passes && error; pass++) {
        Palette palette;
        palette_init(&palette, colors, count);
        coarsen(cluster, POINTS_PER_COLOR * count);
        if (count > 1)
            search(cluster, pass < 3 ? &cluster->coarse : &cluster->exact, &palette,
                   TRIALS * (count + 14) / 29, &random);
        settle(cluster, &cluster->exact, &palette, ROUNDS);
        uint64_t tried = cluster_assign(cluster, palette.colors, count, NULL, NULL);
        if (tried < error) {
            error = tried;
            memcpy(colors, palette.colors, count * sizeof *colors);
        }
    }
    return error;
}
