/* Vector quantisation of whole cells. A sample of the cells is sorted into groups, and then rounds
 * of k-means follow in which each group's mean is drawn with the palette, so that cells choose
 * among tiles that can really be shown. */
#include "quantize/merge/merge.h"

#include "base/random.h"
#include "quantize/cluster/cluster.h"
#include "quantize/merge/cell_list.h"
#include "quantize/merge/codebook.h"

#include <string.h>

enum { SAMPLES_PER_GROUP = 16, ROUNDS = 4 };
enum { CELLS_PER_JOB = 256 };
enum { GREATEST_ERROR = 3 * 255 * 255 };

/* The entries of one bank that the picture uses, after the backdrop if there is one. */
typedef struct {
    Color *colors;
    uint8_t *indices;
    unsigned count;
} UsedBank;

/* One pixel, summed over the members of a group. Transparent ones add nothing. */
typedef struct {
    uint32_t r, g, b, opaque;
} PixelSum;

typedef struct {
    uint32_t uses, members;
    uint32_t member; /* the last one */
} Tally;

typedef struct {
    const MergeInput *input;
    VectorShape shape;
    unsigned cell_size; /* pixels */
    Rgba shown[CGRAM_COLORS];
    UsedBank banks[CGRAM_COLORS / 4];
    unsigned bank_count;
    CellList cells;
    Match *groups; /* by distinct cell */

    uint32_t drawn_count; /* groups whose tiles are ours to draw; a blank one may follow */
    uint8_t *tiles;
    VectorPool pool;
    PixelSum *sums;
    Tally *tallies;
    Cluster *cluster;
    int32_t *bounds; /* MERGE_MOST_CELLS for each thread */
} Merger;

static void study_palette(Arena *arena, Merger *merger)
{
    const MergeInput *input = merger->input;
    bool used[CGRAM_COLORS] = {false};
    for (size_t i = 0; i < (size_t)input->width * input->height; i++)
        used[input->indices[i]] = true;
    for (unsigned first = 0; first < CGRAM_COLORS; first += input->bank_size) {
        UsedBank bank = {ARENA_RAW(arena, Color, input->bank_size),
                         ARENA_NEW(arena, uint8_t, input->bank_size), input->has_backdrop};
        bank.colors[0] = input->palette[0];
        merger->shown[first] = input->has_backdrop ? color_to_rgba(input->palette[0]) : (Rgba){0};
        if (!input->has_backdrop && (used[first] || input->reserve_blank))
            merger->shape.channels = MOST_CHANNELS;
        for (unsigned index = first + 1; index < first + input->bank_size; index++) {
            merger->shown[index] = color_to_rgba(input->palette[index]);
            if (used[index]) {
                bank.colors[bank.count] = input->palette[index];
                bank.indices[bank.count++] = (uint8_t)index;
            }
        }
        if (bank.count > input->has_backdrop)
            merger->banks[merger->bank_count++] = bank;
    }
}

/* The bits of a pixel's number that mirroring inverts, since the sides are powers of two. */
static unsigned mirror_bits(const Merger *merger, unsigned flip)
{
    unsigned x_bits = merger->shape.width - 1, y_bits = merger->cell_size - 1 - x_bits;
    return (flip & FLIP_X ? x_bits : 0) | (flip & FLIP_Y ? y_bits : 0);
}

/* What a distinct cell should look like. The source differs between the uses of a repeated one. */
static void read_cell(const Merger *merger, uint32_t number, Rgba *pixels)
{
    const MergeInput *input = merger->input;
    DistinctCell cell = merger->cells.distinct[number];
    if (input->source && cell.uses == 1)
        for (size_t y = 0; y < input->cell_height; y++)
            memcpy(pixels + y * input->cell_width, input->source + cell.corner + y * input->width,
                   input->cell_width * sizeof *pixels);
    else
        for (unsigned i = 0; i < merger->cell_size; i++)
            pixels[i] = merger->shown[cell.indices[i]];
}

/* Whether all of a cell's indices, under `mask`, are 0. */
static bool is_clear(const Merger *merger, uint32_t number, unsigned mask)
{
    for (unsigned i = 0; i < merger->cell_size; i++)
        if (merger->cells.distinct[number].indices[i] & mask)
            return false;
    return true;
}

static bool has_clear_cell(const Merger *merger, unsigned mask)
{
    for (uint32_t number = 0; number < merger->cells.distinct_count; number++)
        if (is_clear(merger, number, mask))
            return true;
    return false;
}

