/* Telling which form a palette file has, and reading the binary ones. */
#include "formats/palette_file.h"

#include "base/file.h"
#include "base/path.h"
#include "formats/palette_forms.h"
#include "snes/tile.h"

/* Room for the palettes of a HiColor screen and more; only the first entries are read. */
enum { LARGEST_FILE = 64 * 1024 };
enum { WORD = 2, RGB = 3, RGBX = 4, BANK = 16 };
enum { ACT_SIZE = CGRAM_COLORS * RGB, ACT_SIZE_WITH_COUNT = ACT_SIZE + 4 };

static bool has_at(Bytes file, size_t at, const char *text)
{
    return file.size >= at + strlen(text) && !memcmp(file.data + at, text, strlen(text));
}

static size_t word_at(const uint8_t *bytes)
{
    return bytes[0] | (size_t)bytes[1] << 8;
}

static bool read_rgb(PaletteFile *palette, const uint8_t *bytes, size_t count, size_t stride)
{
    for (; count--; bytes += stride)
        if (!palette_add(palette, (Rgba){bytes[0], bytes[1], bytes[2], UINT8_MAX}))
            return false;
    return true;
}

/* Microsoft's: chunks, of which "data" has a version, a count, and four bytes for each colour. */
static bool read_riff(PaletteFile *palette, Bytes file)
{
    enum { FIRST_CHUNK = 12, CHUNK_HEADER = 8, COUNT_AT = 10, COLORS_AT = 12 };
    for (size_t at = FIRST_CHUNK; at + COLORS_AT <= file.size;) {
        const uint8_t *chunk = file.data + at;
        size_t count = word_at(chunk + COUNT_AT), size = word_at(chunk + 4);
        if (has_at(file, at, "data") && at + COLORS_AT + count * RGBX <= file.size)
            return read_rgb(palette, chunk + COLORS_AT, count, RGBX);
        at += CHUNK_HEADER + size + size % 2;
    }
    return task_refuse(palette->task, palette->path,
                       "is a RIFF palette that is cut off; restore it or save it again");
}

/* Adobe's has room for 256 colours. Unless a count follows, the black after the last bank of 16 is
 * taken for padding. */
static bool read_act(PaletteFile *palette, Bytes file)
{
    size_t count = 0;
    if (file.size == ACT_SIZE_WITH_COUNT)
        count = (size_t)file.data[ACT_SIZE] << 8 | file.data[ACT_SIZE + 1];
    if (count == 0 || count > CGRAM_COLORS) {
        size_t end = ACT_SIZE;
        while (end > 1 && file.data[end - 1] == 0)
            end--;
        count = ((end - 1) / RGB / BANK + 1) * BANK;
    }
    return read_rgb(palette, file.data, count, RGB);
}

static bool read_words(PaletteFile *palette, Bytes file)
{
    for (; palette->count < MIN(file.size / WORD, CGRAM_COLORS); palette->count++)
        palette->entries[palette->count] = palette_decode(file, palette->count);
    return true;
}

/* Converters, ours too, write a palette of words beside its tiles or its header. */
static bool is_converted(Arena *arena, const char *path)
{
    const char *stem = path_without_extension(arena, path);
    return text_ends_with(path, ".pal") && (file_find(arena, text_join(arena, stem, ".inc")) ||
                                            file_find(arena, text_join(arena, stem, ".pic")));
}

static bool has_constant_fourth_byte(Bytes file)
{
    for (size_t at = RGB; at < file.size; at += RGBX)
        if (file.data[at] != file.data[RGB])
            return false;
    return file.size % RGBX == 0 && (file.data[RGB] == 0 || file.data[RGB] == UINT8_MAX);
}

typedef enum { RAW_WORDS, RAW_RGB, RAW_EITHER, RAW_NEITHER } RawForm;

/* A word's top bit is clear, so bytes of 128 and more lie only at even places. In 24-bit colour
 * they lie anywhere, and SURE of them would all fall on even places once in 64 times. */
static RawForm judge_raw(Bytes file)
{
    enum { SURE = 6 };
    size_t high[WORD] = {0};
    for (size_t at = 0; at < file.size; at++)
        high[at % WORD] += file.data[at] > INT8_MAX;
    bool words =
        file.size % WORD == 0 &&
        (!high[1] || (file.size <= CGRAM_COLORS * WORD && !has_constant_fourth_byte(file)));
    if (file.size % RGB || file.size > ACT_SIZE)
        return words ? RAW_WORDS : RAW_NEITHER;
    if (file.size % WORD || file.size > CGRAM_COLORS * WORD)
        return RAW_RGB;
    if (!high[1])
        return high[0] >= SURE ? RAW_WORDS : RAW_EITHER;
    /* Words from a ROM may have the unused bit set, in a few of them or in all. */
    bool lopsided = high[0] >= SURE * (high[1] + 1) ||
                    (high[1] == file.size / WORD && high[0] + SURE <= high[1]);
    return lopsided ? RAW_EITHER : RAW_RGB;
}

