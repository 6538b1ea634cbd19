#include "kinds/sound/sample.h"

#include "quantize/brr/encode.h"

#include <math.h>
#include <string.h>

static const Key KEYS[] = {SAMPLE_KEYS};

static const Blob BRR = {"brr", ".brr", "brr", "a BRR sample, for a sound driver",
                         .role = ROLE_DATA};
static const Blob DETAILS = {"details", .role = ROLE_DETAILS};

typedef struct {
    uint32_t loop, rate, pitch, loops;
} Details;

Sample sample_of(const Product *product)
{
    Details details;
    memcpy(&details, product_find(product, ROLE_DETAILS)->bytes.data, sizeof details);
    return (Sample){product_find(product, ROLE_DATA)->bytes, details.loop, details.rate,
                    details.pitch, details.loops};
}

bool sample_check_loop(Task *task, const char *place, const Value *loop)
{
    return !loop->count || loop->numbers[0] < loop->numbers[1] ||
           task_refuse_line(task, place, loop->line,
                            "the loop starts at %d and ends at %d; give its start first",
                            loop->numbers[0], loop->numbers[1]);
}

static bool plan_sample(Task *task, const Asset *asset, Plan *plan)
{
    plan->header = ".h";
    plan_add(task, plan, &BRR);
    return sample_check_loop(task, asset_settings_place(asset),
                             &asset->settings.values[SAMPLE_LOOP]);
}

static SoundRequest request_of(const Asset *asset)
{
    const Value *loop = &asset->settings.values[SAMPLE_LOOP];
    const Value *rate = &asset->settings.values[SAMPLE_RATE];
    SoundRequest request = {
        loop->number ? SOUND_FILE_LOOP : SOUND_ONCE, .lowest_rate = SOUND_LOWEST_RATE,
        .highest_rate = asset->membership.room ? asset->membership.room : UINT32_MAX};
    if (loop->count) {
        request.use = SOUND_GIVEN_LOOP;
        request.loop_start = (uint32_t)loop->numbers[0];
        request.loop_end = (uint32_t)loop->numbers[1];
    }
    if (rate->given)
        request.lowest_rate = request.highest_rate = (uint32_t)rate->number;
    return request;
}

static bool check_sound(Task *task, const Asset *asset, const Sound *sound)
{
    size_t count = sound->intro + sound->loop, silence = 0;
    size_t size = count / BRR_BLOCK_SAMPLES * BRR_BLOCK_BYTES;
    if (size > PART_SIZE && !asset->membership.room)
        return task_refuse(
            task, asset->path,
            "is %zu bytes at %u Hz, and a driver takes a sample from one bank of %d; "
            "shorten it, set `rate = %u` or less, or list it in a [sounds]",
            size, sound->rate, PART_SIZE,
            (unsigned)MIN(sound->rate * (PART_SIZE * 0.98) / (double)size, DSP_RATE) / 100 * 100);
    while (silence < count && !sound->samples[silence])
        silence++;
    if (silence == count)
        task_warn(task, asset->path, "is silent%s; save it again with its sound",
                  sound->file.channels > 1 ? ", or its channels cancel out" : "");
    if (sound->rate > DSP_RATE)
        task_warn(task, asset->path,
                  "is at %u Hz, above the console's own rate, so it wastes room and plays flat at "
                  "the usual pitch; set `rate = %d` or less",
                  sound->rate, DSP_RATE);
    if (sound->file.lossy)
        task_warn(
            task, asset->path,
            "is %s, whose decoder may give other bytes on another machine; save it as WAV or FLAC",
            sound->file.format);
    return true;
}

/* The SDK's names are in lower case. */
static void add_constant(Product *product, const Asset *asset, const char *name, size_t value,
                         const char *note)
{
    const char *symbol = label_symbol(product->arena, asset->name, name);
    ARRAY_PUSH(product->arena, &product->constants,
               (Constant){symbol, (int32_t)value, note, .whole_name = true});
}

static void describe(Product *product, const Sound *sound, const BrrSample *brr)
{
    Sample sample = sample_of(product);
    double seconds = (double)(sound->intro + sound->loop) / sound->rate;
    Buffer summary = {.arena = product->arena};
    buffer_printf(&summary, "%.2f s at %u Hz, %zu bytes%s", seconds, sample.rate, sample.brr.size,
                  sample.loops ? ", looped" : "");
    if (brr->gain < 0.995)
        buffer_printf(&summary, ", turned down to %.0f%% for `treble`", brr->gain * 100);
    product->summary = buffer_text(&summary);

    Stats *stats = &product->stats;
    stats_int(stats, "bytes", (int64_t)sample.brr.size);
    stats_int(stats, "rate", sample.rate);
    stats_real(stats, "seconds", seconds);
    stats_flag(stats, "loops", sample.loops);
    stats_int(stats, "loop_offset", sample.loop);
    stats_int(stats, "pitch", sample.pitch);
    stats_real(stats, "gain", brr->gain);
    if (brr->noise > 0)
        stats_real(stats, "snr", round(-100 * log10(brr->noise)) / 10);
}

