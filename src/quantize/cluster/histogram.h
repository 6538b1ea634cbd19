/* Pixels gathered in small boxes of colour space, which leaves far fewer points to cluster. */
#ifndef QUANTIZE_CLUSTER_HISTOGRAM_H
#define QUANTIZE_CLUSTER_HISTOGRAM_H

#include "quantize/cluster/cluster.h"

/* Steps of a channel, as bits. A coarse bin has the pixels nearest to one 15-bit colour, and a fine
 * one is an eighth of that, so that few bins lie across the border between two palette entries. */
typedef enum { GRAIN_COARSE = 5, GRAIN_FINE } Grain;

enum { HISTOGRAM_MOST_BINS = 1 << 3 * GRAIN_FINE };

typedef struct {
    uint64_t r, g, b; /* sums */
    uint32_t count;
} HistogramBin;

typedef struct {
    HistogramBin *bins; /* in order of appearance */
    uint32_t count;
    Grain grain;
    uint32_t *numbers;            /* by box: its bin + 1, or 0 */
    uint8_t steps[UINT8_MAX + 1]; /* by a channel's value */
} Histogram;

Histogram histogram_new(Arena *arena, Grain grain, size_t most_pixels);

/* Returns the pixel's bin. */
static inline uint32_t histogram_add(Histogram *histogram, Rgba pixel)
{
    const uint8_t *steps = histogram->steps;
    unsigned bits = histogram->grain;
    uint32_t *number =
        &histogram->numbers[(steps[pixel.r] << bits | steps[pixel.g]) << bits | steps[pixel.b]];
    if (*number == 0) {
        histogram->bins[histogram->count] = (HistogramBin){0};
        *number = ++histogram->count;
    }
    HistogramBin *bin = &histogram->bins[*number - 1];
    bin->r += pixel.r;
    bin->g += pixel.g;
    bin->b += pixel.b;
    bin->count++;
    return *number - 1;
}

/* The mean of a bin's pixels. */
ClusterPoint histogram_point(const HistogramBin *bin);

#endif
