/* Runs a ROM on a libretro core, with no window, and saves frames as PNG files.
 *
 *   emulate [--wide] [--audio OUT] [--hold BUTTONS:FIRST-LAST]... [--word OFFSET]...
 *           ROM FRAME OUT [FRAME OUT]...
 *
 * Frames count from 1 at power-on. `--hold l+up:30-60` holds L and
 * Up during those frames. A picture is 256 pixels wide; `--wide` keeps all 512 columns, for Modes 5
 * and 6. An OUT is a PNG, unless it ends in .ram (the 128 KB of work RAM), .vram, or .rgb (three
 * bytes a pixel). The FRAME of those three may be FIRST-LAST, which saves each frame in turn; a
 * frame may be named twice. `--audio` saves all of the DSP's output, as 16-bit stereo.
 * An OUT in .words gets a line for each frame, with the word of work RAM at each `--word`.
 * LIBRETRO_CORE names a core other than Debian's libretro-bsnes-mercury-accuracy. */
#include <dlfcn.h>
#include <glob.h>
#include <libretro.h>
#include <png.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define CORE_PATTERN "/usr/lib/*/libretro/bsnes_mercury_accuracy_libretro.so"

enum { SCREEN_WIDTH = 256, WIDE_WIDTH = 512, MOST_LINES = 480 };
enum {
    MOST_HOLDS = 256,
    MOST_WORDS = 16,
    RAM_SIZE = 0x20000,
    LARGEST_ROM = 8 * 1024 * 1024,
    EXIT_TROUBLE = 2
};

typedef struct {
    unsigned buttons; /* a bit for each RETRO_DEVICE_ID_JOYPAD_* */
    unsigned long first, last;
} Hold;

/* Global because libretro's callbacks take no context. */
static struct {
    Hold holds[MOST_HOLDS];
    size_t hold_count;
    unsigned long words[MOST_WORDS];
    size_t word_count;
    unsigned long frame;
    unsigned width, height;
    FILE *audio;
    uint8_t rgb[MOST_LINES * WIDE_WIDTH * 3];
} console;

static _Noreturn void die(const char *what, const char *subject)
{
    fprintf(stderr, "emulate: %s: %s\n", subject, what);
    exit(EXIT_TROUBLE);
}

static void on_log(enum retro_log_level level, const char *format, ...)
{
    (void)level;
    (void)format;
}

static bool on_environment(unsigned command, void *data)
{
    switch (command) {
    case RETRO_ENVIRONMENT_SET_PIXEL_FORMAT:
        return *(enum retro_pixel_format *)data == RETRO_PIXEL_FORMAT_XRGB8888;
    case RETRO_ENVIRONMENT_GET_LOG_INTERFACE:
        ((struct retro_log_callback *)data)->log = on_log;
        return true;
    default:
        return false;
    }
}

static void on_video(const void *data, unsigned width, unsigned height, size_t pitch)
{
    if (!data || height > MOST_LINES)
        return;
    console.height = height;
    uint8_t *out = console.rgb;
    for (unsigned y = 0; y < height; y++) {
        const uint32_t *row = (const uint32_t *)data + y * (pitch / sizeof(uint32_t));
        for (unsigned x = 0; x < console.width; x++) {
            /* Of each two columns the second is the main screen's. */
            uint32_t pixel = row[((x + 1) * width - 1) / console.width];
            *out++ = (uint8_t)(pixel >> 16);
            *out++ = (uint8_t)(pixel >> 8);
            *out++ = (uint8_t)pixel;
        }
    }
}

static size_t on_samples(const int16_t *data, size_t count)
{
    if (console.audio && fwrite(data, 2 * sizeof *data, count, console.audio) != count)
        die("cannot be written", "--audio");
    return count;
}

static void on_sample(int16_t left, int16_t right)
{
    on_samples((int16_t[]){left, right}, 1);
}

static void on_poll(void)
{
}

