#include "quantize/cluster_kernel.h"

#include "quantize/lanes.h"

enum { BLOCK_VECTORS = POINT_BLOCK / LANES, BATCH_VECTORS = SWAP_BATCH / LANES, MASK_BITS = 64 };

static inline Lanes key_of(Lanes red_green, Lanes blue, const Center *center)
{
    return lanes_of(center->base) - lanes_dot(red_green, lanes_of(center->red_green)) -
           lanes_dot(blue, lanes_of(center->blue));
}

/* Writes the keys of one block of points. Returns a bit for each point whose entry is another. */
static inline uint64_t find_nearest(const PointSet *set, size_t start, const Center *centers,
                                    unsigned colors, int32_t *keys)
{
    Lanes red_green[BLOCK_VECTORS], blue[BLOCK_VECTORS], best[BLOCK_VECTORS];
    for (size_t v = 0; v < BLOCK_VECTORS; v++) {
        red_green[v] = lanes_load(set->red_green + start + v * LANES);
        blue[v] = lanes_load(set->blue + start + v * LANES);
        best[v] = lanes_of(INT32_MAX);
    }
    for (unsigned entry = 0; entry < colors; entry++)
        for (size_t v = 0; v < BLOCK_VECTORS; v++)
            best[v] = lanes_min(best[v], key_of(red_green[v], blue[v], &centers[entry]));
    uint64_t moved = 0;
    for (size_t v = 0; v < BLOCK_VECTORS; v++) {
        Lanes old = lanes_load(set->keys + start + v * LANES);
        moved |= (uint64_t)lanes_positive((old ^ best[v]) & KEY_ENTRY) << v * LANES;
        lanes_store(keys + v * LANES, best[v]);
    }
    return moved;
}

void KERNEL(cluster_regroup)(PointSet *set, const Center *centers, unsigned colors)
{
    for (size_t start = 0; start < set->count; start += MASK_BITS) {
        size_t count = MIN(set->count - start, MASK_BITS), padded = 0;
        int32_t keys[MASK_BITS];
        uint64_t moved = 0;
        for (; padded < count; padded += POINT_BLOCK)
            moved |= find_nearest(set, start + padded, centers, colors, keys + padded) << padded;
        for (moved &= UINT64_MAX >> (MASK_BITS - count); moved; moved &= moved - 1) {
            size_t at = (size_t)__builtin_ctzll(moved);
            unsigned from = (unsigned)set->keys[start + at] & KEY_ENTRY;
            unsigned to = (unsigned)keys[at] & KEY_ENTRY;
            set->entry_masses[from] -= set->masses[start + at];
            set->entry_masses[to] += set->masses[start + at];
            set->keys[start + at] = keys[at];
        }
    }
}

void KERNEL(cluster_neighbors)(const PointSet *set, const Center *centers, unsigned colors,
                               Neighbors *neighbors)
{
    for (size_t at = 0; at < set->count; at += LANES) {
        Lanes red_green = lanes_load(set->red_green + at), blue = lanes_load(set->blue + at);
        Lanes first = lanes_of(INT32_MAX), second = first;
        for (unsigned entry = 0; entry < colors; entry++) {
            Lanes key = key_of(red_green, blue, &centers[entry]);
            second = lanes_min(second, lanes_max(first, key));
            first = lanes_min(first, key);
        }
        lanes_store(neighbors->first + at, first);
        lanes_store(neighbors->second + at, second);
    }
}

void KERNEL(cluster_weigh_swaps)(const PointSet *set, const Neighbors *neighbors, unsigned colors,
                                 SwapBatch *batch)
{
    UnsignedLanes gains[BATCH_VECTORS] = {0};
    memset(batch->loss, 0, colors * sizeof *batch->loss);
    for (size_t at = 0, count = set->count; at < count; at++) {
        Lanes red_green = lanes_of(set->red_green[at]), blue = lanes_of(set->blue[at]);
        Lanes first = lanes_of(neighbors->first[at]) >> KEY_SHIFT;
        Lanes second = lanes_of(neighbors->second[at]) >> KEY_SHIFT;
        uint32_t weight = neighbors->weights[at];
        uint32_t *losses = batch->loss[neighbors->first[at] & KEY_ENTRY];
        for (size_t v = 0; v < BATCH_VECTORS; v++) {
            size_t lane = v * LANES;
            Lanes score = lanes_load(batch->base + lane) -
                          lanes_dot(red_green, lanes_load(batch->red_green + lane)) -
                          lanes_dot(blue, lanes_load(batch->blue + lane));
            Lanes with = lanes_min(score, first), without = lanes_min(score, second);
            gains[v] += (UnsignedLanes)(first - with) * weight;
            UnsignedLanes loss = (UnsignedLanes)(without - with) * weight;
            lanes_store(losses + lane, (Lanes)((UnsignedLanes)lanes_load(losses + lane) + loss));
        }
    }
    memcpy(batch->gain, gains, sizeof gains);
}
