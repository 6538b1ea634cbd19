#include "formats/palette_file.h"

#include "base/file.h"
#include "base/text.h"
#include "snes/tally.h"
#include "snes/tile.h"

/* Room for the palettes of a HiColor screen and more; only the first entries are read. */
enum { LARGEST_FILE = 64 * 1024 };

static bool read_words(Task *task, const char *path, Color *entries, unsigned *count)
{
    Bytes file;
    if (!file_read(task, path, LARGEST_FILE, &file))
        return false;
    static const char *const EDITORS[] = {"JASC-PAL", "GIMP Palette", "RIFF"};
    for (size_t i = 0; i < COUNT_OF(EDITORS); i++)
        if (text_starts_with((const char *)file.data, EDITORS[i]))
            return task_refuse(task, path,
                               "is an image editor's palette (%s), not the console's 15-bit words; "
                               "export it as a PNG, and name that",
                               EDITORS[i]);
    if (file.size == 0 || file.size % 2)
        return task_refuse(task, path,
                           "has %zu bytes, and a palette has two for each colour; name a .pal file "
                           "of 15-bit words, or a PNG",
                           file.size);
    *count = (unsigned)MIN(file.size / 2, CGRAM_COLORS);
    for (size_t i = 0; i < *count; i++)
        entries[i] = palette_decode(file, i);
    return true;
}

static bool list_colors(Task *task, const Picture *picture, Color *entries, unsigned *count)
{
    const Rgba *end = picture->pixels + (size_t)picture->width * picture->height;
    for (const Rgba *pixel = picture->pixels; pixel < end && !*count; pixel++)
        *count = pixel->a < ALPHA_OPAQUE_FROM;
    ColorTally tally = {0};
    for (const Rgba *pixel = picture->pixels; pixel < end; pixel++) {
        Color color = color_from_rgba(*pixel);
        if (pixel->a < ALPHA_OPAQUE_FROM || !tally_add(&tally, color))
            continue;
        if (*count == CGRAM_COLORS)
            return task_refuse(task, picture->path,
                               "has more than %d colours, which is too many for a palette; name a "
                               "picture with fewer",
                               CGRAM_COLORS);
        entries[(*count)++] = color;
    }
    return true;
}

bool palette_file_read(Task *task, const char *path, Color *entries, unsigned *count)
{
    memset(entries, 0, CGRAM_COLORS * sizeof *entries);
    *count = 0;
    if (!picture_has_extension(path))
        return read_words(task, path, entries, count);
    Picture picture;
    if (!picture_read(task, path, &picture))
        return false;
    size_t listed = picture.indices ? picture.palette_size : (size_t)picture.width * picture.height;
    if (listed > CGRAM_COLORS)
        return list_colors(task, &picture, entries, count);
    for (; *count < listed; ++*count)
        entries[*count] =
            color_from_rgba(picture.indices ? picture.palette[*count] : picture.pixels[*count]);
    return true;
}
