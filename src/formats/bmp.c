/* BMP: 1, 2, 4 and 8 bits with a palette, plain or run-length coded; 16, 24 and 32 bits without. */
#include "formats/picture_source.h"

#include <string.h>

enum {
    FILE_HEADER = 14,
    CORE_HEADER = 12, /* OS/2: 16-bit sides, and 3 bytes a colour */
    INFO_HEADER = 40,
    OS2_HEADER = 64, /* its bytes after the 40th are not masks */
    LARGEST_HEADER = 124
};
enum { PLAIN, RLE8, RLE4, BITFIELDS, ALPHA_BITFIELDS = 6 };
enum { END_OF_ROW, END_OF_PICTURE, MOVE }; /* what follows a run length of 0 */
enum { RED, GREEN, BLUE, ALPHA, CHANNELS };

typedef struct {
    PictureSource *source;
    uint32_t header_size, width, height, bits, coding, colors;
    uint32_t masks[CHANNELS];
    uint32_t gap; /* bytes between the headers and the pixels, where the palette is */
    bool top_down;
} Bmp;

static uint32_t little_endian(const uint8_t *bytes, size_t size)
{
    uint32_t value = 0;
    while (size--)
        value = value << 8 | bytes[size];
    return value;
}

static bool take(const Bmp *bmp, uint8_t *into, size_t size)
{
    return source_take(bmp->source, into, size) || source_refuse_short(bmp->source, "BMP");
}

static bool damaged(const Bmp *bmp, const char *fault)
{
    return task_refuse(bmp->source->task, bmp->source->path,
                       "is a damaged BMP (%s); restore it or save it again", fault);
}

static bool is_supported(const Bmp *bmp)
{
    switch (bmp->bits) {
    case 1:
    case 2:
    case 24:
        return bmp->coding == PLAIN;
    case 4:
        return bmp->coding == PLAIN || bmp->coding == RLE4;
    case 8:
        return bmp->coding == PLAIN || bmp->coding == RLE8;
    case 16:
    case 32:
        return bmp->coding == PLAIN || bmp->coding == BITFIELDS || bmp->coding == ALPHA_BITFIELDS;
    default:
        return false;
    }
}

/* `header` has room for masks that follow it. Adds their bytes to `used`. */
static bool read_masks(Bmp *bmp, uint8_t *header, uint32_t *used)
{
    static const uint32_t FIVE_BITS[CHANNELS] = {0x7C00, 0x3E0, 0x1F};
    static const uint32_t EIGHT_BITS[CHANNELS] = {0xFF0000, 0xFF00, 0xFF};
    memcpy(bmp->masks, bmp->bits == 16 ? FIVE_BITS : EIGHT_BITS, sizeof bmp->masks);
    if (bmp->coding < BITFIELDS)
        return true;
    if (bmp->header_size == INFO_HEADER) {
        uint32_t size = 4 * (bmp->coding == BITFIELDS ? ALPHA : CHANNELS);
        *used += size;
        if (!take(bmp, header + INFO_HEADER, size))
            return false;
    }
    for (size_t channel = 0; channel < CHANNELS; channel++)
        bmp->masks[channel] = little_endian(header + INFO_HEADER + 4 * channel, 4);
    return (bmp->masks[RED] && bmp->masks[GREEN] && bmp->masks[BLUE]) ||
           damaged(bmp, "a channel has no bits");
}

static bool read_headers(Bmp *bmp)
{
    uint8_t start[FILE_HEADER], header[LARGEST_HEADER] = {0};
    if (!take(bmp, start, sizeof start) || !take(bmp, header, 4))
        return false;
    uint32_t size = bmp->header_size = little_endian(header, 4);
    if (size != CORE_HEADER && (size < INFO_HEADER || size > LARGEST_HEADER))
        return damaged(bmp, "a header of no known size");
    if (!take(bmp, header + 4, size - 4))
        return false;
    size_t side = size == CORE_HEADER ? 2 : 4;
    bmp->width = little_endian(header + 4, side);
    bmp->height = little_endian(header + 4 + side, side);
    bmp->bits = little_endian(header + 6 + 2 * side, 2);
    bmp->coding = little_endian(header + 16, 4);
    bmp->colors = little_endian(header + 32, 4);
    bmp->top_down = bmp->height > INT32_MAX;
    if (bmp->top_down)
        bmp->height = -bmp->height;
    if (bmp->width == 0 || bmp->width > INT32_MAX || bmp->height == 0)
        return damaged(bmp, "a side of no length");
    if (!is_supported(bmp) || (size == OS2_HEADER && bmp->coding >= BITFIELDS))
        return task_refuse(bmp->source->task, bmp->source->path,
                           "is a kind of BMP that is not supported (%u bits a pixel, compression "
                           "%u); save it as PNG",
                           bmp->bits, bmp->coding);
    uint32_t used = FILE_HEADER + size, pixels_at = little_endian(start + 10, 4);
    if (!read_masks(bmp, header, &used))
        return false;
    bmp->gap = pixels_at - used;
    return pixels_at >= used || damaged(bmp, "the pixels start inside the header");
}

