#include "formats/picture.h"

#include "base/file.h"
#include "base/text.h"
#include "formats/aseprite/aseprite.h"
#include "formats/picture_source.h"

#include <string.h>
#include <unistd.h>

typedef struct {
    size_t offset;
    const char *magic;
    size_t length;
    const char *complaint;
} Stranger;

#define MAGIC(text) text, sizeof(text) - 1
#define EXPORT_IT(what) "is " what ", not a PNG, BMP or JPEG; export it as PNG from an image editor"

/* Files that people give a picture's name by mistake. The first match counts. */
static const Stranger STRANGERS[] = {
    {0, MAGIC("version https://git-lfs"),
     "is a Git LFS pointer, not the picture itself; install git-lfs and run `git lfs pull`"},
    {0, MAGIC("\x89PNG"),
     "is a damaged PNG: its line ends were changed as if it were text; restore it, and add "
     "`*.png binary` to .gitattributes"},
    {0, MAGIC("GIF8"), EXPORT_IT("a GIF file")},
    {8, MAGIC("WEBP"), EXPORT_IT("a WebP file")},
    {0, MAGIC("8BPS"), EXPORT_IT("a Photoshop (PSD) file")},
    {0, MAGIC("ASEF"), EXPORT_IT("a file of Adobe swatches")},
    {0, MAGIC("gimp xcf"), EXPORT_IT("a GIMP (XCF) file")},
    {0, MAGIC("II*\0"), EXPORT_IT("a TIFF file")},
    {0, MAGIC("MM\0*"), EXPORT_IT("a TIFF file")},
    {4, MAGIC("ftyp"), EXPORT_IT("an AVIF or HEIC file")},
    {0, MAGIC("PK\3\4"), EXPORT_IT("a ZIP archive, such as a Krita or OpenRaster file")},
    {0, MAGIC("<"),
     "is a web page or an SVG drawing, not a PNG, BMP or JPEG; save the picture itself"},
};

static const char PNG_SIGNATURE[] = "\x89PNG\r\n\x1A\n";

static bool holds(Bytes start, size_t offset, const char *magic, size_t length)
{
    return start.size >= offset + length && memcmp(start.data + offset, magic, length) == 0;
}

static bool decode_aseprite(const PictureSource *source, const char *const *layers, size_t count,
                            Picture *picture)
{
    Task *task = source->task;
    Aseprite file;
    if (!(source->descriptor < 0 ? aseprite_decode(task, source->path, source->ahead, &file)
                                 : aseprite_read(task, source->path, &file)))
        return false;
    return (count == 0 || aseprite_pick_layers(task, &file, layers, count)) &&
           aseprite_flatten(task, &file, 1, picture);
}

static bool decode(PictureSource *source, const char *const *layers, size_t count, Picture *picture)
{
    Bytes start = source->ahead;
    if (source->error)
        return source_refuse_short(source, "picture");
    if (start.size == 0)
        return task_refuse(source->task, source->path, "is empty; save the picture again");
    if (aseprite_has_signature(start))
        return decode_aseprite(source, layers, count, picture);
    if (count > 0)
        return task_refuse(source->task, source->path,
                           "is not an Aseprite file, so it has no layers; remove `layers`");
    if (holds(start, 0, PNG_SIGNATURE, MIN(start.size, strlen(PNG_SIGNATURE))))
        return source_decode_png(source, picture);
    if (holds(start, 0, MAGIC("BM")))
        return source_decode_bmp(source, picture);
    if (holds(start, 0, MAGIC("\xFF\xD8\xFF")))
        return source_decode_jpeg(source, picture);
    for (const Stranger *other = STRANGERS; other < STRANGERS + COUNT_OF(STRANGERS); other++)
        if (holds(start, other->offset, other->magic, other->length))
            return task_refuse(source->task, source->path, "%s", other->complaint);
    return task_refuse(source->task, source->path,
                       "is not a PNG, BMP or JPEG file; export it as PNG from an image editor");
}

bool picture_read(Task *task, const char *path, Picture *picture)
{
    return picture_read_layers(task, path, NULL, 0, picture);
}

bool picture_read_layers(Task *task, const char *path, const char *const *layers, size_t count,
                         Picture *picture)
{
    struct stat status;
    uint8_t room[SOURCE_PIECE];
    PictureSource source = {task, path, file_open(task, path, &status), .room = room};
    if (source.descriptor < 0)
        return false;
    source_fill(&source);
    bool done = decode(&source, layers, count, picture);
    close(source.descriptor);
    return done;
}

bool picture_decode(Task *task, const char *path, Bytes file, Picture *picture)
{
    return decode(&(PictureSource){task, path, .descriptor = -1, .ahead = file}, NULL, 0, picture);
}

const Rgba *picture_colors(Arena *arena, const Picture *picture)
{
    if (picture->pixels)
        return picture->pixels;
    size_t count = (size_t)picture->width * picture->height;
    Rgba *colors = ARENA_RAW(arena, Rgba, count);
    for (size_t i = 0; i < count; i++)
        colors[i] = picture->palette[picture->indices[i]];
    return colors;
}

bool picture_has_holes(const Picture *picture)
{
    for (size_t at = 0; at < (size_t)picture->width * picture->height; at++)
        if (picture_pixel(picture, at).a < ALPHA_OPAQUE_FROM)
            return true;
    return false;
}

bool picture_has_extension(const char *path)
{
    return text_ends_with(path, ".png") || text_ends_with(path, ".bmp") ||
           text_ends_with(path, ".jpg") || text_ends_with(path, ".jpeg") ||
           aseprite_has_extension(path);
}
