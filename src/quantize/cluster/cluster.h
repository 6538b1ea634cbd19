/* Choosing a few real 15-bit colours to stand for many weighted 24-bit ones. An error is a squared
 * distance in 8-bit RGB, times the weight, summed. Errors are integers, and the floats that
 * guide the search are summed in one order, so every machine agrees. */
#ifndef QUANTIZE_CLUSTER_CLUSTER_H
#define QUANTIZE_CLUSTER_CLUSTER_H

#include "snes/color.h"

enum { CLUSTER_MOST_COLORS = 256 };

typedef struct {
    uint8_t r, g, b;
    uint32_t weight; /* pixels; at least 1, and at most PICTURE_MOST_PIXELS over all points */
} ClusterPoint;

/* Working memory and the points at hand. One thread uses it at a time. */
typedef struct Cluster Cluster;

Cluster *cluster_new(Arena *arena, VectorLevel vector, size_t most_points);

/* Copies the points that the calls below work on: at least one. A colour may come twice. */
void cluster_load(Cluster *cluster, const ClusterPoint *points, size_t count);

/* A first palette, by cutting the box with the most variance. Returns how many colours it made:
 * fewer than `most_colors` only if every point then has its nearest 15-bit colour. */
unsigned cluster_cut(Cluster *cluster, Color *palette, unsigned most_colors);

/* Each of these returns the palette's error, and never leaves it higher than it was. */

/* Rounds of k-means, until nothing moves. Each costs about one cluster_assign. */
uint64_t cluster_settle(Cluster *cluster, Color *colors, unsigned count, unsigned most_rounds);

/* K-means and swaps of one colour for another. A pass costs a few cluster_assign, and one after
 * the third some thirty. More passes go on from where fewer would have stopped. */
uint64_t cluster_refine(Cluster *cluster, Color *colors, unsigned count, unsigned passes);

/* Gives each point, in the order loaded, its nearest entry; the lowest wins a tie. `entries` and
 * `distances` (squared, not weighted) may each be NULL. */
uint64_t cluster_assign(Cluster *cluster, const Color *colors, unsigned count, uint8_t *entries,
                        uint32_t *distances);

#endif
