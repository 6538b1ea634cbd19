#include "formats/sound_reader/fit.h"

#include "snes/brr.h"

#include <math.h>
#include <samplerate.h>
#include <stdio.h>

enum {
    MOST_SAMPLES = AUDIO_RAM_BYTES / BRR_BLOCK_BYTES * BRR_BLOCK_SAMPLES,
    LONGEST_REPETITION = 2000, /* as in the SDK */
    RESAMPLER_REACH = 256      /* how far a sample is felt, in samples at the lower rate */
};

/* Three cents, which the ear does not tell from the true pitch. */
#define MOST_DETUNING 0.0017

static size_t whole_blocks(size_t samples)
{
    return (samples + BRR_BLOCK_SAMPLES - 1) / BRR_BLOCK_SAMPLES * BRR_BLOCK_SAMPLES;
}

/* A short loop is repeated until it fills its blocks exactly. Any other is repeated until it nearly
 * does, and the whole sound is stretched by the rest. */
static void fit_loop(Fit *fit)
{
    for (size_t length = fit->loop;
         fit->ratio == 1 && (length == fit->loop || length < LONGEST_REPETITION);
         length += fit->loop)
        if (length % BRR_BLOCK_SAMPLES == 0) {
            fit->new_loop = length;
            return;
        }
    for (size_t length = fit->loop;; length += fit->loop) {
        double exact = (double)length * fit->ratio;
        double nearest = round(exact / BRR_BLOCK_SAMPLES) * BRR_BLOCK_SAMPLES;
        if (fabs(nearest - exact) <= exact * MOST_DETUNING) {
            fit->new_loop = (size_t)nearest;
            fit->ratio = nearest / (double)length;
            return;
        }
    }
}

bool fit_plan(Task *task, size_t intro, size_t loop, Sound *sound, Fit *fit)
{
    double ratio = (double)sound->rate / sound->file.rate;
    *fit = (Fit){intro, loop, ratio};
    if (!src_is_valid_ratio(ratio))
        return task_refuse(task, NULL, "cannot go from %u Hz to %u Hz; save it at a usual rate",
                           sound->file.rate, sound->rate);
    if (loop)
        fit_loop(fit);
    sound->tuning = fit->ratio / ratio;
    fit->new_intro = (size_t)ceil((double)intro * fit->ratio);

    size_t total = whole_blocks(fit->new_intro) + (loop ? fit->new_loop : BRR_UNPLAYED_SAMPLES);
    if (total <= MOST_SAMPLES)
        return true;
    double seconds = (double)(intro + loop) / sound->file.rate;
    unsigned fitting = (unsigned)(MOST_SAMPLES * 0.99 / seconds / 100) * 100;
    char advice[SOUND_TEXT] = "";
    if (fitting >= SOUND_LOWEST_RATE)
        snprintf(advice, sizeof advice, ", or set `rate = %u` or less", fitting);
    return task_refuse(
        task, NULL, "lasts %.1f s, which at %u Hz is %zu bytes, and audio RAM has %d; shorten it%s",
        seconds, sound->rate, total / BRR_BLOCK_SAMPLES * BRR_BLOCK_BYTES, AUDIO_RAM_BYTES, advice);
}

/* The first `count` samples at the new rate, with the loop going round or silence following. */
static const float *resample(Task *task, const Fit *fit, const float *samples, size_t count)
{
    size_t needed = (size_t)((double)(count + RESAMPLER_REACH) / fit->ratio) + RESAMPLER_REACH;
    float *in = ARENA_NEW(&task->arena, float, needed);
    for (size_t n = 0; n < needed; n++)
        in[n] = n < fit->intro + fit->loop ? samples[n] : fit->loop ? in[n - fit->loop] : 0;
    if (fit->ratio == 1)
        return in;
    SRC_DATA data = {.data_in = in,
                     .data_out = ARENA_NEW(&task->arena, float, count),
                     .input_frames = (long)needed,
                     .output_frames = (long)count,
                     .src_ratio = fit->ratio};
    int error = src_simple(&data, SRC_SINC_BEST_QUALITY, 1);
    if (error)
        task_set_error(task, STATUS_REFUSED, NULL, 0,
                       "cannot be resampled (%s); save it at a usual rate", src_strerror(error));
    return error ? NULL : data.data_out;
}

bool fit_samples(Task *task, const Fit *fit, const float *samples, Sound *sound)
{
    /* The loop is taken from where the resampler no longer feels the intro. */
    size_t settling = fit->loop ? (size_t)(RESAMPLER_REACH * MAX(fit->ratio, 1)) : 0;
    size_t count = fit->new_intro + settling + fit->new_loop;
    const float *out = resample(task, fit, samples, count);
    if (!out)
        return false;

    /* Resampling can overshoot, and floats can be beyond full scale. Neither is clipped. */
    float peak = 1;
    for (size_t n = 0; n < count; n++)
        peak = MAX(peak, fabsf(out[n]));
    size_t lead = fit->loop ? whole_blocks(fit->new_intro) - fit->new_intro : 0, heard = 0;
    sound->samples = ARENA_NEW(&task->arena, int16_t, whole_blocks(count) + BRR_UNPLAYED_SAMPLES);
    for (size_t n = 0; n < count; n++) {
        size_t at = n < fit->new_intro + fit->new_loop || !fit->new_loop
                        ? n
                        : fit->new_intro + (n - fit->new_intro) % fit->new_loop;
        sound->samples[lead + at] = (int16_t)MIN(roundf(out[n] / peak * 32768), INT16_MAX);
        heard = sound->samples[lead + at] ? n + 1 : heard;
    }
    sound->loop = fit->new_loop;
    sound->intro =
        whole_blocks(fit->loop ? fit->new_intro : MAX(count, heard + BRR_UNPLAYED_SAMPLES));
    return true;
}
