/* Weighted colours, laid out for clustering, and a coarser stand-in for many of them. */
#ifndef QUANTIZE_CLUSTER_POINTS_H
#define QUANTIZE_CLUSTER_POINTS_H

#include "quantize/cluster/center.h"
#include "quantize/cluster/cluster.h"

/* Arrays of points are padded to this. */
enum { POINT_BLOCK = 64 };

/* Sums over pixels: red, green and blue, each less MIDDLE, and how many. */
typedef struct {
    int64_t r, g, b, weight;
} Mass;

static inline Mass mass_sum(Mass a, Mass b)
{
    return (Mass){a.r + b.r, a.g + b.g, a.b + b.b, a.weight + b.weight};
}

static inline Mass mass_less(Mass a, Mass b)
{
    return (Mass){a.r - b.r, a.g - b.g, a.b - b.b, a.weight - b.weight};
}

/* The best real colour for some pixels. */
typedef struct {
    Center center;
    int64_t cost; /* their error there, less their part of PointSet.squares */
} Mean;

typedef struct {
    unsigned count;
    uint64_t error;
    Center centers[CLUSTER_MOST_COLORS]; /* for keys */
} Palette;

/* Points, each in the group of one palette entry. Few change group from one round of k-means to
 * the next, so the groups' sums are kept up, not made anew. */
typedef struct {
    size_t count;
    int32_t *red_green, *blue; /* the place, as pairs of 16 bits */
    int32_t *weights;
    Mass *masses;
    int32_t *keys; /* working memory */
    int32_t *groups;
    unsigned group_count; /* later groups are empty; 0 while all points are in the first */
    Mass group_masses[CLUSTER_MOST_COLORS];
    Mean means[CLUSTER_MOST_COLORS]; /* of each group that is not empty */
    Mass total;
    int64_t squares; /* of the pixels' distances from the middle grey, summed */
} PointSet;

/* The grid by which points are merged, and memory for doing it. */
typedef struct {
    uint8_t finest[UINT8_MAX + 1]; /* a channel's cell */
    uint32_t *cells, *slots;
} Grid;

/* The nearest channel value that the console can show, by twice a value. */
extern const uint8_t NEAREST_SHOWN[2 * (UINT8_MAX + 1)];

void points_init(Arena *arena, PointSet *set, size_t most_points);
void points_load(PointSet *set, const ClusterPoint *points, size_t count);

void grid_init(Arena *arena, Grid *grid, size_t most_points);

/* Merges the points of each cell into one, in the finest grid that leaves at most `most`. Masses
 * are kept, so an error worked out from `coarse` is one that the pixels can really have. */
void points_coarsen(Grid *grid, const PointSet *exact, size_t most, PointSet *coarse);

/* A channel of a point's place: in PLACE_UNITs, from MIDDLE. */
static inline int32_t points_place(const PointSet *set, size_t at, unsigned channel)
{
    int32_t pair = channel == 2 ? set->blue[at] : set->red_green[at];
    return channel == 1 ? pair_high(pair) : pair_low(pair);
}

/* Of at least one pixel. Rounding can tip only an exact tie between two colours. */
static inline Mean mean_of(const Mass *mass, unsigned entry)
{
    double scale = 2 / (double)mass->weight;
    int32_t r = NEAREST_SHOWN[(int)((double)mass->r * scale + 2 * MIDDLE)] - MIDDLE;
    int32_t g = NEAREST_SHOWN[(int)((double)mass->g * scale + 2 * MIDDLE)] - MIDDLE;
    int32_t b = NEAREST_SHOWN[(int)((double)mass->b * scale + 2 * MIDDLE)] - MIDDLE;
    return (Mean){center_for_keys(r, g, b, entry),
                  mass->weight * (r * r + g * g + b * b) -
                      2 * (mass->r * r + mass->g * g + mass->b * b)};
}

#endif