/* Writers often store fewer colours than they declare, so the gap has the last word. */
static bool read_palette(Bmp *bmp, Picture *picture)
{
    uint32_t entry_size = bmp->header_size == CORE_HEADER ? 3 : 4, most = 1U << bmp->bits;
    uint32_t declared = bmp->colors ? MIN(bmp->colors, most) : most;
    picture->palette_size = MIN(declared, bmp->gap / entry_size);
    for (size_t i = 0; i < picture->palette_size; i++) {
        uint8_t entry[4];
        if (!take(bmp, entry, entry_size))
            return false;
        picture->palette[i] = (Rgba){entry[2], entry[1], entry[0], UINT8_MAX};
        bmp->gap -= entry_size;
    }
    return picture->palette_size > 0 || damaged(bmp, "no palette");
}

static size_t row_start(const Bmp *bmp, uint32_t row)
{
    return (size_t)(bmp->top_down ? row : bmp->height - 1 - row) * bmp->width;
}

static uint8_t channel_of(uint32_t pixel, uint32_t mask)
{
    int shift = __builtin_ctz(mask);
    uint64_t value = (pixel & mask) >> shift, largest = mask >> shift;
    return (uint8_t)(largest == UINT8_MAX ? value : (value * UINT8_MAX + largest / 2) / largest);
}

static void unpack_colors(const Bmp *bmp, const uint8_t *row, Rgba *out)
{
    const uint32_t *masks = bmp->masks, size = bmp->bits / 8;
    for (size_t x = 0; x < bmp->width; x++) {
        uint32_t pixel = little_endian(row + x * size, size);
        out[x] = (Rgba){channel_of(pixel, masks[RED]), channel_of(pixel, masks[GREEN]),
                        channel_of(pixel, masks[BLUE]),
                        masks[ALPHA] ? channel_of(pixel, masks[ALPHA]) : UINT8_MAX};
    }
}

static bool read_plain(const Bmp *bmp, Picture *picture)
{
    size_t size = (bmp->width * bmp->bits + 7) / 8, padding = -size % 4;
    uint8_t *packed = ARENA_RAW(&bmp->source->task->arena, uint8_t, size);
    for (uint32_t row = 0; row < bmp->height; row++) {
        size_t start = row_start(bmp, row);
        /* Padding is taken late, since some writers leave it off the last row. */
        if (!take(bmp, NULL, row ? padding : 0) ||
            !take(bmp, bmp->bits <= 8 ? picture->indices + start : packed, size))
            return false;
        if (bmp->bits > 8)
            unpack_colors(bmp, packed, picture->pixels + start);
        else if (bmp->bits < 8)
            source_unpack_indices(picture->indices + start, bmp->width, bmp->bits);
    }
    return true;
}

/* Pixels that the runs pass over get index 0. A run may spill into a row's padding, no further. */
static bool read_runs(const Bmp *bmp, Picture *picture)
{
    uint32_t x = 0, row = 0, padded_width = (bmp->width * bmp->bits + 31) / 32 * 32 / bmp->bits;
    memset(picture->indices, 0, (size_t)bmp->width * bmp->height);
    while (row < bmp->height) {
        uint8_t code[2], packed[UINT8_MAX + 1];
        if (!take(bmp, code, sizeof code))
            return false;
        uint32_t count = code[0] ? code[0] : code[1];
        if (code[0]) {
            memset(packed, code[1], count);
        } else if (code[1] == END_OF_PICTURE) {
            break;
        } else if (code[1] == END_OF_ROW) {
            x = 0;
            row++;
        } else if (code[1] == MOVE) {
            if (!take(bmp, code, sizeof code))
                return false;
            x += code[0];
            row += code[1];
            count = 0;
        } else if (!take(bmp, packed, (count * bmp->bits + 15) / 16 * 2)) {
            return false;
        }
        if (x + count > padded_width)
            return damaged(bmp, "a run leaves its row");
        if (bmp->bits < 8)
            source_unpack_indices(packed, count, bmp->bits);
        if (count && x < bmp->width)
            memcpy(picture->indices + row_start(bmp, row) + x, packed, MIN(count, bmp->width - x));
        x += count;
    }
    return true;
}

/* Many writers declare an alpha channel and leave it all 0. */
static void drop_empty_alpha(Picture *picture)
{
    size_t count = (size_t)picture->width * picture->height;
    for (size_t at = 0; at < count; at++)
        if (picture->pixels[at].a)
            return;
    for (size_t at = 0; at < count; at++)
        picture->pixels[at].a = UINT8_MAX;
    picture->has_alpha = false;
}

bool source_decode_bmp(PictureSource *source, Picture *picture)
{
    Bmp bmp = {.source = source};
    if (!read_headers(&bmp) ||
        !source_start_picture(source, bmp.width, bmp.height, bmp.bits <= 8, picture) ||
        (bmp.bits <= 8 && !read_palette(&bmp, picture)) || !take(&bmp, NULL, bmp.gap))
        return false;
    if (bmp.coding == RLE8 || bmp.coding == RLE4)
        return read_runs(&bmp, picture);
    if (!read_plain(&bmp, picture))
        return false;
    picture->has_alpha = bmp.masks[ALPHA] != 0;
    if (picture->has_alpha)
        drop_empty_alpha(picture);
    return true;
}
