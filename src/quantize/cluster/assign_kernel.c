#include "quantize/cluster/assign_kernel.h"

#include "quantize/lanes.h"

/* Four vectors of points at a time fill the registers, and share each centre's broadcasts. */
enum { BLOCK_VECTORS = 4, BLOCK = BLOCK_VECTORS * LANES, MASK_BITS = 64 };

static inline void find_nearest(const PointSet *set, const Center *centers, unsigned colors,
                                int32_t *keys)
{
    const int32_t *places_red_green = set->red_green, *places_blue = set->blue;
    for (size_t start = 0, count = set->count; start < count; start += BLOCK) {
        Lanes red_green[BLOCK_VECTORS], blue[BLOCK_VECTORS], best[BLOCK_VECTORS];
        for (size_t v = 0; v < BLOCK_VECTORS; v++) {
            red_green[v] = lanes_load(places_red_green + start + v * LANES);
            blue[v] = lanes_load(places_blue + start + v * LANES);
            best[v] = lanes_of(INT32_MAX);
        }
        for (unsigned entry = 0; entry < colors; entry++)
            for (size_t v = 0; v < BLOCK_VECTORS; v++)
                best[v] = lanes_min(best[v], lanes_key(red_green[v], blue[v], &centers[entry]));
        for (size_t v = 0; v < BLOCK_VECTORS; v++)
            lanes_store(keys + start + v * LANES, best[v]);
    }
}

uint64_t KERNEL_NAME(cluster_measure)(const PointSet *set, const Center *centers, unsigned colors,
                                      int32_t *keys)
{
    find_nearest(set, centers, colors, keys);
    int64_t scores = 0;
    for (size_t i = 0; i < set->count; i++)
        scores += (int64_t)(keys[i] >> KEY_SHIFT) * set->weights[i];
    return (uint64_t)(set->squares + scores / SCORE_UNIT);
}

/* Returns a bit, modulo 64, for each entry that gained or lost a point. */
static inline uint64_t regroup(PointSet *set, const int32_t *keys)
{
    uint64_t touched = 0;
    int32_t *groups = set->groups;
    const Mass *masses = set->masses;
    for (size_t start = 0, count = set->count; start < count; start += MASK_BITS) {
        uint64_t moved = 0;
        for (size_t at = 0; at < MASK_BITS; at += LANES) {
            Lanes entries = lanes_load(keys + start + at) & KEY_ENTRY;
            moved |= (uint64_t)lanes_positive(entries ^ lanes_load(groups + start + at)) << at;
        }
        moved &= UINT64_MAX >> (MASK_BITS - MIN(count - start, MASK_BITS));
        for (; moved; moved &= moved - 1) {
            size_t at = start + (size_t)__builtin_ctzll(moved);
            int32_t from = groups[at], to = keys[at] & KEY_ENTRY;
            Mass mass = masses[at];
            set->group_masses[from] = mass_less(set->group_masses[from], mass);
            set->group_masses[to] = mass_sum(set->group_masses[to], mass);
            groups[at] = to;
            touched |= UINT64_C(1) << (from & (MASK_BITS - 1)) | UINT64_C(1)
                                                                     << (to & (MASK_BITS - 1));
        }
    }
    return touched;
}

bool KERNEL_NAME(cluster_step)(PointSet *set, const int32_t *keys, Palette *palette)
{
    unsigned colors = palette->count;
    if (!keys) {
        find_nearest(set, palette->centers, colors, set->keys);
        keys = set->keys;
    }
    uint64_t stale = regroup(set, keys);
    if (set->group_count != colors)
        stale = UINT64_MAX;
    set->group_count = colors;
    for (; stale; stale &= stale - 1)
        for (unsigned entry = (unsigned)__builtin_ctzll(stale); entry < colors; entry += MASK_BITS)
            if (set->group_masses[entry].weight)
                set->means[entry] = mean_of(&set->group_masses[entry], entry);

    int64_t error = set->squares;
    int32_t moved = 0;
    for (unsigned entry = 0; entry < colors; entry++) {
        if (!set->group_masses[entry].weight)
            continue;
        const Mean *mean = &set->means[entry];
        Center *center = &palette->centers[entry];
        moved |= (mean->center.red_green ^ center->red_green) | (mean->center.blue ^ center->blue);
        error += mean->cost;
        *center = mean->center;
    }
    palette->error = (uint64_t)error;
    return moved;
}
