#include "quantize/hicolor.h"

#include "quantize/cluster.h"

enum { ROW_PIXELS = HICOLOR_COLUMNS * TILE_PIXELS };

typedef struct {
    const Rgba *pixels;
    HicolorOptions options;
    Hicolor *result;
    Cluster *clusters[CPU_MOST_THREADS];
    uint64_t errors[HICOLOR_ROWS];
} Job;

static void quantize_row(void *context, size_t row, unsigned worker)
{
    Job *job = context;
    Cluster *cluster = job->clusters[worker];
    for (size_t segment = 0; segment < HICOLOR_SEGMENTS; segment++) {
        size_t corner = row * ROW_PIXELS + segment * SEGMENT_WIDTH;
        ClusterPoint points[SEGMENT_PIXELS];
        for (size_t i = 0; i < SEGMENT_PIXELS; i++) {
            Rgba pixel =
                job->pixels[corner + i / SEGMENT_WIDTH * HICOLOR_WIDTH + i % SEGMENT_WIDTH];
            points[i] = (ClusterPoint){pixel.r, pixel.g, pixel.b, 1};
        }
        Color *palette =
            job->result->entries + (row * HICOLOR_SEGMENTS + segment) * SEGMENT_ENTRIES + 1;
        cluster_load(cluster, points, SEGMENT_PIXELS);
        unsigned colors = cluster_cut(cluster, palette, SEGMENT_COLORS);
        cluster_refine(cluster, palette, colors, job->options.passes);
        job->result->color_counts[row * HICOLOR_SEGMENTS + segment] = (uint8_t)colors;
        memset(job->result->tile_palettes + row * HICOLOR_COLUMNS + segment * SEGMENT_TILES,
               (int)segment, SEGMENT_TILES);
    }
}

Hicolor *hicolor_quantize(Task *task, const Rgba *pixels, HicolorOptions options)
{
    Hicolor *result = ARENA_NEW(&task->arena, Hicolor, 1);
    Job job = {.pixels = pixels, .options = options, .result = result};
    unsigned threads = MAX(1, task->cpu.threads);
    for (unsigned i = 0; i < threads; i++)
        job.clusters[i] = cluster_new(&task->arena, task->cpu.vector, ROW_PIXELS);
    cpu_for_each(threads, HICOLOR_ROWS, quantize_row, &job);
    CellPalette cells[HICOLOR_ROWS * HICOLOR_COLUMNS];
    for (size_t i = 0; i < COUNT_OF(cells); i++) {
        size_t row = i / HICOLOR_COLUMNS, segment = result->tile_palettes[i];
        cells[i] =
            (CellPalette){result->entries + (row * HICOLOR_SEGMENTS + segment) * SEGMENT_ENTRIES, 1,
                          result->color_counts[row * HICOLOR_SEGMENTS + segment]};
    }
    DitherInput input = {pixels, HICOLOR_WIDTH, HICOLOR_HEIGHT, TILE_SIDE, TILE_SIDE, cells};
    result->squared_error = dither_picture(task, &input, options.dither, result->indices);
    return result;
}

Color hicolor_shown(const Hicolor *screen, size_t pixel)
{
    size_t row = pixel / ROW_PIXELS, column = pixel % HICOLOR_WIDTH / TILE_SIDE;
    size_t palette = row * HICOLOR_SEGMENTS + screen->tile_palettes[row * HICOLOR_COLUMNS + column];
    return screen->entries[palette * SEGMENT_ENTRIES + screen->indices[pixel]];
}