static int16_t on_input(unsigned port, unsigned device, unsigned index, unsigned id)
{
    (void)index;
    if (port != 0 || device != RETRO_DEVICE_JOYPAD || id > RETRO_DEVICE_ID_JOYPAD_R)
        return 0;
    for (size_t i = 0; i < console.hold_count; i++) {
        const Hold *hold = &console.holds[i];
        if (hold->first <= console.frame && console.frame <= hold->last && hold->buttons >> id & 1)
            return 1;
    }
    return 0;
}

static unsigned button_bit(const char *name)
{
    static const char *const NAMES[] = {"b",    "y",     "select", "start", "up", "down",
                                        "left", "right", "a",      "x",     "l",  "r"};
    for (unsigned id = 0; id < sizeof NAMES / sizeof *NAMES; id++)
        if (strcmp(name, NAMES[id]) == 0)
            return 1U << id;
    die("no such button", name);
}

static void add_hold(char *text)
{
    char *colon = strchr(text, ':');
    char *dash = colon ? strchr(colon, '-') : NULL;
    if (!dash || console.hold_count == MOST_HOLDS)
        die("expected BUTTONS:FIRST-LAST", text);
    Hold *hold = &console.holds[console.hold_count++];
    hold->first = strtoul(colon + 1, NULL, 10);
    hold->last = strtoul(dash + 1, NULL, 10);
    *colon = '\0';
    for (char *name = strtok(text, "+"); name; name = strtok(NULL, "+"))
        hold->buttons |= button_bit(name);
}

static void *open_core(void)
{
    const char *path = getenv("LIBRETRO_CORE");
    glob_t found = {0};
    if (!path || !*path) {
        if (glob(CORE_PATTERN, 0, NULL, &found) != 0)
            die("not found; install it, or set LIBRETRO_CORE", "libretro-bsnes-mercury-accuracy");
        path = found.gl_pathv[0];
    }
    void *core = dlopen(path, RTLD_NOW);
    if (!core)
        die(dlerror(), path);
    globfree(&found);
    return core;
}

typedef void Function(void);

static Function *find_function(void *core, const char *name)
{
    union {
        void *object;
        Function *function;
    } symbol = {.object = dlsym(core, name)};
    if (!symbol.object)
        die("not in the core", name);
    return symbol.function;
}

#define CORE(core, name) ((__typeof__(name) *)find_function(core, #name))

static void power_on(void *core, const char *path)
{
    static uint8_t rom[LARGEST_ROM];
    FILE *file = fopen(path, "rb");
    if (!file)
        die("cannot be opened", path);
    struct retro_game_info game = {.path = path, .data = rom};
    game.size = fread(rom, 1, sizeof rom, file);
    fclose(file);

    CORE(core, retro_set_environment)(on_environment);
    CORE(core, retro_set_video_refresh)(on_video);
    CORE(core, retro_set_audio_sample)(on_sample);
    CORE(core, retro_set_audio_sample_batch)(on_samples);
    CORE(core, retro_set_input_poll)(on_poll);
    CORE(core, retro_set_input_state)(on_input);
    CORE(core, retro_init)();
    if (!CORE(core, retro_load_game)(&game))
        die("the core refuses it", path);
    CORE(core, retro_set_controller_port_device)(0, RETRO_DEVICE_JOYPAD);
}

static void save_frame(const char *path)
{
    png_image image = {.version = PNG_IMAGE_VERSION,
                       .width = console.width,
                       .height = console.height,
                       .format = PNG_FORMAT_RGB};
    if (!png_image_write_to_file(&image, path, 0, console.rgb, 0, NULL))
        die(image.message, path);
}

static FILE *create(const char *path)
{
    FILE *file = fopen(path, "wb");
    if (!file)
        die("cannot be written", path);
    return file;
}

typedef struct {
    unsigned long first, last;
    const char *path;
    FILE *file; /* of a dump */
} Shot;

