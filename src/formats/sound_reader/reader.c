/* opensnes-sound-reader: sound_read's other half. It takes a SoundRequest as its one argument and a
 * sound file as its input, and writes a SoundReply. */
#include "base/text.h"
#include "base/version.h"
#include "formats/sound_reader/fit.h"

#include <math.h>
#include <sndfile.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

enum {
    MOST_VALUES = 1 << 25, /* samples in all channels: 58 s of 5.1 at 96 kHz */
    STRETCH = 4096         /* samples decoded at once */
};

typedef struct {
    SNDFILE *file;
    SF_INFO info;
    bool loops_forwards;
} Input;

static bool refuse_cut_off(Task *task)
{
    return task_refuse(task, NULL,
                       "is cut off or damaged: it holds less sound than its header says; copy or "
                       "save it again");
}

/* libsndfile shortens a WAV or AIFF to what is there, and says nothing. A program that writes to a
 * pipe cannot know the size, and puts a huge one. */
static bool is_cut_off(const Input *input)
{
    enum { UNKNOWN_SIZE = 0x7F000000, SLACK = 64 };
    SF_CHUNK_INFO chunk = {.id = "data", .id_size = 4};
    if ((input->info.format & SF_FORMAT_TYPEMASK) == SF_FORMAT_AIFF)
        strcpy(chunk.id, "SSND");
    SF_CHUNK_ITERATOR *found = sf_get_chunk_iterator(input->file, &chunk);
    int byte_rate = sf_current_byterate(input->file);
    if (!found || sf_get_chunk_size(found, &chunk) || chunk.datalen >= UNKNOWN_SIZE ||
        byte_rate <= 0)
        return false;
    double held = (double)input->info.frames * byte_rate / input->info.samplerate;
    return chunk.datalen > held * 1.001 + SLACK;
}

static bool open_input(Task *task, Input *input, SoundFile *file)
{
    struct stat status;
    if (fstat(STDIN_FILENO, &status) == 0 && !status.st_size)
        return task_refuse(task, NULL, "is empty; save the sound again");
    input->file = sf_open_fd(STDIN_FILENO, SFM_READ, &input->info, SF_FALSE);
    if (!input->file && sf_error(NULL) == SF_ERR_UNRECOGNISED_FORMAT)
        return task_refuse(task, NULL, "is no sound file that we know; save it as WAV or FLAC");
    if (!input->file)
        return task_refuse(task, NULL, "is cut off or damaged (%s); save it again, as WAV or FLAC",
                           text_without_end(&task->arena, sf_strerror(NULL), "."));
    if (is_cut_off(input))
        return refuse_cut_off(task);
    if (input->info.frames == SF_COUNT_MAX)
        return task_refuse(task, NULL, "is cut off, or does not say how long it is; save it again");

    SF_FORMAT_INFO format = {.format = input->info.format & SF_FORMAT_TYPEMASK, .name = "sound"};
    sf_command(NULL, SFC_GET_FORMAT_INFO, &format, sizeof format);
    snprintf(file->format, sizeof file->format, "%.*s", (int)strcspn(format.name, " "),
             format.name);
    file->lossy = text_equal(file->format, "OGG") || text_starts_with(file->format, "MPEG");
    file->rate = (uint32_t)input->info.samplerate;
    file->channels = (uint32_t)input->info.channels;
    file->length = (uint64_t)input->info.frames;

    SF_INSTRUMENT instrument;
    if (sf_command(input->file, SFC_GET_INSTRUMENT, &instrument, sizeof instrument) &&
        instrument.loop_count > 0 && instrument.loops[0].mode != SF_LOOP_NONE) {
        input->loops_forwards = instrument.loops[0].mode == SF_LOOP_FORWARD;
        file->loop_start = instrument.loops[0].start;
        /* Some editors store the end itself where the last sample belongs. */
        file->loop_end = instrument.loops[0].end - (instrument.loops[0].end == file->length + 1);
    }
    return true;
}

