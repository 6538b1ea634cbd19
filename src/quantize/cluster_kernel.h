/* The inner loops of clustering. */
#ifndef QUANTIZE_CLUSTER_KERNEL_H
#define QUANTIZE_CLUSTER_KERNEL_H

#include "quantize/center.h"
#include "quantize/cluster.h"

enum {
    POINT_BLOCK = 16, /* arrays of points are padded to this */
    SWAP_BATCH = 32
};

/* Sums over pixels: red, green and blue, each less MIDDLE, and how many. */
typedef int64_t Mass __attribute__((vector_size(32), aligned(8)));
enum { MASS_WEIGHT = 3 };

/* Points, each of which belongs to one palette entry. */
typedef struct {
    size_t count;
    int32_t *red_green, *blue; /* the place, as pairs of 16 bits */
    Mass *masses;
    int32_t *keys;                          /* of the entry that it belongs to */
    Mass entry_masses[CLUSTER_MOST_COLORS]; /* of the points that belong to each */
} PointSet;

/* Moves each point to its nearest entry. Sets the bit of each entry that gained or lost one. */
typedef void ClusterRegroup(PointSet *set, const Center *centers, unsigned colors);
KERNEL_DECLARE(ClusterRegroup, cluster_regroup);

/* What is known of each point while swaps are sought. */
typedef struct {
    int32_t *first, *second; /* keys of the two nearest entries */
    uint32_t *weights;       /* scaled down, if need be, to keep sums within 32 bits */
} Neighbors;

typedef void ClusterNeighbors(const PointSet *set, const Center *centers, unsigned colors,
                              Neighbors *neighbors);
KERNEL_DECLARE(ClusterNeighbors, cluster_neighbors);

/* Colours that might enter the palette, as centres that give scores, not keys. */
typedef struct {
    int32_t red_green[SWAP_BATCH], blue[SWAP_BATCH], base[SWAP_BATCH];
    uint32_t gain[SWAP_BATCH];                      /* out: if it is added */
    uint32_t loss[CLUSTER_MOST_COLORS][SWAP_BATCH]; /* out: if that entry is then taken away */
} SwapBatch;

typedef void ClusterWeighSwaps(const PointSet *set, const Neighbors *neighbors, unsigned colors,
                               SwapBatch *batch);
KERNEL_DECLARE(ClusterWeighSwaps, cluster_weigh_swaps);

#endif
