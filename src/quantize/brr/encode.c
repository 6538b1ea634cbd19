/* A loop is entered with one history and comes round with another, so its later passes can decode
 * differently from the first. A first block with no filter makes them equal, but is itself coarse.
 * So both ways are searched, and the paths are judged by decoding them pass after pass. */
#include "quantize/brr/encode.h"

#include "quantize/brr/search.h"

#include <float.h>
#include <math.h>
#include <string.h>

enum {
    MOST_ENTRIES = 16,   /* ways into a loop that are searched */
    ENTRY_BLOCKS = 256,  /* as many of them as this many blocks allow */
    LOOP_ENDINGS = 128,  /* paths through a loop that are judged, for each way in */
    SETTLING_BLOCKS = 8, /* after which a wrong history has all but died away */
    MOST_PASSES = 16,    /* within which a loop must repeat exactly */
    LATER_PASSES = 4     /* how much more they count than the first */
};

typedef struct {
    VectorLevel vector;
    size_t intro, loop; /* blocks */
    /* The intro, the loop's first pass, and a later one. */
    const int32_t *shaped, *first_pass, *later_pass;
} Encoder;

/* The intro, and the loop three times, in 15 bits. */
static double *unroll(Arena *arena, const BrrSource *source, size_t count)
{
    double *samples = ARENA_RAW(arena, double, count);
    for (size_t n = 0; n < count; n++)
        samples[n] =
            n < source->intro + source->loop ? source->samples[n] / 2.0 : samples[n - source->loop];
    return samples;
}

/* Undoes the interpolation's taps, which factor into one pole forwards and one backwards. Returns
 * the gain that keeps the peaks in range. */
static double lift_treble(double *samples, size_t count, size_t used)
{
    for (size_t n = 1; n < count; n++)
        samples[n] -= 0.3113 * samples[n - 1];
    for (size_t n = count - 1; n--;)
        samples[n] -= 0.3147 * samples[n + 1];
    const double lift = 1.724;
    double peak = BRR_PEAK;
    for (size_t n = 0; n < used; n++)
        peak = MAX(peak, fabs(samples[n] * lift));
    double gain = BRR_PEAK / peak;
    for (size_t n = 0; n < count; n++)
        samples[n] *= lift * gain;
    return gain;
}

static const int32_t *shape(Arena *arena, const double *samples, size_t count)
{
    enum { UNIT = 1 << SHAPED_BITS };
    int32_t *shaped = ARENA_RAW(arena, int32_t, count);
    int32_t last = 0, before = 0;
    for (size_t n = 0; n < count; n++) {
        int32_t sample = (int32_t)(MAX(-BRR_PEAK, MIN(samples[n], BRR_PEAK)) * UNIT);
        shaped[n] = sample + SHAPED_HISTORY(last, before) / UNIT;
        before = last;
        last = sample;
    }
    return shaped;
}

/* Decodes some blocks, and moves the history on. */
static double cost_of(const uint8_t *brr, size_t blocks, const int32_t *shaped, BrrHistory *history)
{
    double cost = 0;
    for (size_t block = 0; block < blocks; block++) {
        int32_t samples[2 + BRR_BLOCK_SAMPLES] = {history->before, history->last};
        brr_decode_block(brr + block * BRR_BLOCK_BYTES, history, samples + 2);
        for (const int32_t *at = samples + 2; at < samples + COUNT_OF(samples); at++) {
            if (*at < -BRR_PEAK || *at > BRR_PEAK) {
                *history = (BrrHistory){0};
                return COST_OF_POP;
            }
            double error = *shaped++ - *at * (1 << SHAPED_BITS) - SHAPED_HISTORY(at[-1], at[-2]);
            cost += error * error;
        }
    }
    return cost;
}

/* The first pass, and the worst of the others. */
static double cost_of_loop(const Encoder *encoder, const uint8_t *brr, BrrHistory history)
{
    double first = cost_of(brr, encoder->loop, encoder->first_pass, &history), worst = 0;
    BrrHistory seen[MOST_PASSES];
    for (size_t pass = 0; pass < MOST_PASSES; pass++) {
        seen[pass] = history;
        double cost = cost_of(brr, encoder->loop, encoder->later_pass, &history);
        worst = MAX(worst, cost);
        for (size_t i = 0; i <= pass; i++)
            if (seen[i].last == history.last && seen[i].before == history.before)
                return first + LATER_PASSES * worst;
    }
    return COST_OF_POP;
}

