#include "formats/png_write.h"

#include <png.h>

/* The fastest level of zlib: these files are looked at, not shipped. */
enum { COMPRESSION_LEVEL = 1 };

static void on_error(png_structp png, png_const_charp message)
{
    task_set_error(png_get_error_ptr(png), STATUS_REFUSED, NULL, 0, "cannot make a PNG: %s",
                   message);
    png_longjmp(png, 1);
}

static void on_warning(png_structp png, png_const_charp message)
{
    task_warn(png_get_error_ptr(png), NULL, "while making a PNG: %s", message);
}

static void on_write(png_structp png, png_bytep data, size_t size)
{
    buffer_add(png_get_io_ptr(png), data, size);
}

static bool is_opaque(const Picture *picture)
{
    for (size_t i = 0; i < (size_t)picture->width * picture->height; i++)
        if (picture->pixels[i].a != UINT8_MAX)
            return false;
    return true;
}

/* The format allows no index beyond the palette, so a short one is lengthened. */
static void set_palette(png_structp png, png_infop info, const Picture *picture)
{
    png_color colors[COUNT_OF(picture->palette)] = {{0}};
    png_byte alphas[COUNT_OF(picture->palette)];
    unsigned count = picture->palette_size, alpha_count = 0;
    size_t pixels = count < COUNT_OF(colors) ? (size_t)picture->width * picture->height : 0;
    for (size_t i = 0; i < pixels; i++)
        count = MAX(count, picture->indices[i] + 1U);
    for (unsigned i = 0; i < count; i++) {
        Rgba color = picture->palette[i];
        colors[i] = (png_color){color.r, color.g, color.b};
        alphas[i] = color.a;
        if (color.a != UINT8_MAX)
            alpha_count = i + 1;
    }
    png_set_PLTE(png, info, colors, (int)count);
    png_set_check_for_invalid_index(png, 0);
    if (alpha_count)
        png_set_tRNS(png, info, alphas, (int)alpha_count, NULL);
}

static void write_file(png_structp png, png_infop info, const Picture *picture)
{
    int type = picture->indices     ? PNG_COLOR_TYPE_PALETTE
               : is_opaque(picture) ? PNG_COLOR_TYPE_RGB
                                    : PNG_COLOR_TYPE_RGB_ALPHA;
    png_set_IHDR(png, info, picture->width, picture->height, 8, type, PNG_INTERLACE_NONE,
                 PNG_COMPRESSION_TYPE_DEFAULT, PNG_FILTER_TYPE_DEFAULT);
    png_set_compression_level(png, COMPRESSION_LEVEL);
    /* Pictures of few colours pack best as they are. */
    png_set_filter(png, PNG_FILTER_TYPE_BASE, PNG_FILTER_NONE);
    if (picture->indices)
        set_palette(png, info, picture);
    png_write_info(png, info);
    if (type == PNG_COLOR_TYPE_RGB)
        png_set_filler(png, 0, PNG_FILLER_AFTER);
    const uint8_t *rows = picture->indices ? picture->indices : (const uint8_t *)picture->pixels;
    size_t stride = picture->width * (picture->indices ? 1 : sizeof(Rgba));
    for (size_t y = 0; y < picture->height; y++)
        png_write_row(png, rows + y * stride);
    png_write_end(png, NULL);
}

static bool write_guarded(png_structp png, png_infop info, const Picture *picture)
{
    if (setjmp(png_jmpbuf(png)))
        return false;
    write_file(png, info, picture);
    return true;
}

bool png_encode(Task *task, const Picture *picture, Bytes *file)
{
    Buffer out = {.arena = &task->arena};
    png_structp png = png_create_write_struct(PNG_LIBPNG_VER_STRING, task, on_error, on_warning);
    png_infop info = png_create_info_struct(png);
    png_set_write_fn(png, &out, on_write, NULL);
    bool done = info ? write_guarded(png, info, picture)
                     : task_fail_errno(task, picture->path, "start libpng");
    png_destroy_write_struct(&png, &info);
    *file = buffer_bytes(&out);
    return done;
}

Region png_size(Bytes file)
{
    enum { SIGNATURE_SIZE = 8, WIDTH_AT = 16, HEIGHT_AT = 20, SIZE_END = 24 };
    if (file.size < SIZE_END || png_sig_cmp(file.data, 0, SIGNATURE_SIZE) != 0)
        return (Region){0};
    return (Region){.width = png_get_uint_32(file.data + WIDTH_AT),
                    .height = png_get_uint_32(file.data + HEIGHT_AT)};
}
