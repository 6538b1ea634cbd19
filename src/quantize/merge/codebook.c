/* Groups start round seeds drawn as k-means++ draws them, two for each group wanted. Then the
 * two whose union adds least error are joined (Ward's rule) until few enough are left. Seeds alone
 * are poor when nearly every sample gets its own group, and joining alone is quadratic. */
#include "quantize/merge/codebook.h"

#include "base/random.h"

#include <math.h>
#include <string.h>

enum { SEEDS_PER_GROUP = 2 };

/* A transparent pixel is mid grey with this much in a channel of its own, which puts it further
 * from any colour than black is from white. */
enum { MID_GREY = 128, TRANSPARENCY = 512 };

VectorPool pool_new(Arena *arena, const VectorShape *shape, uint32_t count)
{
    size_t size = shape->width * shape->height * shape->channels;
    VectorPool pool = {.items = ARENA_NEW(arena, CellVector, count),
                       .count = count,
                       .part_size = (unsigned)size / VECTOR_PARTS,
                       .flips = shape->flips};
    int16_t *values = ARENA_NEW(arena, int16_t, count * size);
    for (uint32_t item = 0; item < count; item++)
        pool.items[item].values = values + item * size;
    for (unsigned k = 0; k < SKETCH_SIZE; k++)
        pool.sketches[k] = ARENA_NEW(arena, int16_t, count);
    return pool;
}

/* Square roots, products and quotients are correctly rounded on every machine. */
static void sketch_vector(const VectorShape *shape, CellVector *vector)
{
    unsigned plane = shape->width * shape->height / VECTOR_PARTS, size = plane * shape->channels;
    int64_t rests[VECTOR_PARTS]; /* energies, times `plane` */
    vector->energy = 0;
    for (unsigned part = 0; part < VECTOR_PARTS; part++) {
        const int16_t *values = vector->values + part * size;
        int32_t energy = 0;
        for (unsigned i = 0; i < size; i++)
            energy += values[i] * values[i];
        vector->energy += energy;
        rests[part] = (int64_t)energy * plane;
    }
    double scale = 1 / (sqrt(plane) * SKETCH_UNIT);
    memset(vector->sketch, 0, sizeof vector->sketch);
    for (unsigned channel = 0; channel < shape->channels; channel++) {
        int32_t sum = 0;
        for (unsigned i = 0; i < plane; i++)
            sum += vector->values[channel * plane + i];
        vector->sketch[channel] = (int16_t)(sum * scale);
        rests[0] -= (int64_t)sum * sum;
    }
    for (unsigned part = 0; part < VECTOR_PARTS; part++)
        vector->sketch[MOST_CHANNELS + part] = (int16_t)(sqrt((double)rests[part]) * scale);
}

void vector_from_pixels(const VectorShape *shape, const Rgba *pixels, CellVector *vector)
{
    unsigned width = shape->width, count = width * shape->height;
    int16_t planes[MOST_CHANNELS][MOST_CELL_PIXELS] = {{0}};
    for (unsigned i = 0; i < count; i++) {
        bool opaque = pixels[i].a >= ALPHA_OPAQUE_FROM;
        planes[0][i] = (int16_t)(opaque ? pixels[i].r - MID_GREY : 0);
        planes[1][i] = (int16_t)(opaque ? pixels[i].g - MID_GREY : 0);
        planes[2][i] = (int16_t)(opaque ? pixels[i].b - MID_GREY : 0);
        planes[3][i] = opaque ? 0 : TRANSPARENCY;
    }
    unsigned size = count / VECTOR_PARTS * shape->channels;
    int16_t *out = vector->values;
    for (unsigned channel = 0; channel < shape->channels; channel++) {
        for (unsigned y = 0; y < shape->height / 2; y++) {
            const int16_t *top = planes[channel] + y * width;
            const int16_t *bottom = planes[channel] + count - (y + 1) * width;
            for (unsigned left = 0, right = width - 1; left < right; left++, right--, out++) {
                int top_sum = top[left] + top[right], bottom_sum = bottom[left] + bottom[right];
                int top_gap = top[left] - top[right], bottom_gap = bottom[left] - bottom[right];
                out[0] = (int16_t)(top_sum + bottom_sum);
                out[size] = (int16_t)(top_gap + bottom_gap);
                out[2 * size] = (int16_t)(top_sum - bottom_sum);
                out[3 * size] = (int16_t)(top_gap - bottom_gap);
            }
        }
    }
    sketch_vector(shape, vector);
}