static void add_member(Merger *merger, uint32_t number)
{
    Match group = merger->groups[number];
    uint32_t uses = merger->cells.distinct[number].uses;
    Tally *tally = &merger->tallies[group.item];
    *tally = (Tally){tally->uses + uses, tally->members + 1, number};

    Rgba pixels[MOST_CELL_PIXELS];
    read_cell(merger, number, pixels);
    PixelSum *sums = merger->sums + group.item * merger->cell_size;
    unsigned mirror = mirror_bits(merger, group.flip);
    for (unsigned i = 0; i < merger->cell_size; i++) {
        Rgba pixel = pixels[i ^ mirror];
        uint32_t weight = pixel.a >= ALPHA_OPAQUE_FROM ? uses : 0;
        sums[i] = (PixelSum){sums[i].r + pixel.r * weight, sums[i].g + pixel.g * weight,
                             sums[i].b + pixel.b * weight, sums[i].opaque + weight};
    }
}

/* Draws a group's mean in the bank that suits it best. A pixel is opaque if most members' are. */
static void draw_mean(Merger *merger, uint32_t group, uint8_t *tile)
{
    const PixelSum *sums = merger->sums + group * merger->cell_size;
    ClusterPoint points[MOST_CELL_PIXELS];
    uint8_t places[MOST_CELL_PIXELS], entries[MOST_CELL_PIXELS];
    size_t count = 0;
    for (unsigned i = 0; i < merger->cell_size; i++) {
        uint32_t opaque = sums[i].opaque, half = opaque / 2;
        if (2 * opaque <= merger->tallies[group].uses)
            continue;
        places[count] = (uint8_t)i;
        points[count++] = (ClusterPoint){(uint8_t)((sums[i].r + half) / opaque),
                                         (uint8_t)((sums[i].g + half) / opaque),
                                         (uint8_t)((sums[i].b + half) / opaque), 1};
    }
    memset(tile, 0, merger->cell_size);
    if (count == 0)
        return;
    cluster_load(merger->cluster, points, count);
    uint64_t least = UINT64_MAX;
    for (const UsedBank *bank = merger->banks; bank < merger->banks + merger->bank_count; bank++) {
        uint64_t error = cluster_assign(merger->cluster, bank->colors, bank->count, entries, NULL);
        if (error >= least)
            continue;
        least = error;
        for (size_t i = 0; i < count; i++)
            tile[places[i]] = bank->indices[entries[i]];
    }
}

/* Turns the sums into tiles, and clears them. A cell that is alone keeps its own indices. */
static void draw_tiles(Merger *merger)
{
    for (uint32_t group = 0; group < merger->pool.count; group++) {
        uint8_t *tile = merger->tiles + group * merger->cell_size;
        Tally tally = merger->tallies[group];
        if (group < merger->drawn_count && tally.members == 1) {
            unsigned mirror = mirror_bits(merger, merger->groups[tally.member].flip);
            for (unsigned i = 0; i < merger->cell_size; i++)
                tile[i] = merger->cells.distinct[tally.member].indices[i ^ mirror];
        } else if (group < merger->drawn_count && tally.members > 1) {
            draw_mean(merger, group, tile);
        }
        Rgba pixels[MOST_CELL_PIXELS];
        for (unsigned i = 0; i < merger->cell_size; i++)
            pixels[i] = merger->shown[tile[i]];
        pool_set(&merger->shape, &merger->pool, group, pixels);
    }
    memset(merger->tallies, 0, merger->pool.count * sizeof *merger->tallies);
    memset(merger->sums, 0, merger->pool.count * merger->cell_size * sizeof *merger->sums);
}

/* Sorts a sample of the cells into groups. Often used cells are always in it. */
static void start_groups(Arena *arena, Merger *merger, bool keep_blank)
{
    const CellList *cells = &merger->cells;
    uint32_t most = merger->input->most_cells - keep_blank;
    uint32_t rarity = most == 0 ? 0 : 1 + cells->distinct_count / (most * SAMPLES_PER_GROUP);
    uint32_t *numbers = ARENA_RAW(arena, uint32_t, cells->distinct_count);
    uint32_t *weights = ARENA_RAW(arena, uint32_t, cells->distinct_count), count = 0;
    Random random = {0};
    for (uint32_t number = 0; number < cells->distinct_count && most > 0; number++) {
        uint32_t uses = cells->distinct[number].uses;
        if (keep_blank && is_clear(merger, number, merger->input->bank_size - 1))
            continue;
        if (count < most || random_below(&random, rarity) < uses) {
            weights[count] = count < most ? uses : MAX(uses, rarity);
            numbers[count++] = number;
        }
    }
    VectorPool samples = pool_new(arena, &merger->shape, count);
    for (uint32_t i = 0; i < count; i++) {
        Rgba pixels[MOST_CELL_PIXELS];
        read_cell(merger, numbers[i], pixels);
        pool_set(&merger->shape, &samples, i, pixels);
    }
    Match *groups = ARENA_RAW(arena, Match, count);
    merger->drawn_count = pool_group(arena, &merger->shape, &samples, weights, most, groups);
    merger->pool = pool_new(arena, &merger->shape, merger->drawn_count + keep_blank);
    for (uint32_t i = 0; i < count; i++) {
        merger->groups[numbers[i]] = groups[i];
        add_member(merger, numbers[i]);
    }
}

