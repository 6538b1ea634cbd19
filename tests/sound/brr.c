/* The BRR encoder, and the product's model of the chip, against the tests' own. */
#include "support/unit.h"

#include "base/random.h"
#include "quantize/brr/encode.h"
#include "snes/brr.h"
#include "support/dsp.h"
#include "support/task_fixture.h"

#include <math.h>

enum { SINE, SQUARE, NOISE, FULL_SCALE, SPIKES, WHISPER, SHAPES, CASES = 180 };

static int16_t sample_of(unsigned shape, double angle, Random *random)
{
    switch (shape) {
    case SINE:
        return (int16_t)(32767 * sin(angle));
    case SQUARE:
        return sin(angle) < 0 ? INT16_MIN : INT16_MAX;
    case NOISE:
        return (int16_t)random_next(random);
    case FULL_SCALE:
        return angle < 20 ? INT16_MAX : INT16_MIN;
    case SPIKES:
        return random_below(random, 20) ? 0 : INT16_MIN;
    default:
        return (int16_t)(9 * sin(angle));
    }
}

static BrrSource make_case(unsigned seed)
{
    Random random = {seed};
    size_t intro = random_below(&random, 12),
           loop = seed / SHAPES % 3 ? 1 + random_below(&random, 9) : 0;
    BrrSource source = {NULL, 16 * (intro + !loop), 16 * loop, random_below(&random, 3) == 0};
    int16_t *samples = ARENA_NEW(&task.arena, int16_t, source.intro + source.loop);
    double turn = 0.01 + random_below(&random, 100) / 100.0;
    for (size_t n = 0; n < source.intro + source.loop; n++)
        samples[n] = sample_of(seed % SHAPES, turn * (double)n, &random);
    source.samples = samples;
    return source;
}

static DspVoice voice_of(const BrrSource *source, unsigned pitch)
{
    Bytes brr = brr_encode(&task, source).bytes;
    return (DspVoice){brr.data, brr.size, source->loop ? (long)source->intro / 16 * 9 : DSP_NO_LOOP,
                      0, pitch};
}

static void nothing_pops_at_any_pitch_and_the_model_is_exact(void **state)
{
    (void)state;
    enum { COUNT = 8000 };
    static int16_t played[COUNT];
    for (unsigned seed = 0; seed < CASES; seed++) {
        BrrSource source = make_case(seed);
        DspVoice voice = voice_of(&source, seed % 2 ? 4096 : 500 + seed * 85);
        voice.history = 16000;
        assert_int_equal(voice.size, (source.intro + source.loop) / 16 * 9);
        for (size_t at = 0; at < voice.size; at += 9)
            assert_int_equal(voice.brr[at] & 3, (source.loop ? 2 : 0) | (at + 9 == voice.size));
        assert_int_equal(dsp_play(&voice, COUNT, played), 0);
        assert_memory_equal(played,
                            brr_play(&task.arena, (Bytes){voice.brr, voice.size},
                                     (size_t)voice.loop, voice.pitch, COUNT),
                            sizeof played);
    }
}

static void hard_signals_stay_near_their_source(void **state)
{
    (void)state;
    for (unsigned seed = 0; seed < CASES; seed++) {
        BrrSource source = make_case(seed);
        source.treble = false;
        DspVoice voice = voice_of(&source, 4096);
        double noise = dsp_measure(&voice, source.samples, source.intro + source.loop).noise;
        if (noise < (seed % SHAPES == WHISPER ? 8 : 14))
            fail_msg("case %u has %.1f dB", seed, noise);
    }
}

static void vector_instructions_change_no_byte(void **state)
{
    (void)state;
    for (unsigned seed = 0; seed < CASES; seed += 5) {
        BrrSource source = make_case(seed);
        Bytes best = brr_encode(&task, &source).bytes;
        VectorLevel level = task.cpu.vector;
        for (task.cpu.vector = VECTOR_NONE; task.cpu.vector < level; task.cpu.vector++)
            assert_true(bytes_equal(best, brr_encode(&task, &source).bytes));
    }
}

static void a_short_smooth_loop_is_filtered_across_its_seam(void **state)
{
    (void)state;
    int16_t samples[512];
    for (size_t n = 0; n < COUNT_OF(samples); n++)
        samples[n] =
            (int16_t)(30000 * sin(2 * M_PI * ((double)n + 20) / 128) * MIN((double)n / 99, 1));
    DspVoice voice = voice_of(&(BrrSource){samples, 384, 128}, 4096);
    assert_int_not_equal(voice.brr[voice.loop] >> 2 & 3, 0);
    assert_true(dsp_measure(&voice, samples, COUNT_OF(samples)).noise > 55);
}

static void treble_flattens_the_response(void **state)
{
    (void)state;
    int16_t samples[2048];
    for (size_t n = 0; n < COUNT_OF(samples); n++)
        samples[n] = (int16_t)((sin((double)n * 0.1) + sin((double)n * 2.5)) * 6000 *
                               sin(M_PI * (double)n / 2048));
    DspVoice dull = voice_of(&(BrrSource){samples, 2048, 0, false}, 4096);
    DspVoice lifted = voice_of(&(BrrSource){samples, 2048, 0, true}, 4096);
    assert_true(dsp_measure(&dull, samples, 2048).heard < 8);
    assert_true(dsp_measure(&lifted, samples, 2048).heard > 18);
}

int main(void)
{
    task.cpu = cpu_detect();
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(nothing_pops_at_any_pitch_and_the_model_is_exact),
        cmocka_unit_test(hard_signals_stay_near_their_source),
        cmocka_unit_test(vector_instructions_change_no_byte),
        cmocka_unit_test(a_short_smooth_loop_is_filtered_across_its_seam),
        cmocka_unit_test(treble_flattens_the_response),
    };
    return cmocka_run_group_tests(tests, NULL, release);
}
