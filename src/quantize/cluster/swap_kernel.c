#include "quantize/cluster/swap_kernel.h"

#include "quantize/lanes.h"

#include <math.h>

enum { BATCH_VECTORS = SWAP_BATCH / LANES, LAST_PLACE = UINT8_MAX * PLACE_UNIT };

static const float NEVER = 1e30F; /* a loss above any real one */

/* Colours that might enter the palette, as centres that give scores, not keys. */
typedef struct {
    Lanes red_green[BATCH_VECTORS], blue[BATCH_VECTORS], base[BATCH_VECTORS];
    int32_t homes[SWAP_BATCH]; /* an entry close to each */
    float gains[SWAP_BATCH];   /* of adding each */
} Offers;

static inline void find_neighbors(const PointSet *set, const Palette *palette, SwapFinder *finder)
{
    enum { VECTORS = 2 };
    for (size_t start = 0; start < set->count; start += VECTORS * LANES) {
        Lanes red_green[VECTORS], blue[VECTORS], first[VECTORS], second[VECTORS];
        for (size_t v = 0; v < VECTORS; v++) {
            red_green[v] = lanes_load(set->red_green + start + v * LANES);
            blue[v] = lanes_load(set->blue + start + v * LANES);
            first[v] = second[v] = lanes_of(INT32_MAX);
        }
        for (unsigned entry = 0; entry < palette->count; entry++)
            for (size_t v = 0; v < VECTORS; v++) {
                Lanes key = lanes_key(red_green[v], blue[v], &palette->centers[entry]);
                second[v] = lanes_min(second[v], lanes_max(first[v], key));
                first[v] = lanes_min(first[v], key);
            }
        for (size_t v = 0, at = start; v < VECTORS; v++, at += LANES) {
            Floats weight = floats_from(lanes_load(set->weights + at));
            Floats gap = floats_from((second[v] >> KEY_SHIFT) - (first[v] >> KEY_SHIFT));
            lanes_store(finder->first + at, first[v]);
            lanes_store(finder->second + at, second[v]);
            floats_store(finder->weights + at, weight);
            floats_store(finder->fallbacks + at, weight * gap);
        }
    }
    finder->known = true;
}

/* A real channel value, less MIDDLE, near a place that a random byte has pushed aside. */
static inline Lanes shown_near(Lanes place, Lanes random, int32_t reach)
{
    Lanes push = ((random & UINT8_MAX) - MIDDLE) * reach * PLACE_UNIT / MIDDLE;
    place =
        lanes_min(lanes_max(place + push + MIDDLE * PLACE_UNIT, lanes_of(0)), lanes_of(LAST_PLACE));
    Lanes level = (place * (31 * 65536 / LAST_PLACE + 1) + 32768) >> 16;
    return (level << 3 | level >> 2) - MIDDLE;
}

static inline void draw_offers(const PointSet *set, SwapFinder *finder, Offers *offers)
{
    int32_t reds_greens[SWAP_BATCH], blues[SWAP_BATCH], pushes[SWAP_BATCH];
    Random random = finder->random;
#pragma GCC unroll 1
    for (size_t i = 0; i < SWAP_BATCH; i++) {
        uint64_t bits = random_next(&random);
        size_t at = (size_t)((bits >> 32) * set->count >> 32);
        reds_greens[i] = set->red_green[at];
        blues[i] = set->blue[at];
        pushes[i] = (int32_t)(bits & INT32_MAX);
        offers->homes[i] = finder->first[at] & KEY_ENTRY;
    }
    finder->random = random;
    for (size_t v = 0; v < BATCH_VECTORS; v++) {
        Lanes red_green = lanes_load(reds_greens + v * LANES),
              push = lanes_load(pushes + v * LANES);
        Lanes r = shown_near(lanes_dot(red_green, lanes_of(1)), push, finder->reach);
        Lanes g = shown_near(red_green >> 16, push >> 8, finder->reach);
        Lanes b = shown_near(lanes_dot(lanes_load(blues + v * LANES), lanes_of(1)), push >> 16,
                             finder->reach);
        offers->red_green[v] = (r & UINT16_MAX) + g * 65536;
        offers->blue[v] = b & UINT16_MAX;
        offers->base[v] = (r * r + g * g + b * b) * SCORE_UNIT;
    }
}

