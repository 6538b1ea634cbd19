#include "quantize/cluster/assign_kernel.h"
#include "quantize/cluster/cut.h"
#include "quantize/cluster/swap_kernel.h"
#include "snes/tally.h"

#include <string.h>

/* Early passes search a coarse copy of the points, and take only swaps that gain. Late ones search
 * the points themselves, and take small losses too, to get out of a local optimum. */
enum { EARLY_PASSES = 3, COARSE_POINTS_PER_COLOR = 14 };

typedef struct {
    unsigned swaps; /* the most tried in a pass, for USUAL_COLORS */
    int32_t reach;  /* see SwapFinder */
    unsigned slack; /* the largest loss taken, in percent of an average entry's error */
} Effort;

enum { USUAL_COLORS = 15, FEWEST_SWAPS = 2 };
static const Effort EARLY = {5, 2, 0}, LATE = {16, 10, 40};

struct Cluster {
    ClusterMeasure *measure;
    ClusterStep *step;
    ClusterSwap *swap;
    PointSet exact, coarse;
    size_t coarse_limit; /* for which `coarse` was made; 0 if it is out of date */
    Palette measured;    /* whose keys are in `keys`; has no colours if they are out of date */
    int32_t *keys;
    Grid grid;
    CutPoint *cut_room;
    SwapFinder finder;
};

Cluster *cluster_new(Arena *arena, VectorLevel vector, size_t most_points)
{
    Cluster *cluster = ARENA_NEW(arena, Cluster, 1);
    size_t room = most_points + POINT_BLOCK;
    cluster->measure = KERNEL_PICK(vector, cluster_measure);
    cluster->step = KERNEL_PICK(vector, cluster_step);
    cluster->swap = KERNEL_PICK(vector, cluster_swap);
    points_init(arena, &cluster->exact, most_points);
    points_init(arena, &cluster->coarse, most_points);
    grid_init(arena, &cluster->grid, most_points);
    cluster->keys = ARENA_RAW(arena, int32_t, room);
    cluster->cut_room = ARENA_RAW(arena, CutPoint, 2 * most_points);
    cluster->finder.first = ARENA_RAW(arena, int32_t, room);
    cluster->finder.second = ARENA_RAW(arena, int32_t, room);
    cluster->finder.weights = ARENA_RAW(arena, float, room);
    cluster->finder.fallbacks = ARENA_RAW(arena, float, room);
    return cluster;
}

void cluster_load(Cluster *cluster, const ClusterPoint *points, size_t count)
{
    points_load(&cluster->exact, points, count);
    cluster->coarse_limit = 0;
    cluster->measured.count = 0;
}

static PointSet *coarse_points(Cluster *cluster, unsigned colors)
{
    size_t limit = (size_t)COARSE_POINTS_PER_COLOR * colors;
    if (cluster->coarse_limit != limit)
        points_coarsen(&cluster->grid, &cluster->exact, limit, &cluster->coarse);
    cluster->coarse_limit = limit;
    return &cluster->coarse;
}

static void palette_init(Palette *palette, const Color *colors, unsigned count)
{
    palette->count = count;
    palette->error = UINT64_MAX;
    for (unsigned entry = 0; entry < count; entry++)
        palette->centers[entry] = center_of_color(colors[entry], entry);
}

static uint64_t palette_store(const Palette *palette, Color *colors)
{
    for (unsigned entry = 0; entry < palette->count; entry++)
        colors[entry] = center_color(&palette->centers[entry]);
    return palette->error;
}

static void palette_copy(Palette *to, const Palette *from)
{
    memcpy(to, from, offsetof(Palette, centers) + from->count * sizeof *from->centers);
}

/* Gives the palette its true error, and leaves the points' keys in the cluster. */
static void measure(Cluster *cluster, Palette *palette)
{
    Palette *measured = &cluster->measured;
    if (measured->count != palette->count ||
        memcmp(measured->centers, palette->centers, palette->count * sizeof(Center)) != 0) {
        palette_copy(measured, palette);
        measured->error =
            cluster->measure(&cluster->exact, palette->centers, palette->count, cluster->keys);
    }
    palette->error = measured->error;
}

/* The points' nearest real colours; none if they are more than `most`. */
static unsigned list_nearest(const PointSet *set, Color *palette, unsigned most)
{
    ColorTally tally = {0};
    for (size_t i = 0; i < set->count; i++) {
        uint8_t shown[CHANNELS];
#pragma GCC unroll 3
        for (unsigned c = 0; c < CHANNELS; c++)
            shown[c] = NEAREST_SHOWN[2 * ((points_place(set, i, c) >> PLACE_BITS) + MIDDLE)];
        Color color = color_from_rgba((Rgba){shown[0], shown[1], shown[2], UINT8_MAX});
        if (!tally_add(&tally, color))
            continue;
        if (tally.count > most)
            return 0;
        palette[tally.count - 1] = color;
    }
    return tally.count;
}

