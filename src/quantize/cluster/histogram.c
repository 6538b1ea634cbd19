#include "quantize/cluster/histogram.h"

#include "quantize/cluster/points.h"

Histogram histogram_new(Arena *arena, Grain grain, size_t most_pixels)
{
    size_t boxes = (size_t)1 << 3 * grain;
    Histogram histogram = {.bins = ARENA_RAW(arena, HistogramBin, MIN(most_pixels, boxes)),
                           .grain = grain,
                           .numbers = ARENA_NEW(arena, uint32_t, boxes)};
    for (unsigned value = 0; value <= UINT8_MAX; value++) {
        unsigned shown = NEAREST_SHOWN[2 * value];
        unsigned fine = 2 * (shown >> 3) + (value >= shown);
        histogram.steps[value] = (uint8_t)(fine >> (GRAIN_FINE - grain));
    }
    return histogram;
}

ClusterPoint histogram_point(const HistogramBin *bin)
{
    uint32_t half = bin->count / 2;
    return (ClusterPoint){(uint8_t)((bin->r + half) / bin->count),
                          (uint8_t)((bin->g + half) / bin->count),
                          (uint8_t)((bin->b + half) / bin->count), bin->count};
}