static void publish_sketch(VectorPool *pool, uint32_t item)
{
    for (unsigned k = 0; k < SKETCH_SIZE; k++)
        pool->sketches[k][item] = pool->items[item].sketch[k];
}

void pool_set(const VectorShape *shape, VectorPool *pool, uint32_t item, const Rgba *pixels)
{
    vector_from_pixels(shape, pixels, &pool->items[item]);
    publish_sketch(pool, item);
}

Match pool_nearest(const VectorShape *shape, const VectorPool *pool, const CellVector *vector,
                   uint32_t guess, int32_t *bounds)
{
    MergeMatch *match = KERNEL_PICK(shape->vector, merge_match);
    KERNEL_PICK(shape->vector, merge_bounds)(pool, vector, bounds);
    Match best = match(pool, vector, guess);
    for (uint32_t item = 0; item < pool->count; item++) {
        if (bounds[item] >= best.distance)
            continue;
        Match other = match(pool, vector, item);
        if (other.distance < best.distance)
            best = other;
    }
    return best;
}

/* Draws up to `most` seeds, and gives each sample its nearest. Returns how many it drew. */
static uint32_t draw_seeds(Arena *arena, const VectorShape *shape, const VectorPool *samples,
                           const uint32_t *weights, uint32_t most, Match *nearest)
{
    MergeMatch *match = KERNEL_PICK(shape->vector, merge_match);
    int32_t *bounds = ARENA_RAW(arena, int32_t, samples->count);
    uint64_t total = 0;
    for (uint32_t i = 0; i < samples->count; i++) {
        nearest[i] = (Match){.distance = INT32_MAX};
        total += (uint64_t)INT32_MAX * weights[i];
    }
    Random random = {0};
    uint32_t count = 0;
    for (; count < most && total > 0; count++) {
        uint32_t seed = 0;
        for (uint64_t draw = random_next(&random) % total, sum = 0;; seed++)
            if ((sum += (uint64_t)nearest[seed].distance * weights[seed]) > draw)
                break;
        KERNEL_PICK(shape->vector, merge_bounds)(samples, &samples->items[seed], bounds);
        for (uint32_t i = 0; i < samples->count; i++) {
            if (bounds[i] >= nearest[i].distance)
                continue;
            Match other = match(samples, &samples->items[seed], i);
            if (other.distance >= nearest[i].distance)
                continue;
            total -= (uint64_t)(nearest[i].distance - other.distance) * weights[i];
            nearest[i] = (Match){other.distance, count, other.flip};
        }
    }
    return count;
}

typedef struct {
    uint32_t weight; /* 0 once it has joined its partner */
    Match partner;   /* the cheapest one to join */
    int64_t cost;    /* of that; no more than the real cost if the partner has changed since */
    uint32_t age, partner_age; /* joins so far */
} Group;

typedef struct {
    const VectorShape *shape;
    VectorPool means;
    Group *groups;
    int32_t *bounds;
} Joining;