/* Of the paths through a loop, writes the one that leads best into its own start. */
static void write_best_round(const Encoder *encoder, Endings endings, BrrHistory entry,
                             uint8_t *brr)
{
    uint8_t *end = brr + encoder->loop * BRR_BLOCK_BYTES;
    size_t settling = MIN(encoder->loop, SETTLING_BLOCKS), best = 0;
    double least = DBL_MAX;
    for (size_t i = 0; i < endings.count; i++) {
        search_write(&endings.items[i], end);
        BrrHistory round = endings.items[i].history, first = entry;
        double cost = endings.items[i].cost + cost_of(brr, settling, encoder->later_pass, &round) -
                      cost_of(brr, settling, encoder->later_pass, &first);
        if (cost < least) {
            least = cost;
            best = i;
        }
    }
    search_write(&endings.items[best], end);
}

/* Returns the entry that the loop was made for. */
static const Ending *encode_loop(const Encoder *encoder, Endings entries, uint8_t *brr)
{
    size_t tries = encoder->intro ? MIN(entries.count, 1 + ENTRY_BLOCKS / encoder->loop) : 0;
    size_t size = encoder->loop * BRR_BLOCK_BYTES;
    const Ending *best = entries.items;
    double least = DBL_MAX;
    /* The last try has the unfiltered start, which always repeats and never pops. */
    for (size_t i = 0; i <= tries; i++) {
        Arena scratch = {0};
        const Ending *entry = &entries.items[i < tries ? i : 0];
        Run run = {encoder->later_pass, encoder->loop, entry->history, i == tries, LOOP_ENDINGS};
        uint8_t *tried = ARENA_RAW(&scratch, uint8_t, size);
        write_best_round(encoder, search_run(&scratch, encoder->vector, &run), run.history, tried);
        double cost = entry->cost + cost_of_loop(encoder, tried, run.history);
        if (cost < least) {
            least = cost;
            best = entry;
            memcpy(brr, tried, size);
        }
        arena_free(&scratch);
    }
    return best;
}

static double noise_of(const Encoder *encoder, const uint8_t *brr)
{
    size_t blocks = encoder->intro + encoder->loop;
    double power = 0;
    for (size_t n = 0; n < blocks * BRR_BLOCK_SAMPLES; n++)
        power += (double)encoder->shaped[n] * encoder->shaped[n];
    return power > 0 ? cost_of(brr, blocks, encoder->shaped, &(BrrHistory){0}) / power : 0;
}

BrrSample brr_encode(Task *task, const BrrSource *source)
{
    Arena scratch = {0};
    size_t used = source->intro + 2 * source->loop, count = used + source->loop;
    double *samples = unroll(&scratch, source, count);
    double gain = source->treble ? lift_treble(samples, count, used) : 1;
    const int32_t *shaped = shape(&scratch, samples, used);
    Encoder encoder = {.vector = task->cpu.vector,
                       .intro = source->intro / BRR_BLOCK_SAMPLES,
                       .loop = source->loop / BRR_BLOCK_SAMPLES,
                       .shaped = shaped,
                       .first_pass = shaped + source->intro,
                       .later_pass = shaped + source->intro + source->loop};

    size_t size = (encoder.intro + encoder.loop) * BRR_BLOCK_BYTES;
    uint8_t *brr = ARENA_NEW(&task->arena, uint8_t, size);
    uint8_t *loop = brr + encoder.intro * BRR_BLOCK_BYTES;
    /* Starting a voice does not clear its history. */
    Run intro = {shaped, encoder.intro, .unfiltered_start = true, .endings = MOST_ENTRIES};
    Endings entries = search_run(&scratch, encoder.vector, &intro);
    search_write(encoder.loop ? encode_loop(&encoder, entries, loop) : entries.items, loop);

    for (size_t at = 0; encoder.loop && at < size; at += BRR_BLOCK_BYTES)
        brr[at] |= BRR_LOOPS;
    brr[size - BRR_BLOCK_BYTES] |= BRR_END;
    BrrSample sample = {{brr, size}, gain, noise_of(&encoder, brr)};
    arena_free(&scratch);
    return sample;
}