/* The palettes of DOS games have the size of Adobe's, and channels that end at 63. */
static bool could_be_vga(Bytes file)
{
    enum { VGA_BRIGHTEST = 63 };
    uint8_t bits = 0;
    for (size_t at = 0; at < file.size; at++)
        bits |= file.data[at];
    return file.size == ACT_SIZE && bits && bits <= VGA_BRIGHTEST;
}

/* One block, as compress/pack.c writes it, of all 512 bytes of CGRAM. Bit 15 is no part of a size.
 */
static bool is_packed(Bytes file)
{
    enum { HEADER = 4, SIZE_BITS = 0x7FFF };
    return file.size > HEADER && (word_at(file.data) & SIZE_BITS) == CGRAM_COLORS * WORD - 1 &&
           word_at(file.data + WORD) == file.size - HEADER && !file.data[file.size - 1];
}

static bool read_raw(PaletteFile *palette, Bytes file)
{
    const char *path = palette->path;
    bool said_words = text_ends_with(path, ".cgram") && file.size % WORD == 0;
    bool said_rgb = text_ends_with(path, ".act") || text_ends_with(path, ".rgb");
    if (!said_words && !said_rgb && could_be_vga(file))
        return task_refuse(palette->task, path,
                           "has no channel above 63, so it may be a VGA palette of 6 bits; export "
                           "it as .gpl, .hex or PNG, or end its name with .rgb if it is that dark");
    if (!said_words && (file.size == ACT_SIZE || file.size == ACT_SIZE_WITH_COUNT))
        return read_act(palette, file);
    RawForm form = said_words             ? RAW_WORDS
                   : !said_rgb            ? judge_raw(file)
                   : file.size % RGB == 0 ? RAW_RGB
                                          : RAW_NEITHER;
    if (form == RAW_WORDS || (form == RAW_EITHER && is_converted(&palette->task->arena, path)))
        return read_words(palette, file);
    if (form == RAW_RGB)
        return read_rgb(palette, file.data, file.size / RGB, RGB);
    if (form == RAW_EITHER)
        return task_refuse(palette->task, path,
                           "could be %zu colours of 24 bits or %zu of the console's 15-bit words; "
                           "end its name with .rgb for the first, or .cgram for the second",
                           file.size / RGB, file.size / WORD);
    return task_refuse(palette->task, path,
                       "has %zu bytes that are neither 15-bit words nor 24-bit colours; export the "
                       "palette as .gpl, .hex, .act or PNG",
                       file.size);
}

/* "BM" alone is also a colour, so a BMP's reserved bytes and the size of its header count too. */
static bool is_picture(const char *path)
{
    enum { RESERVED_AT = 6, HEADER_SIZE_AT = 14 };
    char start[20] = {0};
    file_peek(path, start, sizeof start);
    return picture_has_extension(path) || text_starts_with(start, "\x89PNG") ||
           text_starts_with(start, "GIF8") ||
           (text_starts_with(start, "BM") && !memcmp(start + RESERVED_AT, "\0\0\0", 4) &&
            start[HEADER_SIZE_AT] && !memcmp(start + HEADER_SIZE_AT + 1, "\0\0", 3));
}

static bool read_any(PaletteFile *palette)
{
    Task *task = palette->task;
    const char *path = palette->path;
    Picture picture;
    Bytes file;
    if (is_picture(path))
        return picture_read(task, path, &picture) && palette_from_picture(palette, &picture);
    if (!file_read(task, path, LARGEST_FILE, &file))
        return text_ends_with(path, ".pal") && !file_find(&task->arena, path) &&
               task_refuse(task, path,
                           "no such file, and no asset writes it; correct the name. A picture in "
                           "a scene has no .pal of its own: use `share-palette` in the scene, or "
                           "name the picture itself as the `palette`");
    if (file.size == 0)
        return task_refuse(task, path, "has 0 bytes; restore it or save it again");
    if (is_packed(file))
        return task_refuse(task, path,
                           "is packed, since its scene has `compress`; name one of the scene's "
                           "pictures as the palette, or a palette file that both can use");
    if (has_at(file, 0, "RIFF") && has_at(file, 8, "PAL "))
        return read_riff(palette, file);
    if (palette_is_text(path, file))
        return palette_from_text(palette, file);
    if (has_at(file, 0, "RIFF") || has_at(file, 0, "ASEF") || has_at(file, 0, "PK\3\4") ||
        has_at(file, 0, "TPL") || text_ends_with(path, ".aco") || text_ends_with(path, ".ppm") ||
        text_ends_with(path, ".tga") || text_ends_with(path, ".pcx"))
        return task_refuse(task, path,
                           "is a form of palette that is not supported; export it as .gpl, .hex, "
                           ".act or PNG");
    return read_raw(palette, file);
}

bool palette_file_read(Task *task, const char *path, Color *entries, unsigned *count)
{
    PaletteFile palette = {task, path, memset(entries, 0, CGRAM_COLORS * sizeof *entries), 0};
    bool done = read_any(&palette);
    *count = palette.count;
    return done && (palette.count || task_refuse(task, path, "has no colours; save it again"));
}