unsigned cluster_cut(Cluster *cluster, Color *palette, unsigned most_colors)
{
    unsigned count = list_nearest(&cluster->exact, palette, most_colors);
    if (count)
        return count;
    Mass masses[CLUSTER_MOST_COLORS];
    count = points_cut(coarse_points(cluster, most_colors), cluster->cut_room, most_colors, masses);
    for (unsigned entry = 0; entry < most_colors; entry++) {
        Mean mean = mean_of(&masses[entry < count ? entry : 0], entry);
        palette[entry] = center_color(&mean.center);
    }
    return most_colors;
}

uint64_t cluster_assign(Cluster *cluster, const Color *colors, unsigned count, uint8_t *entries,
                        uint32_t *distances)
{
    Palette palette;
    palette_init(&palette, colors, count);
    measure(cluster, &palette);
    const PointSet *set = &cluster->exact;
    const int32_t *keys = cluster->keys;
    for (size_t i = 0, end = entries ? set->count : 0; i < end; i++)
        entries[i] = (uint8_t)keys[i];
    for (size_t i = 0; distances && i < set->count; i++) {
        int32_t r = points_place(set, i, 0) >> PLACE_BITS,
                g = points_place(set, i, 1) >> PLACE_BITS;
        int32_t b = points_place(set, i, 2) >> PLACE_BITS;
        distances[i] = (uint32_t)((keys[i] >> KEY_SHIFT) / SCORE_UNIT + r * r + g * g + b * b);
    }
    return palette.error;
}

uint64_t cluster_settle(Cluster *cluster, Color *colors, unsigned count, unsigned most_rounds)
{
    Palette palette;
    palette_init(&palette, colors, count);
    measure(cluster, &palette);
    for (; most_rounds && cluster->step(&cluster->exact, cluster->keys, &palette); most_rounds--)
        measure(cluster, &palette);
    return palette_store(&palette, colors);
}

/* A walk from palette to palette. Their errors are those of the groups of `set`. */
typedef struct {
    PointSet *set;
    const Effort *effort;
    Palette current, best;
} Search;

static void search_start(Cluster *cluster, Search *search, bool early, const Palette *palette)
{
    search->set = early ? coarse_points(cluster, palette->count) : &cluster->exact;
    search->effort = early ? &EARLY : &LATE;
    cluster->finder.known = false;
    cluster->finder.reach = search->effort->reach;
    palette_copy(&search->current, palette);
    if (cluster->step(search->set, NULL, &search->current))
        cluster->step(search->set, NULL, &search->current);
    palette_copy(&search->best, &search->current);
}

/* A swap is judged after two rounds of k-means, since most good ones lose at first. */
static void try_swap(Cluster *cluster, Search *search)
{
    Palette *current = &search->current, trial;
    palette_copy(&trial, current);
    cluster->swap(search->set, &cluster->finder, &trial);
    if (cluster->step(search->set, search->set->keys, &trial))
        cluster->step(search->set, NULL, &trial);
    unsigned slack = random_below(&cluster->finder.random, search->effort->slack + 1);
    if (trial.error >= current->error + current->error * slack / 100 / current->count)
        return;
    palette_copy(current, &trial);
    cluster->finder.known = false;
    if (trial.error < search->best.error)
        palette_copy(&search->best, &trial);
}

/* Few points to a colour leave few ways to go wrong. */
static size_t swaps_in_a_pass(const Search *search)
{
    size_t colors = search->current.count;
    size_t swaps = MIN(search->effort->swaps, FEWEST_SWAPS + search->set->count / colors / 2);
    return swaps * (colors + USUAL_COLORS) / (2 * USUAL_COLORS);
}

uint64_t cluster_refine(Cluster *cluster, Color *colors, unsigned count, unsigned passes)
{
    if (count == 1)
        return cluster_settle(cluster, colors, count, passes);
    Palette best, found;
    palette_init(&best, colors, count);
    measure(cluster, &best);
    Search search;
    cluster->finder.random = (Random){best.error};
    for (unsigned pass = 0; pass < passes && best.error; pass++) {
        if (pass == 0 || pass == EARLY_PASSES)
            search_start(cluster, &search, pass == 0, &best);
        for (size_t swaps = swaps_in_a_pass(&search); swaps; swaps--)
            try_swap(cluster, &search);
        palette_copy(&found, &search.best);
        measure(cluster, &found);
        if (found.error < best.error)
            palette_copy(&best, &found);
    }
    return palette_store(&best, colors);
}
