/* A first grouping of points: boxes, of which the one with the most variance is cut in two. */
#ifndef QUANTIZE_CLUSTER_CUT_H
#define QUANTIZE_CLUSTER_CUT_H

#include "quantize/cluster/points.h"

/* A point on its way to a box: its place from black, then its weight. A vector moves whole. */
typedef int32_t CutPoint __attribute__((vector_size(16)));

/* Gives the mass of each box, and returns how many there are: `most`, unless the points run out.
 * `room` takes twice as many as the set has. */
unsigned points_cut(const PointSet *set, CutPoint *room, unsigned most, Mass *masses);

#endif