/* Moves a group's mean to take in another vector. */
static void absorb(Joining *joining, uint32_t number, const CellVector *vector, uint32_t weight,
                   unsigned flip)
{
    Group *group = &joining->groups[number];
    CellVector *mean = &joining->means.items[number];
    unsigned size = joining->means.part_size;
    enum { ONE = 1 << 16 };
    group->weight += weight;
    int32_t share = (int32_t)((uint64_t)weight * ONE / group->weight);
    for (unsigned part = 0; part < VECTOR_PARTS; part++) {
        int32_t signed_share = __builtin_parity(part & flip) ? -share : share;
        for (unsigned i = part * size; i < (part + 1) * size; i++)
            mean->values[i] = (int16_t)((mean->values[i] * (ONE - share) +
                                         vector->values[i] * signed_share + ONE / 2) >>
                                        16);
    }
    sketch_vector(joining->shape, mean);
    publish_sketch(&joining->means, number);
}

static void find_partner(Joining *joining, uint32_t number)
{
    MergeMatch *match = KERNEL_PICK(joining->shape->vector, merge_match);
    const VectorPool *means = &joining->means;
    Group *group = &joining->groups[number];
    KERNEL_PICK(joining->shape->vector, merge_bounds)
    (means, &means->items[number], joining->bounds);
    /* A join costs distance * own * other / (own + other); `least` leaves out the factor `own`. */
    int64_t own = group->weight, least = INT32_MAX;
    for (uint32_t item = 0; item < means->count; item++) {
        int64_t other = joining->groups[item].weight;
        if (joining->bounds[item] * other >= least * (own + other) || other == 0 || item == number)
            continue;
        Match found = match(means, &means->items[number], item);
        if (found.distance * other < least * (own + other)) {
            least = found.distance * other / (own + other);
            group->partner = found;
        }
    }
    group->cost = least * own;
    group->partner_age = joining->groups[group->partner.item].age;
}

static void join_cheapest(Joining *joining)
{
    for (;;) {
        uint32_t cheapest = 0;
        int64_t least = INT64_MAX;
        for (uint32_t number = 0; number < joining->means.count; number++) {
            if (joining->groups[number].cost < least) {
                cheapest = number;
                least = joining->groups[number].cost;
            }
        }
        Group *group = &joining->groups[cheapest], *partner = &joining->groups[group->partner.item];
        if (group->partner_age != partner->age) {
            find_partner(joining, cheapest);
            continue;
        }
        absorb(joining, group->partner.item, &joining->means.items[cheapest], group->weight,
               group->partner.flip);
        group->weight = 0;
        group->cost = INT64_MAX;
        group->age++;
        partner->age++;
        find_partner(joining, group->partner.item);
        return;
    }
}

uint32_t pool_group(Arena *arena, const VectorShape *shape, const VectorPool *samples,
                    const uint32_t *weights, uint32_t most_groups, Match *groups)
{
    uint32_t count = samples->count;
    if (count > most_groups * SEEDS_PER_GROUP)
        count = draw_seeds(arena, shape, samples, weights, most_groups * SEEDS_PER_GROUP, groups);
    else
        for (uint32_t i = 0; i < count; i++)
            groups[i] = (Match){.item = i};

    Joining joining = {shape, pool_new(arena, shape, count), ARENA_NEW(arena, Group, count),
                       ARENA_RAW(arena, int32_t, count)};
    for (uint32_t i = 0; i < samples->count; i++)
        absorb(&joining, groups[i].item, &samples->items[i], weights[i], groups[i].flip);
    for (uint32_t number = 0; number < count; number++)
        find_partner(&joining, number);
    for (uint32_t left = count; left > most_groups; left--)
        join_cheapest(&joining);

    uint32_t *numbers = ARENA_RAW(arena, uint32_t, count), left = 0;
    for (uint32_t number = 0; number < count; number++) {
        numbers[number] = left;
        left += joining.groups[number].weight > 0;
    }
    for (uint32_t i = 0; i < samples->count; i++) {
        for (Group *group; (group = &joining.groups[groups[i].item])->weight == 0;) {
            groups[i].item = group->partner.item;
            groups[i].flip ^= group->partner.flip;
        }
        groups[i].item = numbers[groups[i].item];
    }
    return left;
}