static void add_word(const char *offset)
{
    unsigned long at = strtoul(offset, NULL, 0);
    if (console.word_count == MOST_WORDS || at >= RAM_SIZE - 1)
        die("is one word too many, or is not in work RAM", offset);
    console.words[console.word_count++] = at;
}

static size_t print_words(const uint8_t *ram, char *line)
{
    int size = 0;
    for (size_t i = 0; i < console.word_count; i++)
        size += sprintf(line + size, "%d%c", ram[console.words[i]] | ram[console.words[i] + 1] << 8,
                        i + 1 < console.word_count ? ' ' : '\n');
    return (size_t)size;
}

static void take(void *core, Shot *shot)
{
    const char *extension = strrchr(shot->path, '.');
    const void *data = console.rgb;
    size_t size = (size_t)console.width * console.height * 3;
    char line[MOST_WORDS * sizeof "65535 "];
    if (extension && strcmp(extension, ".words") == 0) {
        size = print_words(CORE(core, retro_get_memory_data)(RETRO_MEMORY_SYSTEM_RAM), line);
        data = line;
    } else if (extension && (strcmp(extension, ".ram") == 0 || strcmp(extension, ".vram") == 0)) {
        unsigned memory = extension[1] == 'v' ? RETRO_MEMORY_VIDEO_RAM : RETRO_MEMORY_SYSTEM_RAM;
        data = CORE(core, retro_get_memory_data)(memory);
        size = CORE(core, retro_get_memory_size)(memory);
    } else if (!extension || strcmp(extension, ".rgb") != 0) {
        save_frame(shot->path);
        return;
    }
    shot->file = shot->file ? shot->file : create(shot->path);
    if (!data || fwrite(data, size, 1, shot->file) != 1 ||
        (console.frame == shot->last && fclose(shot->file) != 0))
        die("cannot be written", shot->path);
}

int main(int argc, char **argv)
{
    console.width = SCREEN_WIDTH;
    int kept = 0;
    for (int i = 1; i < argc; i++) {
        if (strcmp(argv[i], "--wide") == 0)
            console.width = WIDE_WIDTH;
        else if (strcmp(argv[i], "--hold") == 0 && i + 1 < argc)
            add_hold(argv[++i]);
        else if (strcmp(argv[i], "--word") == 0 && i + 1 < argc)
            add_word(argv[++i]);
        else if (strcmp(argv[i], "--audio") == 0 && i + 1 < argc)
            console.audio = create(argv[++i]);
        else
            argv[kept++] = argv[i];
    }
    if (kept < 3 || kept % 2 == 0)
        die("emulate [--wide] [--hold BUTTONS:FIRST-LAST]... ROM FRAME OUT.png...", "usage");

    void *core = open_core();
    power_on(core, argv[0]);
    size_t count = (size_t)kept / 2;
    Shot *shots = calloc(count, sizeof *shots);
    unsigned long end = 0;
    for (size_t i = 0; i < count; i++) {
        char *rest;
        shots[i].first = strtoul(argv[2 * i + 1], &rest, 10);
        shots[i].last = *rest == '-' ? strtoul(rest + 1, NULL, 10) : shots[i].first;
        shots[i].path = argv[2 * i + 2];
        if (shots[i].first == 0 || shots[i].last < shots[i].first)
            die("frames count from 1", argv[2 * i + 1]);
        end = shots[i].last > end ? shots[i].last : end;
    }
    while (console.frame < end) {
        console.frame++;
        CORE(core, retro_run)();
        for (size_t i = 0; i < count; i++)
            if (shots[i].first <= console.frame && console.frame <= shots[i].last)
                take(core, &shots[i]);
    }
    free(shots);
    if (console.audio && fclose(console.audio) != 0)
        die("cannot be written", "--audio");
    /* Skips the exit handlers: the core's leaks are not ours for a sanitiser to report. */
    _Exit(EXIT_SUCCESS);
}
