/* Finding a good swap of one palette entry for a new colour. What each swap would change is summed
 * for all entries at once, as in Schubert and Rousseeuw's FastPAM. */
#ifndef QUANTIZE_CLUSTER_SWAP_KERNEL_H
#define QUANTIZE_CLUSTER_SWAP_KERNEL_H

#include "base/random.h"
#include "quantize/cluster/points.h"

enum { SWAP_BATCH = 16 };

typedef struct {
    /* For each point. */
    int32_t *first, *second; /* the keys of its two nearest entries */
    float *weights;
    float *fallbacks; /* what going to the second would cost */
    bool known;       /* these are of the palette at hand */

    Random random;
    int32_t reach; /* a colour on offer lies up to so many channel steps from a point */
    /* Of taking an entry away, for each colour added. Even and odd points are summed apart, so
     * that neither waits for the other. */
    float losses[CLUSTER_MOST_COLORS][2][SWAP_BATCH];
} SwapFinder;

/* Draws SWAP_BATCH colours and makes the swap that does most good, or least harm, before any entry
 * moves. Leaves the new nearest entries in the set's `keys`. There are at least two entries. */
typedef void ClusterSwap(PointSet *set, SwapFinder *finder, Palette *palette);
KERNEL_DECLARE(ClusterSwap, cluster_swap);

#endif