static bool choose_loop(Task *task, const Input *input, const SoundFile *file,
                        SoundRequest *request)
{
    if (request->use == SOUND_FILE_LOOP) {
        if (!file->loop_end)
            return task_refuse(
                task, NULL,
                "has no loop points for `loop = true`; mark a loop in your editor, or "
                "write `loop = [0, %llu]` to repeat all of it",
                (unsigned long long)file->length);
        if (!input->loops_forwards)
            return task_refuse(
                task, NULL,
                "its loop runs backwards or to and fro, which the console cannot do; "
                "write `loop = [%u, %u]` to play it forwards",
                file->loop_start, file->loop_end);
        request->loop_start = file->loop_start;
        request->loop_end = file->loop_end;
    }
    if (request->loop_start >= request->loop_end || request->loop_end > file->length)
        return task_refuse(
            task, NULL, "has %llu samples, so it cannot loop from %u to %u; give a loop within it",
            (unsigned long long)file->length, request->loop_start, request->loop_end);
    return true;
}

/* The mean of the channels. An MP3's length is an estimate, so it may end early. */
static bool read_mono(Task *task, const Input *input, bool may_end_early, size_t count, float *mono)
{
    size_t channels = (size_t)input->info.channels;
    float *values = ARENA_RAW(&task->arena, float, STRETCH *channels);
    for (size_t done = 0; done < count;) {
        sf_count_t got =
            sf_readf_float(input->file, values, (sf_count_t)MIN(STRETCH, count - done));
        if (got <= 0)
            return (may_end_early && done > count / 10 * 9) || refuse_cut_off(task);
        for (const float *value = values; got--; done++) {
            float sum = 0;
            for (size_t channel = 0; channel < channels; channel++)
                sum += *value++;
            if (!(fabsf(sum) < 1e20F))
                return task_refuse(task, NULL, "sample %zu is not a usable number; save it again",
                                   done);
            mono[done] = sum / (float)channels;
        }
    }
    return true;
}

static bool read_sound(Task *task, Input *input, SoundRequest request, Sound *sound)
{
    const SoundFile *file = &sound->file;
    if (!open_input(task, input, &sound->file))
        return false;
    if (request.use == SOUND_NO_SAMPLES)
        return true;
    if (!file->length)
        return task_refuse(task, NULL, "has no samples; save the sound again");
    if (request.use != SOUND_ONCE && !choose_loop(task, input, file, &request))
        return false;

    size_t intro = request.use == SOUND_ONCE ? file->length : request.loop_start;
    size_t loop = request.use == SOUND_ONCE ? 0 : request.loop_end - request.loop_start;
    sound->rate = MAX(request.lowest_rate, MIN(file->rate, request.highest_rate));
    Fit fit;
    if (!fit_plan(task, intro, loop, sound, &fit))
        return false;
    if ((intro + loop) * file->channels > MOST_VALUES)
        return task_refuse(task, NULL, "has more than %d samples; save it in mono, at a lower rate",
                           MOST_VALUES);
    float *mono = ARENA_NEW(&task->arena, float, intro + loop);
    return read_mono(task, input, text_starts_with(file->format, "MPEG"), intro + loop, mono) &&
           fit_samples(task, &fit, mono, sound);
}

static uint32_t next_number(char **text)
{
    return (uint32_t)strtoul(*text, text, 10);
}

int main(int count, char **arguments)
{
    if (count != 2 || !text_starts_with(arguments[1], VERSION " ")) {
        fputs(SOUND_READER " is run by opensnes-assets " VERSION "; see opensnes-sample --help\n",
              stderr);
        return STATUS_USAGE;
    }
    char *numbers = arguments[1] + strlen(VERSION);
    SoundRequest request = {.use = (SoundUse)next_number(&numbers)};
    request.loop_start = next_number(&numbers);
    request.loop_end = next_number(&numbers);
    request.lowest_rate = next_number(&numbers);
    request.highest_rate = next_number(&numbers);

    Task task = {0};
    Input input = {0};
    SoundReply reply = {0};
    if (!read_sound(&task, &input, request, &reply.sound))
        snprintf(reply.refusal, sizeof reply.refusal, "%s", task.error.text);
    fwrite(&reply, sizeof reply, 1, stdout);
    if (reply.sound.samples)
        fwrite(reply.sound.samples, sizeof(int16_t), reply.sound.intro + reply.sound.loop, stdout);
    if (input.file)
        sf_close(input.file);
    task_free(&task);
    return fflush(stdout) == 0 ? STATUS_DONE : STATUS_FILE_SYSTEM;
}
