/* JPEG, through libjpeg-turbo. Its integer DCT gives the same pixels on every processor. */
#include "formats/picture_source.h"

#include <setjmp.h>
#include <stdio.h>

#include <jpeglib.h>

#include <jerror.h>

/* Each scan of a progressive file goes over the whole picture. Editors write about ten. */
enum { MOST_SCANS = 100 };

typedef struct {
    struct jpeg_decompress_struct jpeg; /* first, so that a callback's argument is the Decoder */
    struct jpeg_error_mgr errors;
    struct jpeg_source_mgr input;
    struct jpeg_progress_mgr progress;
    PictureSource *source;
    jmp_buf failed;
} Decoder;

static _Noreturn void give_up(Decoder *decoder, const char *why)
{
    task_refuse(decoder->source->task, decoder->source->path,
                "cannot be read as a JPEG file (%s); save it again, or export it as PNG", why);
    longjmp(decoder->failed, 1);
}

static void on_error(j_common_ptr jpeg)
{
    char why[JMSG_LENGTH_MAX];
    jpeg->err->format_message(jpeg, why);
    give_up((Decoder *)jpeg, why);
}

/* After a warning, which has a level below 0, libjpeg would make up the pixels that it lacks. */
static void on_message(j_common_ptr jpeg, int level)
{
    int code = jpeg->err->msg_code;
    bool in_header = ((Decoder *)jpeg)->jpeg.input_scan_number == 0;
    if (level < 0 && code != JWRN_JFIF_MAJOR && !(code == JWRN_EXTRANEOUS_DATA && in_header))
        on_error(jpeg);
}

static void on_progress(j_common_ptr jpeg)
{
    if (((Decoder *)jpeg)->jpeg.input_scan_number > MOST_SCANS)
        give_up((Decoder *)jpeg, "it has too many scans");
}

static boolean fill_input(j_decompress_ptr jpeg)
{
    Decoder *decoder = (Decoder *)jpeg;
    PictureSource *source = decoder->source;
    if (source->ahead.size == 0 && !source_fill(source)) {
        source_refuse_short(source, "JPEG");
        longjmp(decoder->failed, 1);
    }
    decoder->input.next_input_byte = source->ahead.data;
    decoder->input.bytes_in_buffer = source->ahead.size;
    source->ahead.size = 0;
    return TRUE;
}

static void skip_input(j_decompress_ptr jpeg, long count)
{
    size_t left = (size_t)MAX(count, 0);
    for (; left > jpeg->src->bytes_in_buffer; fill_input(jpeg))
        left -= jpeg->src->bytes_in_buffer;
    jpeg->src->next_input_byte += left;
    jpeg->src->bytes_in_buffer -= left;
}

static void do_nothing(j_decompress_ptr jpeg)
{
    (void)jpeg;
}

static bool decode(Decoder *decoder, Picture *picture)
{
    j_decompress_ptr jpeg = &decoder->jpeg;
    if (setjmp(decoder->failed))
        return false;
    jpeg_create_decompress(jpeg);
    jpeg->src = &decoder->input;
    jpeg->progress = &decoder->progress;
    jpeg_read_header(jpeg, TRUE);
    if (jpeg->out_color_space == JCS_CMYK)
        give_up(decoder, "its colours are CMYK, not RGB");
    if (!source_start_picture(decoder->source, jpeg->image_width, jpeg->image_height, false,
                              picture))
        return false;
    jpeg->out_color_space = JCS_EXT_RGBA;
    jpeg->dct_method = JDCT_ISLOW;
    jpeg_start_decompress(jpeg);
    while (jpeg->output_scanline < picture->height) {
        JSAMPROW row = (JSAMPROW)&picture->pixels[(size_t)jpeg->output_scanline * picture->width];
        jpeg_read_scanlines(jpeg, &row, 1);
    }
    return true;
}

bool source_decode_jpeg(PictureSource *source, Picture *picture)
{
    Decoder decoder = {.input = {.init_source = do_nothing,
                                 .fill_input_buffer = fill_input,
                                 .skip_input_data = skip_input,
                                 .resync_to_restart = jpeg_resync_to_restart,
                                 .term_source = do_nothing},
                       .progress.progress_monitor = on_progress,
                       .source = source};
    decoder.jpeg.err = jpeg_std_error(&decoder.errors);
    decoder.errors.error_exit = on_error;
    decoder.errors.emit_message = on_message;
    bool done = decode(&decoder, picture);
    jpeg_destroy_decompress(&decoder.jpeg);
    return done;
}
