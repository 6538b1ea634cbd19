#include "quantize/dither/dither_kernel.h"

#include <math.h>
#include <string.h>

/* A thread is worth starting for about so many pixels. */
enum { BAND_PIXELS = 32768, PSNR_OF_NO_ERROR = 99 };

const char *const DITHER_WORDS[] = {"none", "ordered", "diffusion", NULL};

typedef struct {
    Choices *columns; /* one for each column of cells */
    uint64_t error;
} Worker;

typedef struct {
    const DitherInput *input;
    Dither dither;
    DitherKernel *kernel;
    uint8_t *indices;
    uint32_t band_height, columns;
    Carry *carries[2]; /* for even and odd rows */
    Worker workers[CPU_MOST_THREADS];
} Job;

static void choices_set(Choices *choices, CellPalette palette)
{
    if (choices->source.entries == palette.entries && choices->source.first == palette.first &&
        choices->source.count == palette.count)
        return;
    choices->source = palette;
    memset(choices->low, UINT8_MAX, sizeof choices->low);
    memset(choices->high, 0, sizeof choices->high);
    for (unsigned i = 0; i < palette.count || i % CHOICE_BLOCK; i++) {
        unsigned entry = palette.first + MIN(i, palette.count - 1U);
        Center center = center_of_color(palette.entries[entry], entry);
        choices->red_green[i] = center.red_green;
        choices->blue[i] = center.blue;
        choices->base[i] = center.base;
        Rgba shown = color_to_rgba(palette.entries[entry]);
        const uint8_t channels[CHANNELS] = {shown.r, shown.g, shown.b};
        for (unsigned c = 0; c < CHANNELS; c++) {
            choices->low[c] = MIN(choices->low[c], channels[c]);
            choices->high[c] = MAX(choices->high[c], channels[c]);
        }
    }
}

static uint64_t dither_row(const Job *job, Choices *columns, uint32_t y)
{
    const DitherInput *input = job->input;
    const CellPalette *cells = input->cells + (size_t)(y / input->cell_height) * job->columns;
    size_t start = (size_t)y * input->width;
    DitherRun run = {.pixels = input->pixels + start, .indices = job->indices + start, .y = y};
    if (job->dither == DITHER_DIFFUSION) {
        /* Going to and fro keeps the error from drifting to one side. */
        run.leftwards = y % 2;
        run.carries = job->carries[y % 2] + 1;
        run.carries_below = job->carries[1 - y % 2] + 1;
        memset(run.carries_below - 1, 0, (input->width + 2) * sizeof(Carry));
    }
    uint64_t error = 0;
    for (uint32_t step = 0; step < job->columns; step++) {
        uint32_t column = run.leftwards ? job->columns - 1 - step : step;
        choices_set(&columns[column], cells[column]);
        run.choices = &columns[column];
        run.x = column * input->cell_width;
        run.width = MIN(input->cell_width, input->width - run.x);
        error += job->kernel(&run, job->dither);
    }
    return error;
}

static void dither_band(void *context, size_t band, unsigned worker)
{
    Job *job = context;
    uint32_t top = (uint32_t)band * job->band_height;
    uint64_t error = 0;
    for (uint32_t y = top; y < MIN(top + job->band_height, job->input->height); y++)
        error += dither_row(job, job->workers[worker].columns, y);
    job->workers[worker].error += error;
}

uint64_t dither_picture(Task *task, const DitherInput *input, Dither dither, uint8_t *indices)
{
    Job job = {.input = input,
               .dither = dither,
               .kernel = KERNEL_PICK(task->cpu.vector, dither_run),
               .indices = indices,
               .band_height = BAND_PIXELS / input->width + 1,
               .columns = (input->width - 1) / input->cell_width + 1};
    if (dither == DITHER_DIFFUSION) {
        job.band_height = input->height;
        for (size_t i = 0; i < COUNT_OF(job.carries); i++)
            job.carries[i] = ARENA_NEW(&task->arena, Carry, input->width + 2);
    }
    unsigned bands = (input->height - 1) / job.band_height + 1;
    unsigned threads = MAX(1, MIN(task->cpu.threads, bands));
    for (unsigned i = 0; i < threads; i++)
        job.workers[i].columns = ARENA_NEW(&task->arena, Choices, job.columns);
    cpu_for_each(threads, bands, dither_band, &job);
    uint64_t error = 0;
    for (unsigned i = 0; i < threads; i++)
        error += job.workers[i].error;
    return error;
}

double dither_psnr(uint64_t squared_error, size_t pixel_count)
{
    if (!squared_error)
        return PSNR_OF_NO_ERROR;
    double peak = (double)UINT8_MAX * UINT8_MAX * CHANNELS * (double)pixel_count;
    return MIN(10 * log10(peak / (double)squared_error), PSNR_OF_NO_ERROR);
}
