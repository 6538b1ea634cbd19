/* PNG, on libpng. A fault that could change a pixel is refused; any other is passed over. libpng
 * draws that line elsewhere: it only warns of a bad tRNS chunk or a bad zlib checksum. */
#include "formats/picture_source.h"

#include "base/text.h"

#include <png.h>
#include <string.h>

enum { COLOR_TYPE_OFFSET = 25, MOST_CHUNKS_KEPT = 6 };
enum { CHUNK_IDAT = 0x49444154, CHUNK_TRNS = 0x74524E53 };

typedef struct {
    PictureSource *source;
    png_structp png;
    png_infop info;
    bool cut_off;
    bool rows_read;
    const char *fault;      /* libpng's words for what stopped it */
    const char *trns_fault; /* and for what it disliked in tRNS */
} Decoder;

static const char *keep(const Decoder *decoder, const char *message)
{
    return text_join(&decoder->source->task->arena, message, "");
}

static void on_error(png_structp png, png_const_charp message)
{
    Decoder *decoder = png_get_error_ptr(png);
    decoder->fault = keep(decoder, message);
    png_longjmp(png, 1);
}

static void on_warning(png_structp png, png_const_charp message)
{
    Decoder *decoder = png_get_error_ptr(png);
    png_uint_32 chunk = png_get_io_chunk_type(png);
    if (chunk == CHUNK_TRNS && !decoder->trns_fault)
        decoder->trns_fault = keep(decoder, message);
    if (chunk == CHUNK_IDAT && (strstr(message, "check") || strstr(message, "invalid")))
        on_error(png, message);
}

static void on_read(png_structp png, png_bytep into, size_t size)
{
    Decoder *decoder = png_get_io_ptr(png);
    decoder->cut_off = !source_take(decoder->source, into, size);
    if (decoder->cut_off)
        png_longjmp(png, 1);
}

static void configure(Decoder *decoder)
{
    png_structp png = decoder->png;
    Bytes start = decoder->source->ahead;
    png_set_read_fn(png, decoder, on_read);
    /* Our own limits have a better message. */
    png_set_user_limits(png, PNG_UINT_31_MAX, PNG_UINT_31_MAX);
    /* Skips, unparsed, every chunk but IHDR, PLTE, tRNS, IDAT and IEND. */
    png_set_keep_unknown_chunks(png, PNG_HANDLE_CHUNK_NEVER, NULL, -1);
    png_set_chunk_cache_max(png, MOST_CHUNKS_KEPT);
    png_set_check_for_invalid_index(png, 0);
    /* libpng would drop a tRNS that is longer than the palette or comes before it. So an indexed
     * file's tRNS is set aside for us to read, and any other file's palette is set aside unread. */
    bool indexed =
        start.size > COLOR_TYPE_OFFSET && start.data[COLOR_TYPE_OFFSET] == PNG_COLOR_TYPE_PALETTE;
    png_set_keep_unknown_chunks(png, PNG_HANDLE_CHUNK_ALWAYS,
                                (png_const_bytep)(indexed ? "tRNS" : "PLTE"), 1);
}

static void ask_for_rgba(const Decoder *decoder, Picture *picture)
{
    png_structp png = decoder->png;
    picture->has_alpha = png_get_color_type(png, decoder->info) & PNG_COLOR_MASK_ALPHA ||
                         png_get_valid(png, decoder->info, PNG_INFO_tRNS);
    png_set_expand(png);
    png_set_strip_16(png);
    png_set_gray_to_rgb(png);
    png_set_filler(png, UINT8_MAX, PNG_FILLER_AFTER);
}

static bool read_rows(Decoder *decoder, Picture *picture)
{
    png_structp png = decoder->png;
    png_infop info = decoder->info;
    configure(decoder);
    png_read_info(png, info);
    bool indexed = png_get_color_type(png, info) == PNG_COLOR_TYPE_PALETTE;
    if (!source_start_picture(decoder->source, png_get_image_width(png, info),
                              png_get_image_height(png, info), indexed, picture))
        return false;
    if (!indexed)
        ask_for_rgba(decoder, picture);
    uint8_t *rows = indexed ? picture->indices : (uint8_t *)picture->pixels;
    size_t stride = picture->width * (indexed ? 1 : sizeof(Rgba));
    for (int passes = png_set_interlace_handling(png); passes > 0; passes--)
        for (size_t y = 0; y < picture->height; y++)
            png_read_row(png, rows + y * stride, NULL);
    /* png_set_packing would do this a pixel at a time. */
    uint32_t bits = png_get_bit_depth(png, info);
    for (size_t y = 0; indexed && bits < 8 && y < picture->height; y++)
        source_unpack_indices(rows + y * stride, picture->width, bits);
    decoder->rows_read = true;
    png_read_end(png, info);
    return true;
}

/* By the last row, libpng has checked the pixel data's sums; what follows cannot change them. */
static bool read_guarded(Decoder *decoder, Picture *picture)
{
    if (!setjmp(png_jmpbuf(decoder->png)))
        return read_rows(decoder, picture);
    const PictureSource *source = decoder->source;
    if (decoder->rows_read && !source->error) {
        task_warn(source->task, source->path, "is %s after its last pixel; the picture is whole",
                  decoder->cut_off ? "cut off" : "damaged");
        return true;
    }
    if (decoder->cut_off)
        return source_refuse_short(source, "PNG");
    return task_refuse(source->task, source->path,
                       "is a damaged PNG (%s); restore it or save it again", decoder->fault);
}

static void read_palette(const Decoder *decoder, Picture *picture)
{
    png_colorp colors = NULL;
    int count = 0;
    png_get_PLTE(decoder->png, decoder->info, &colors, &count);
    picture->palette_size = (unsigned)count;
    for (int i = 0; i < count; i++)
        picture->palette[i] = (Rgba){colors[i].red, colors[i].green, colors[i].blue, UINT8_MAX};

    png_unknown_chunkp trns;
    picture->has_alpha = png_get_unknown_chunks(decoder->png, decoder->info, &trns) > 0;
    for (size_t i = 0; picture->has_alpha && i < MIN(trns->size, picture->palette_size); i++)
        picture->palette[i].a = trns->data[i];
}

bool source_decode_png(PictureSource *source, Picture *picture)
{
    Decoder decoder = {.source = source};
    decoder.png = png_create_read_struct(PNG_LIBPNG_VER_STRING, &decoder, on_error, on_warning);
    decoder.info = png_create_info_struct(decoder.png);
    bool done = decoder.info ? read_guarded(&decoder, picture)
                             : task_fail_errno(source->task, source->path, "start libpng for it");
    if (done && picture->indices)
        read_palette(&decoder, picture);
    if (done && decoder.trns_fault && (picture->indices || !picture->has_alpha))
        done =
            task_refuse(source->task, source->path,
                        "is a PNG whose transparency is damaged (%s); restore it or save it again",
                        decoder.trns_fault);
    png_destroy_read_struct(&decoder.png, &decoder.info, NULL);
    return done;
}