static bool convert_sample(Task *task, const Asset *asset, Product *product)
{
    Sound sound;
    if (!sound_read(task, asset->path, request_of(asset), &sound) ||
        !check_sound(task, asset, &sound))
        return false;
    BrrSample brr = brr_encode(task, &(BrrSource){sound.samples, sound.intro, sound.loop,
                                                  asset->settings.values[SAMPLE_TREBLE].number});
    double pitch = round(sound.rate * sound.tuning * DSP_UNIT_PITCH / DSP_RATE);
    Details *details = ARENA_NEW(&task->arena, Details, 1);
    *details =
        (Details){sound.loop ? (uint32_t)(sound.intro / BRR_BLOCK_SAMPLES * BRR_BLOCK_BYTES) : 0,
                  sound.rate, (uint32_t)MIN(pitch, DSP_HIGHEST_PITCH), sound.loop > 0};
    product_add(product, &BRR, brr.bytes, NULL);
    product_add(product, &DETAILS, (Bytes){(const uint8_t *)details, sizeof *details}, NULL);
    describe(product, &sound, &brr);
    if (asset->membership.room)
        return true;
    add_constant(product, asset, "brr_size", brr.bytes.size, "bytes");
    add_constant(product, asset, "brr_loop", details->loop, "where the loop starts, in bytes");
    add_constant(product, asset, "brr_loops", details->loops, NULL);
    add_constant(product, asset, "tuning", (size_t)round(sound.tuning * DSP_UNIT_PITCH),
                 "multiply a pitch by this, over 4096");
    add_constant(product, asset, "rate", sound.rate, "Hz");
    add_constant(product, asset, "pitch", details->pitch, "plays it as it was recorded");
    return true;
}

static void add_long(Buffer *out, size_t number)
{
    buffer_add_word(out, (uint16_t)number);
    buffer_add_word(out, (uint16_t)(number >> 16));
}

Figure sample_figure(Arena *arena, const Product *product, const char *caption)
{
    enum { PCM_MONO = 0x10001, TWO_BYTES_OF_16_BITS = 0x100002 };
    Sample sample = sample_of(product);
    size_t count =
        sample.brr.size / BRR_BLOCK_BYTES * BRR_BLOCK_SAMPLES * DSP_UNIT_PITCH / sample.pitch;
    count += sample.loops ? DSP_RATE : 0;
    const int16_t *played = brr_play(arena, sample.brr, sample.loop, sample.pitch, count);

    Buffer wav = {.arena = arena};
    const size_t format[] = {16, PCM_MONO, DSP_RATE, (size_t)2 * DSP_RATE, TWO_BYTES_OF_16_BITS};
    buffer_add_text(&wav, "RIFF");
    add_long(&wav, 36 + 2 * count);
    buffer_add_text(&wav, "WAVEfmt ");
    for (size_t i = 0; i < COUNT_OF(format); i++)
        add_long(&wav, format[i]);
    buffer_add_text(&wav, "data");
    add_long(&wav, 2 * count);
    for (size_t n = 0; n < count; n++)
        buffer_add_word(&wav, (uint16_t)played[n]);
    return (Figure){caption, .wav = buffer_bytes(&wav)};
}

static bool show_sample(Task *task, const Asset *asset, const Product *product, Figures *figures)
{
    (void)asset;
    ARRAY_PUSH(&task->arena, figures,
               sample_figure(&task->arena, product, "As the console plays it"));
    return true;
}

static bool inspect_sample(Task *task, const Asset *asset, Stats *stats)
{
    Sound sound;
    if (!sound_read(task, asset->path, (SoundRequest){SOUND_NO_SAMPLES}, &sound))
        return false;
    const SoundFile *file = &sound.file;
    double seconds = (double)file->length / file->rate;
    stats_text(stats, "format", text_join(&task->arena, file->format, ""));
    stats_int(stats, "rate", file->rate);
    stats_int(stats, "channels", file->channels);
    stats_int(stats, "samples", (int64_t)file->length);
    stats_real(stats, "seconds", seconds);
    const char *loop = "no loop";
    if (file->loop_end) {
        stats_int(stats, "loop_start", file->loop_start);
        stats_int(stats, "loop_end", file->loop_end);
        loop = text_printf(&task->arena, "loops from %u to %u", file->loop_start, file->loop_end);
    }
    Product product = product_new(&task->arena);
    const char *converted = "";
    if (plan_sample(task, asset, &(Plan){0}) && convert_sample(task, asset, &product)) {
        stats_append(stats_group(stats, "converted"), &product.stats);
        converted = text_printf(&task->arena, ", %zu bytes as BRR", sample_of(&product).brr.size);
    } else {
        stats_text(stats, "problem", task->error.text);
    }
    task_clear_error(task);
    task->warnings.count = 0;
    stats_text(stats, "summary",
               text_printf(&task->arena, "%s, %u Hz, %u channel%s, %.2f s, %s%s", file->format,
                           file->rate, file->channels, file->channels == 1 ? "" : "s", seconds,
                           loop, converted));
    return true;
}

const Kind KIND_SAMPLE = {
    .tool = "sample",
    .table = {"encode", KEYS, COUNT_OF(KEYS)},
    .source = "SOUND",
    .summary = "A BRR sample, for an SDK's sound driver",
    .reads = ".wav .flac .aif .aiff .ogg .mp3",
    .instead = "list it in a [sounds]",
    .unseen = true,
    .json_list = "samples",
    .plan = plan_sample,
    .convert = convert_sample,
    .inspect = inspect_sample,
    .show = show_sample,
};
