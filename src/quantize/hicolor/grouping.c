#include "quantize/hicolor/grouping.h"

#include <math.h>

enum {
    STARTS = 3,
    ROOT_UNIT = 64,
    ROUNDING_ERROR = 14 /* about what 15 bits cost a pixel, which no palette can save */
};

/* IEEE 754 fixes every bit of a square root. */
static int32_t root_of(uint64_t number)
{
    return (int32_t)(sqrt((double)number) * ROOT_UNIT);
}

void grouping_init(Grouping *grouping, Cluster *row)
{
    Color patches[ROW_PATCHES];
    uint8_t patch_of[ROW_PIXELS];
    uint32_t distances[ROW_PIXELS];
    unsigned count = cluster_cut(row, patches, ROW_PATCHES);
    cluster_settle(row, patches, count, 1);
    cluster_assign(row, patches, count, patch_of, distances);

    uint64_t errors[ROW_PATCHES] = {0}, totals[ROW_PATCHES] = {0};
    for (size_t column = 0; column < HICOLOR_COLUMNS; column++) {
        uint8_t pixels[ROW_PATCHES] = {0};
        for (size_t i = column * TILE_PIXELS; i < (column + 1) * TILE_PIXELS; i++) {
            pixels[patch_of[i]]++;
            totals[patch_of[i]]++;
            errors[patch_of[i]] += distances[i];
        }
        TilePatches *tile = &grouping->tiles[column];
        tile->count = 0;
        for (unsigned patch = 0; patch < count; patch++)
            if (pixels[patch]) {
                tile->shares[tile->count].patch = (uint8_t)patch;
                tile->shares[tile->count++].pixels = pixels[patch];
            }
    }
    for (size_t patch = 0; patch < ROW_PATCHES; patch++) {
        uint64_t variance = errors[patch] / MAX(totals[patch], 1);
        grouping->deviations[patch] = root_of(MAX(variance, ROUNDING_ERROR + 1) - ROUNDING_ERROR);
    }
    for (size_t pixels = 0; pixels <= ROW_PIXELS; pixels++)
        grouping->roots[pixels] = root_of(pixels);
}

typedef struct {
    int32_t pixels[ROW_PATCHES];
    int64_t size; /* the sum whose square stands for its error */
} Group;

/* How much the group's size would change with the tile added (1) or taken out (-1). */
static int64_t growth(const Grouping *grouping, const Group *group, const TilePatches *tile,
                      int sign)
{
    int64_t sum = 0;
    for (unsigned i = 0; i < tile->count; i++) {
        unsigned patch = tile->shares[i].patch;
        const int32_t *root = grouping->roots + group->pixels[patch];
        sum += (int64_t)grouping->deviations[patch] * (root[sign * tile->shares[i].pixels] - *root);
    }
    return sum;
}

static void group_change(const Grouping *grouping, Group *group, const TilePatches *tile, int sign)
{
    group->size += growth(grouping, group, tile, sign);
    for (unsigned i = 0; i < tile->count; i++)
        group->pixels[tile->shares[i].patch] += sign * tile->shares[i].pixels;
}

static int64_t change_in_error(const Grouping *grouping, const Group *group,
                               const TilePatches *tile, int sign)
{
    int64_t change = growth(grouping, group, tile, sign);
    return change * (2 * group->size + change);
}

/* Moves a tile to the group where it costs least. Returns whether that is another. */
static bool move_tile(const Grouping *grouping, Group *groups, const TilePatches *tile,
                      uint8_t *choice)
{
    uint8_t from = *choice;
    int64_t least = -change_in_error(grouping, &groups[from], tile, -1);
    for (unsigned to = 0; to < HICOLOR_SEGMENTS; to++) {
        int64_t cost = to == from ? least : change_in_error(grouping, &groups[to], tile, 1);
        if (cost < least) {
            least = cost;
            *choice = (uint8_t)to;
        }
    }
    if (*choice == from)
        return false;
    group_change(grouping, &groups[from], tile, -1);
    group_change(grouping, &groups[*choice], tile, 1);
    return true;
}

/* From random groups to ones that no single move improves. Returns the estimate. */
static int64_t descend(const Grouping *grouping, Random *random, uint8_t *choices)
{
    Group groups[HICOLOR_SEGMENTS] = {0};
    for (size_t column = 0; column < HICOLOR_COLUMNS; column++) {
        choices[column] = (uint8_t)random_below(random, HICOLOR_SEGMENTS);
        group_change(grouping, &groups[choices[column]], &grouping->tiles[column], 1);
    }
    for (size_t column = 0, still = 0; still < HICOLOR_COLUMNS;) {
        bool moved = move_tile(grouping, groups, &grouping->tiles[column], &choices[column]);
        still = moved ? 0 : still + 1;
        column = (column + 1) % HICOLOR_COLUMNS;
    }
    int64_t estimate = 0;
    for (size_t i = 0; i < HICOLOR_SEGMENTS; i++)
        estimate += groups[i].size * groups[i].size;
    return estimate;
}

void grouping_guess(const Grouping *grouping, Random *random, uint8_t *choices)
{
    int64_t least = INT64_MAX;
    for (unsigned start = 0; start < STARTS; start++) {
        uint8_t tried[HICOLOR_COLUMNS];
        int64_t estimate = descend(grouping, random, tried);
        if (estimate < least) {
            least = estimate;
            memcpy(choices, tried, sizeof tried);
        }
    }
}
