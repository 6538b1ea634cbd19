#include "quantize/fit/tiled.h"

#include "quantize/cluster/histogram.h"
#include "quantize/fit/fit.h"

/* A pass costs more with more colours, and gains less. */
enum { SMALL_PALETTE = 64, SMALL_PALETTE_PASSES = 12, LARGE_PALETTE_PASSES = 4 };

/* As fit_banks, for one bank, where cells do not matter. */
static uint8_t *fit_one_bank(Task *task, const TiledInput *input, Color *palette)
{
    size_t pixel_count = (size_t)input->width * input->height;
    Histogram histogram = histogram_new(&task->arena, GRAIN_FINE, pixel_count);
    for (size_t i = 0; i < pixel_count; i++)
        if (input->pixels[i].a >= ALPHA_OPAQUE_FROM)
            histogram_add(&histogram, input->pixels[i]);
    ClusterPoint *points = ARENA_RAW(&task->arena, ClusterPoint, histogram.count);
    for (uint32_t bin = 0; bin < histogram.count; bin++)
        points[bin] = histogram_point(&histogram.bins[bin]);

    Cluster *cluster = cluster_new(&task->arena, task->cpu.vector, histogram.count);
    cluster_load(cluster, points, histogram.count);
    Color colors[CLUSTER_MOST_COLORS];
    unsigned count = cluster_cut(cluster, colors, input->bank_size - !input->use_backdrop);
    cluster_refine(cluster, colors, count,
                   count <= SMALL_PALETTE ? SMALL_PALETTE_PASSES : LARGE_PALETTE_PASSES);
    for (unsigned entry = 0; entry < input->bank_size - !input->use_backdrop; entry++)
        palette[(entry + 1) % input->bank_size] = colors[MIN(entry, count - 1)];
    return ARENA_NEW(&task->arena, uint8_t, tiled_cell_count(input));
}

/* Gives each pixel its entry in its cell's bank of `palette`, and returns the error. */
static uint64_t choose_entries(Task *task, const TiledInput *input, const Color *palette,
                               const uint8_t *cell_banks, uint8_t *entries)
{
    uint32_t cell_count = tiled_cell_count(input);
    CellPalette *cells = ARENA_RAW(&task->arena, CellPalette, cell_count);
    uint16_t first = !input->use_backdrop;
    for (uint32_t cell = 0; cell < cell_count; cell++)
        cells[cell] = (CellPalette){palette + cell_banks[cell] * input->bank_size, first,
                                    (uint16_t)(input->bank_size - first)};
    DitherInput picture = {input->pixels,     input->width,       input->height,
                           input->cell_width, input->cell_height, cells};
    return dither_picture(task, &picture, input->dither, entries);
}

/* Puts each entry's bank in front of it, and notes which indices that gives. */
static void add_banks(const TiledInput *input, const uint8_t *cell_banks, uint8_t *indices,
                      bool *used)
{
    for (uint32_t y = 0; y < input->height; y++) {
        const uint8_t *bank = cell_banks + (size_t)(y / input->cell_height) * tiled_columns(input);
        uint8_t *row = indices + (size_t)y * input->width;
        for (uint32_t left = 0; left < input->width; left += input->cell_width, bank++) {
            unsigned first = *bank * input->bank_size;
            for (uint32_t x = left, end = MIN(x + input->cell_width, input->width); x < end; x++) {
                row[x] = (uint8_t)(row[x] ? first + row[x] : 0);
                used[row[x]] = true;
            }
        }
    }
}

/* Closes the gaps of banks and entries that no pixel took. */
static void keep_used(const TiledInput *input, const Color *palette, const bool *used,
                      Tiled *result)
{
    uint8_t moved[CGRAM_COLORS] = {0};
    unsigned bank_count = 0;
    for (unsigned first = 0; first < input->banks * input->bank_size; first += input->bank_size) {
        unsigned start = bank_count * input->bank_size + 1, next = start;
        for (unsigned index = first + 1; index < first + input->bank_size; index++) {
            if (!used[index])
                continue;
            moved[index] = (uint8_t)next;
            result->palette[next++] = palette[index];
            result->palette_used = next;
        }
        bank_count += next > start;
    }
    result->bank_count = MAX(bank_count, 1U);
    result->has_backdrop = input->use_backdrop && used[0];
    result->palette[0] = result->has_backdrop ? palette[0] : 0;
    for (size_t i = 0; i < (size_t)input->width * input->height; i++)
        result->indices[i] = moved[result->indices[i]];
}

void tiled_quantize(Task *task, const TiledInput *input, Tiled *result)
{
    size_t pixel_count = (size_t)input->width * input->height;
    *result =
        (Tiled){ARENA_NEW(&task->arena, uint8_t, pixel_count), .palette_used = 1, .bank_count = 1};
    for (size_t i = 0; i < pixel_count; i++)
        result->opaque_count += input->pixels[i].a >= ALPHA_OPAQUE_FROM;
    if (result->opaque_count == 0)
        return;

    TiledInput fitted = *input;
    fitted.use_backdrop &= result->opaque_count == pixel_count;
    if (fitted.banks == 1) {
        fitted.cell_width = fitted.width;
        fitted.cell_height = fitted.height;
    }
    Task own = {.cpu = task->cpu};
    Color palette[CGRAM_COLORS] = {0};
    bool used[CGRAM_COLORS] = {false};
    const uint8_t *cell_banks =
        (fitted.banks == 1 ? fit_one_bank : fit_banks)(&own, &fitted, palette);
    result->squared_error = choose_entries(&own, &fitted, palette, cell_banks, result->indices);
    add_banks(&fitted, cell_banks, result->indices, used);
    keep_used(&fitted, palette, used, result);
    task_free(&own);
}