static void choose_tiles(void *context, size_t job, unsigned worker)
{
    Merger *merger = context;
    size_t end = MIN((job + 1) * CELLS_PER_JOB, merger->cells.distinct_count);
    for (uint32_t number = (uint32_t)job * CELLS_PER_JOB; number < end; number++) {
        Rgba pixels[MOST_CELL_PIXELS];
        int16_t values[MOST_VALUES];
        CellVector vector = {.values = values};
        read_cell(merger, number, pixels);
        vector_from_pixels(&merger->shape, pixels, &vector);
        merger->groups[number] =
            pool_nearest(&merger->shape, &merger->pool, &vector, merger->groups[number].item,
                         merger->bounds + worker * MERGE_MOST_CELLS);
    }
}

static void find_tiles(Task *task, Merger *merger)
{
    const MergeInput *input = merger->input;
    Arena *arena = &task->arena;
    uint32_t count = merger->cells.distinct_count, most = input->most_cells;
    merger->groups = ARENA_NEW(arena, Match, count);
    merger->tiles = ARENA_NEW(arena, uint8_t, most * merger->cell_size);
    merger->sums = ARENA_NEW(arena, PixelSum, most * merger->cell_size);
    merger->tallies = ARENA_NEW(arena, Tally, most);
    merger->cluster = cluster_new(arena, task->cpu.vector, merger->cell_size);
    merger->bounds = ARENA_RAW(arena, int32_t, CPU_MOST_THREADS * MERGE_MOST_CELLS);

    bool has_hole = !input->has_backdrop && has_clear_cell(merger, input->bank_size - 1);
    start_groups(arena, merger, input->reserve_blank || has_hole);
    for (unsigned round = 0; round < ROUNDS; round++) {
        for (uint32_t number = 0; number < count && round > 0; number++)
            add_member(merger, number);
        draw_tiles(merger);
        cpu_for_each(task->cpu.threads, (count + CELLS_PER_JOB - 1) / CELLS_PER_JOB, choose_tiles,
                     merger);
    }
}

static void count_error(Merged *merged, Rgba wanted, Rgba shown)
{
    bool was_opaque = wanted.a >= ALPHA_OPAQUE_FROM, is_opaque = shown.a >= ALPHA_OPAQUE_FROM;
    int r = wanted.r - shown.r, g = wanted.g - shown.g, b = wanted.b - shown.b;
    merged->pixel_count += was_opaque || is_opaque;
    merged->shape_errors += was_opaque != is_opaque;
    if (was_opaque != is_opaque)
        merged->squared_error += GREATEST_ERROR;
    else if (is_opaque)
        merged->squared_error += (uint64_t)(r * r + g * g + b * b);
}

/* Puts the tiles in the cells' places, if there are any, and measures the result. */
static Merged rewrite_picture(const Merger *merger)
{
    const MergeInput *input = merger->input;
    size_t width = input->cell_width;
    Merged merged = {0};
    for (uint32_t cell = 0; cell < merger->cells.use_count; cell++) {
        CellUse use = merger->cells.uses[cell];
        const uint8_t *tile = merger->cells.distinct[use.distinct].indices;
        unsigned mirror = mirror_bits(merger, use.flip);
        if (merger->groups) {
            Match group = merger->groups[use.distinct];
            tile = merger->tiles + group.item * merger->cell_size;
            mirror ^= mirror_bits(merger, group.flip);
        }
        for (size_t y = 0; y < input->cell_height; y++) {
            for (size_t x = 0, at = use.corner + y * input->width; x < width; x++, at++) {
                Rgba wanted = input->source ? input->source[at] : merger->shown[input->indices[at]];
                input->indices[at] = tile[(y * width + x) ^ mirror];
                count_error(&merged, wanted, merger->shown[input->indices[at]]);
            }
        }
    }
    return merged;
}

Merged merge_cells(Task *task, const MergeInput *input)
{
    Task own = {.cpu = task->cpu};
    Merger merger = {
        .input = input,
        .shape = {input->cell_width, input->cell_height, 3, input->flips, own.cpu.vector},
        .cell_size = input->cell_width * input->cell_height,
        .cells = cell_list_collect(&own.arena, input)};
    study_palette(&own.arena, &merger);
    bool adds_blank = input->reserve_blank && !has_clear_cell(&merger, UINT8_MAX);
    if (merger.cells.distinct_count + adds_blank > input->most_cells)
        find_tiles(&own, &merger);
    Merged merged = rewrite_picture(&merger);
    task_free(&own);
    return merged;
}
