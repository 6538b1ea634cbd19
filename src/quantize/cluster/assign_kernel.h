/* The inner loops of clustering. */
#ifndef QUANTIZE_CLUSTER_ASSIGN_KERNEL_H
#define QUANTIZE_CLUSTER_ASSIGN_KERNEL_H

#include "quantize/cluster/points.h"

/* Writes the key of each point's nearest entry, and gives the error. Leaves the groups alone. */
typedef uint64_t ClusterMeasure(const PointSet *set, const Center *centers, unsigned colors,
                                int32_t *keys);
KERNEL_DECLARE(ClusterMeasure, cluster_measure);

/* A round of k-means: moves each point to its nearest entry, then each entry to the real colour
 * nearest to the mean of its points. Gives the error of those groups, and whether an entry moved.
 * `keys` are those of the nearest entries, if the caller knows them; else NULL. */
typedef bool ClusterStep(PointSet *set, const int32_t *keys, Palette *palette);
KERNEL_DECLARE(ClusterStep, cluster_step);

#endif
