/* Clustering against brute force, on seeded points of every size and weight. */
#include "formats/picture.h"
#include "support/unit.h"

#include "base/random.h"
#include "quantize/cluster/cluster.h"
#include "support/distance.h"

#include <string.h>

enum { MOST_POINTS = 1500 };

typedef struct {
    ClusterPoint points[MOST_POINTS];
    size_t count;
} Cloud;

static uint8_t scatter(Random *random, int middle, uint32_t spread)
{
    int value = middle + (int)random_below(random, 2 * spread + 1) - (int)spread;
    return (uint8_t)MAX(0, MIN(value, 255));
}

static void draw_cloud(Random *random, Cloud *cloud)
{
    cloud->count = 1 + random_below(random, random_below(random, 3) ? MOST_POINTS : 20);
    uint32_t spread = 1U << random_below(random, 9);
    uint32_t heaviest = random_below(random, 2) ? 3 : PICTURE_MOST_PIXELS / (uint32_t)cloud->count;
    uint64_t middles[4];
    for (size_t i = 0; i < COUNT_OF(middles); i++)
        middles[i] = random_next(random);
    for (size_t i = 0; i < cloud->count; i++) {
        uint64_t middle = middles[random_below(random, COUNT_OF(middles))];
        ClusterPoint *point = &cloud->points[i];
        point->r = scatter(random, (uint8_t)middle, spread);
        point->g = scatter(random, (uint8_t)(middle >> 8), spread);
        point->b = scatter(random, (uint8_t)(middle >> 16), spread);
        point->weight = 1 + random_below(random, heaviest);
    }
}

/* Checks each point's entry and distance, and returns the error. */
static uint64_t checked_error(Cluster *cluster, const Cloud *cloud, const Color *palette,
                              unsigned colors)
{
    uint8_t entries[MOST_POINTS];
    uint32_t distances[MOST_POINTS];
    uint64_t said = cluster_assign(cluster, palette, colors, entries, distances), error = 0;
    for (size_t i = 0; i < cloud->count; i++) {
        ClusterPoint p = cloud->points[i];
        assert_int_equal(entries[i], nearest_entry(p.r, p.g, p.b, palette, colors));
        assert_int_equal(distances[i], squared_distance(p.r, p.g, p.b, palette[entries[i]]));
        error += (uint64_t)distances[i] * p.weight;
    }
    assert_int_equal(said, error);
    return error;
}

static void errors_are_true_and_never_rise(void **state)
{
    (void)state;
    static const unsigned SIZES[] = {1, 2, 3, 15, 15, 16, 70, 256};
    static Cloud cloud;
    Arena arena = {0};
    Random random = {1};
    Cluster *cluster = cluster_new(&arena, cpu_detect().vector, MOST_POINTS);
    for (size_t i = 0; i < 64; i++) {
        Color cut[CLUSTER_MOST_COLORS], palette[CLUSTER_MOST_COLORS];
        draw_cloud(&random, &cloud);
        cluster_load(cluster, cloud.points, cloud.count);
        unsigned colors = cluster_cut(cluster, cut, SIZES[i % COUNT_OF(SIZES)]);
        assert_in_range(colors, 1, SIZES[i % COUNT_OF(SIZES)]);
        for (int refining = 0; refining < 2; refining++) {
            uint64_t before = checked_error(cluster, &cloud, cut, colors);
            for (unsigned effort = 0; effort < 5; effort++) {
                memcpy(palette, cut, colors * sizeof *cut);
                uint64_t error =
                    (refining ? cluster_refine : cluster_settle)(cluster, palette, colors, effort);
                assert_int_equal(error, checked_error(cluster, &cloud, palette, colors));
                assert_true(error <= before);
                before = error;
            }
        }
    }
    arena_free(&arena);
}

static void every_vector_level_gives_the_same_palette(void **state)
{
    (void)state;
    static Cloud cloud;
    Random random = {2};
    for (size_t i = 0; i < 20; i++) {
        Color palettes[VECTOR_WIDE + 1][CLUSTER_MOST_COLORS] = {0};
        draw_cloud(&random, &cloud);
        for (VectorLevel level = VECTOR_NONE; level <= cpu_detect().vector; level++) {
            Arena arena = {0};
            Cluster *cluster = cluster_new(&arena, level, cloud.count);
            cluster_load(cluster, cloud.points, cloud.count);
            unsigned colors = cluster_cut(cluster, palettes[level], i % 4 ? 15 : 70);
            cluster_refine(cluster, palettes[level], colors, 4);
            assert_memory_equal(palettes[level], palettes[0], sizeof palettes[0]);
            arena_free(&arena);
        }
    }
}

static uint64_t error_of_one(const Cloud *cloud, unsigned color)
{
    uint64_t error = 0;
    for (const ClusterPoint *p = cloud->points; p < cloud->points + cloud->count; p++)
        error += (uint64_t)p->weight * squared_distance(p->r, p->g, p->b, color);
    return error;
}

static void one_colour_is_the_best_of_all(void **state)
{
    (void)state;
    static Cloud cloud = {.count = 2};
    Arena arena = {0};
    Cluster *cluster = cluster_new(&arena, cpu_detect().vector, cloud.count);
    for (unsigned value = 0; value < 256; value++) {
        uint8_t v = (uint8_t)value;
        cloud.points[0] = (ClusterPoint){v, v, (uint8_t)~v, 3};
        cloud.points[1] = (ClusterPoint){v, (uint8_t)(v ^ 1), (uint8_t)(v * 7), 1 + value % 4};
        uint64_t least = UINT64_MAX;
        for (unsigned color = 0; color < COLOR_COUNT; color++)
            least = MIN(least, error_of_one(&cloud, color));
        Color color = 0;
        cluster_load(cluster, cloud.points, cloud.count);
        assert_int_equal(cluster_refine(cluster, &color, 1, 1), least);
    }
    arena_free(&arena);
}

/* K-means alone cannot do this: a colour with no points never moves. */
static void swaps_find_real_colours_from_a_useless_start(void **state)
{
    (void)state;
    static Cloud cloud = {.count = 15};
    Arena arena = {0};
    Random random = {3};
    Cluster *cluster = cluster_new(&arena, cpu_detect().vector, cloud.count);
    for (size_t i = 0; i < cloud.count; i++) {
        Rgba shown = color_to_rgba((Color)random_below(&random, COLOR_COUNT));
        cloud.points[i] = (ClusterPoint){shown.r, shown.g, shown.b, 1 + random_below(&random, 99)};
    }
    cluster_load(cluster, cloud.points, cloud.count);
    Color palette[16] = {0};
    assert_int_equal(cluster_refine(cluster, palette, 15, 10), 0);
    assert_int_equal(cluster_cut(cluster, palette, 16), 15);
    assert_int_equal(checked_error(cluster, &cloud, palette, 15), 0);
    arena_free(&arena);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(errors_are_true_and_never_rise),
        cmocka_unit_test(every_vector_level_gives_the_same_palette),
        cmocka_unit_test(one_colour_is_the_best_of_all),
        cmocka_unit_test(swaps_find_real_colours_from_a_useless_start),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