/* Each lane is one colour and adds up the points in one order, so sums round alike at any width. */
static inline void weigh_offers(const PointSet *set, SwapFinder *finder, Offers *offers)
{
    const Offers colors = *offers;
    const int32_t *places_red_green = set->red_green, *places_blue = set->blue;
    const int32_t *firsts = finder->first;
    const float *weights = finder->weights, *fallbacks = finder->fallbacks;
    Floats gains[BATCH_VECTORS] = {0};
    for (size_t at = 0, count = set->count; at < count; at++) {
        Lanes red_green = lanes_of(places_red_green[at]), blue = lanes_of(places_blue[at]);
        Lanes first = lanes_of(firsts[at]) >> KEY_SHIFT;
        Floats weight = floats_of(weights[at]), fallback = floats_of(fallbacks[at]);
        float *losses = finder->losses[firsts[at] & KEY_ENTRY][at % 2];
        for (size_t v = 0; v < BATCH_VECTORS; v++) {
            Floats change = weight * floats_from(colors.base[v] - first -
                                                 lanes_dot(red_green, colors.red_green[v]) -
                                                 lanes_dot(blue, colors.blue[v]));
            Floats better = floats_min(change, floats_of(0));
            gains[v] -= better;
            floats_store(losses + v * LANES,
                         floats_load(losses + v * LANES) + floats_min(change - better, fallback));
        }
    }
    memcpy(offers->gains, gains, sizeof gains);
}

typedef struct {
    size_t offer;
    unsigned entry;
} Swap;

static inline Swap choose_swap(SwapFinder *finder, const Offers *offers, unsigned colors)
{
    int32_t spares[SWAP_BATCH];
    for (size_t lane = 0; lane < SWAP_BATCH; lane += LANES) {
        Lanes gain = lanes_load(offers->gains + lane), home = lanes_load(offers->homes + lane);
        Lanes never = floats_bits(floats_of(NEVER)), least = lanes_of(INT32_MAX);
        for (int32_t entry = 0; entry < (int32_t)colors; entry++) {
            Lanes loss = floats_bits(floats_load(finder->losses[entry][0] + lane) +
                                     floats_load(finder->losses[entry][1] + lane));
            /* K-means would only undo a losing swap with the entry next door. */
            Lanes if_home = lanes_where_less(loss, gain, loss, never);
            loss = lanes_where_less(lanes_of(0), home ^ entry, loss, if_home);
            least = lanes_min(least, (loss & ~KEY_ENTRY) | entry);
        }
        lanes_store(spares + lane, least);
    }
    float losses[SWAP_BATCH], least = INFINITY;
    memcpy(losses, spares, sizeof losses);
    size_t best = 0;
    for (size_t i = 0; i < SWAP_BATCH; i++) {
        /* A colour that helps no point is in the palette already, or as good as. */
        float change = losses[i] - offers->gains[i] + (float)(offers->gains[i] <= 0) * NEVER;
        best += (i - best) * (change < least);
        least = change < least ? change : least;
    }
    return (Swap){best, (unsigned)spares[best] & KEY_ENTRY};
}

void KERNEL_NAME(cluster_swap)(PointSet *set, SwapFinder *finder, Palette *palette)
{
    if (!finder->known)
        find_neighbors(set, palette, finder);
    Offers offers;
    memset(finder->losses, 0, palette->count * sizeof *finder->losses);
    draw_offers(set, finder, &offers);
    weigh_offers(set, finder, &offers);
    Swap swap = choose_swap(finder, &offers, palette->count);

    int32_t red_green[SWAP_BATCH], blue[SWAP_BATCH];
    memcpy(red_green, offers.red_green, sizeof red_green);
    memcpy(blue, offers.blue, sizeof blue);
    Center center =
        center_for_keys(pair_low(red_green[swap.offer]), pair_high(red_green[swap.offer]),
                        pair_low(blue[swap.offer]), swap.entry);
    palette->centers[swap.entry] = center;
    for (size_t at = 0; at < set->count; at += LANES) {
        Lanes first = lanes_load(finder->first + at);
        Lanes kept = lanes_where_less(lanes_of(0), (first & KEY_ENTRY) ^ (int32_t)swap.entry, first,
                                      lanes_load(finder->second + at));
        Lanes added =
            lanes_key(lanes_load(set->red_green + at), lanes_load(set->blue + at), &center);
        lanes_store(set->keys + at, lanes_min(kept, added));
    }
}
