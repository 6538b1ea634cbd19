#include "quantize/hicolor/adaptive.h"

typedef struct {
    Row row;
    Cluster *whole; /* for the adaptive layout */
} Worker;

typedef struct {
    const Rgba *pixels;
    HicolorOptions options;
    Hicolor *screen;
    Worker *workers;
    uint64_t errors[HICOLOR_ROWS];
} Job;

static void store_palette(Hicolor *screen, size_t row, unsigned number, const RowPalette *palette)
{
    size_t place = row * HICOLOR_SEGMENTS + number;
    memcpy(screen->entries + place * SEGMENT_ENTRIES + 1, palette->colors, sizeof palette->colors);
    screen->color_counts[place] = (uint8_t)palette->count;
}

/* Gives indices to the tiles of one palette, which are loaded in `cluster`. Returns their error. */
static uint64_t paint(Cluster *cluster, const RowLayout *layout, unsigned number, size_t row,
                      Hicolor *screen)
{
    const RowPalette *palette = &layout->palettes[number];
    Tile tiles[HICOLOR_COLUMNS], *tile = tiles;
    uint64_t error =
        cluster_assign(cluster, palette->colors, palette->count, (uint8_t *)tiles, NULL);
    for (size_t column = 0; column < HICOLOR_COLUMNS; column++) {
        if (layout->choices[column] != number)
            continue;
        screen->tile_palettes[row * HICOLOR_COLUMNS + column] = (uint8_t)number;
        for (size_t y = 0; y < TILE_SIDE; y++) {
            uint64_t from_one = tile->rows[y] + UINT64_C(0x0101010101010101);
            memcpy(screen->indices + row * ROW_PIXELS + y * HICOLOR_WIDTH + column * TILE_SIDE,
                   &from_one, TILE_SIDE);
        }
        tile++;
    }
    return error;
}

static uint64_t paint_fixed(const Job *job, Row *pixels, size_t row)
{
    RowLayout layout = {0};
    for (size_t column = 0; column < HICOLOR_COLUMNS; column++)
        layout.choices[column] = (uint8_t)(column / SEGMENT_TILES);
    for (unsigned number = 0; number < HICOLOR_SEGMENTS; number++) {
        row_load(pixels, layout.choices, number);
        row_fit(pixels, &layout.palettes[number], job->options.passes);
        store_palette(job->screen, row, number, &layout.palettes[number]);
        layout.error += paint(pixels->cluster, &layout, number, row, job->screen);
    }
    return layout.error;
}

/* The fixed layout is one of the adaptive ones, and stays where the search finds none better. */
static void quantize_row(void *context, size_t row, unsigned thread)
{
    Job *job = context;
    Worker *worker = &job->workers[thread];
    row_read(&worker->row, job->pixels + row * ROW_PIXELS);
    job->errors[row] = paint_fixed(job, &worker->row, row);
    if (!job->options.adaptive || !job->errors[row])
        return;
    RowLayout layout = row_adapt(&worker->row, worker->whole, job->options.passes);
    if (layout.error >= job->errors[row])
        return;
    job->errors[row] = layout.error;
    for (unsigned number = 0; number < HICOLOR_SEGMENTS; number++) {
        bool used = row_load(&worker->row, layout.choices, number);
        store_palette(job->screen, row, number, used ? &layout.palettes[number] : &(RowPalette){0});
        if (used)
            paint(worker->row.cluster, &layout, number, row, job->screen);
    }
}

static size_t palette_of_tile(const Hicolor *screen, size_t tile)
{
    return tile / HICOLOR_COLUMNS * HICOLOR_SEGMENTS + screen->tile_palettes[tile];
}

static uint64_t dither_screen(Task *task, const Rgba *pixels, Dither dither, Hicolor *screen)
{
    CellPalette cells[HICOLOR_ROWS * HICOLOR_COLUMNS];
    for (size_t tile = 0; tile < COUNT_OF(cells); tile++) {
        size_t palette = palette_of_tile(screen, tile);
        cells[tile] = (CellPalette){screen->entries + palette * SEGMENT_ENTRIES, 1,
                                    screen->color_counts[palette]};
    }
    DitherInput input = {pixels, HICOLOR_WIDTH, HICOLOR_HEIGHT, TILE_SIDE, TILE_SIDE, cells};
    return dither_picture(task, &input, dither, screen->indices);
}

Hicolor *hicolor_quantize(Task *task, const Rgba *pixels, HicolorOptions options)
{
    Arena *arena = &task->arena;
    Hicolor *screen = ARENA_NEW(arena, Hicolor, 1);
    unsigned threads = MAX(1, task->cpu.threads);
    Job job = {pixels, options, screen, ARENA_RAW(arena, Worker, threads), {0}};
    for (Worker *worker = job.workers; worker < job.workers + threads; worker++) {
        VectorLevel vector = task->cpu.vector;
        worker->whole = options.adaptive ? cluster_new(arena, vector, ROW_PIXELS) : NULL;
        worker->row.cluster =
            cluster_new(arena, vector, options.adaptive ? ROW_PIXELS : SEGMENT_PIXELS);
    }
    cpu_for_each(threads, HICOLOR_ROWS, quantize_row, &job);
    for (size_t row = 0; row < HICOLOR_ROWS; row++)
        screen->squared_error += job.errors[row];
    if (options.dither != DITHER_NONE)
        screen->squared_error = dither_screen(task, pixels, options.dither, screen);
    return screen;
}

Color hicolor_shown(const Hicolor *screen, size_t pixel)
{
    size_t tile = pixel / ROW_PIXELS * HICOLOR_COLUMNS + pixel % HICOLOR_WIDTH / TILE_SIDE;
    return screen
        ->entries[palette_of_tile(screen, tile) * SEGMENT_ENTRIES + screen->indices[pixel]];
}
