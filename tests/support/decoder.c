#include "support/decoder.h"

#include <stdlib.h>
#include <string.h>

/* What a map word or a sprite says. */
typedef struct {
    unsigned tile, bank;
    bool flip_x, flip_y;
} Entry;

typedef struct {
    Encoding is;
    EncodedFile tiles, map, palette, metatiles;
    unsigned columns, rows;
    Entry *sprites; /* of each block of a sheet */
    const char *fault;
} Decoder;

static unsigned byte_at(Decoder *decoder, EncodedFile file, size_t at, const char *fault)
{
    if (at < file.size)
        return file.data[at];
    decoder->fault = decoder->fault ? decoder->fault : fault;
    return 0;
}

static unsigned word_at(Decoder *decoder, EncodedFile file, size_t at, const char *fault)
{
    return byte_at(decoder, file, 2 * at, fault) | byte_at(decoder, file, 2 * at + 1, fault) << 8;
}

static uint8_t *unpack(Decoder *decoder)
{
    static const char FAULT[] = "the LZ77 stream is broken";
    EncodedFile stream = decoder->tiles;
    size_t size = word_at(decoder, stream, 0, FAULT) >> 8 | word_at(decoder, stream, 1, FAULT) << 8;
    uint8_t *out = calloc(size + 1, 1);
    if (byte_at(decoder, stream, 0, FAULT) != 0x10)
        decoder->fault = FAULT;
    for (size_t in = 4, done = 0, item = 0, flags = 0; done < size && !decoder->fault; item++) {
        if (item % 8 == 0)
            flags = byte_at(decoder, stream, in++, FAULT);
        unsigned first = byte_at(decoder, stream, in++, FAULT);
        if (!(flags << item % 8 & 0x80)) {
            out[done++] = (uint8_t)first;
            continue;
        }
        size_t back = (first % 16 << 8 | byte_at(decoder, stream, in++, FAULT)) + 1;
        size_t end = done + first / 16 + 3;
        if (back > done || end > size)
            decoder->fault = FAULT;
        for (; done < end && !decoder->fault; done++)
            out[done] = out[done - back];
    }
    decoder->tiles = (EncodedFile){out, size};
    return out;
}

static unsigned tile_pixel(Decoder *decoder, size_t tile, unsigned x, unsigned y)
{
    static const char FAULT[] = "a tile lies past the end of the tiles";
    unsigned bpp = decoder->is.bpp, index = 0;
    if (decoder->is.packed)
        return byte_at(decoder, decoder->tiles, tile * 64 + y * 8 + x, FAULT) % (1U << bpp);
    for (unsigned plane = 0; plane < bpp; plane++) {
        size_t at = tile * 8 * bpp + plane / 2 * 16 + y * 2 + plane % 2;
        index |= (byte_at(decoder, decoder->tiles, at, FAULT) >> (7 - x) & 1) << plane;
    }
    return index;
}

static unsigned map_word(Decoder *decoder, unsigned x, unsigned y)
{
    static const char FAULT[] = "the map is too short";
    const Encoding *is = &decoder->is;
    size_t columns = decoder->columns, rows = decoder->rows, at = y * columns + x;
    if (is->mode7)
        return byte_at(decoder, decoder->map, y * (columns < 128 ? 128 : columns) + x, FAULT);
    if (is->hicolor && !decoder->map.data)
        return (unsigned)at | (y % 2 * 4 + x / 8) << 10;
    if (is->columns)
        return word_at(decoder, decoder->map, x * rows + y, FAULT);
    if (is->metatiles) {
        size_t number = word_at(decoder, decoder->map, y / 2 * (columns / 2) + x / 2, FAULT);
        return word_at(decoder, decoder->metatiles, number * 4 + y % 2 * 2 + x % 2, FAULT);
    }
    bool layer = is->cell_width == is->cell_height && columns == 64 && (rows == 32 || rows == 64);
    if (is->pages || layer)
        at = (y / 32 * ((columns + 31) / 32) + x / 32) * 1024 + y % 32 * 32 + x % 32;
    return word_at(decoder, decoder->map, at, FAULT);
}

static Entry entry_at(Decoder *decoder, unsigned x, unsigned y)
{
    if (decoder->sprites)
        return decoder->sprites[y * decoder->columns + x];
    unsigned word = map_word(decoder, x, y);
    return (Entry){(word & 1023) - decoder->is.offset, (word >> 10 & 7) - decoder->is.palette_entry,
                   word >> 14 & 1, word >> 15 & 1};
}

/* The number after the next `mark` in the text, which moves on past it. */
static unsigned next_number(Decoder *decoder, char **text, const char *mark, int base)
{
    char *found = strstr(*text, mark);
    if (found)
        return (unsigned)strtoul(found + strlen(mark), text, base);
    decoder->fault = "a table is too short";
    return 0;
}

static void read_metasprites(Decoder *decoder, char *text)
{
    unsigned size = decoder->is.cell_width;
    unsigned across = decoder->is.frame_width / size, down = decoder->is.frame_height / size;
    for (unsigned top = 0; top + down <= decoder->rows; top += down)
        for (unsigned left = 0; left + across <= decoder->columns; left += across)
            for (unsigned item = 0; item < across * down; item++) {
                unsigned x = next_number(decoder, &text, "METASPR_ITEM(", 10) / size % across;
                unsigned y = next_number(decoder, &text, ",", 10) / size % down;
                Entry *entry = &decoder->sprites[(top + y) * decoder->columns + left + x];
                entry->tile = next_number(decoder, &text, ",", 10);
                entry->bank =
                    next_number(decoder, &text, "OBJ_PAL(", 10) - decoder->is.palette_entry;
                entry->flip_x = memchr(text, 'X', strcspn(text, "\n"));
                entry->flip_y = memchr(text, 'Y', strcspn(text, "\n"));
            }
}

static void read_sprites(Decoder *decoder, EncodedFile table)
{
    char *copy = strndup(table.data ? (const char *)table.data : "", table.size), *text = copy;
    unsigned side = decoder->is.cell_width / 8, in_row = 16 / side;
    if (decoder->is.frame_width)
        read_metasprites(decoder, text);
    for (unsigned i = 0; !decoder->is.frame_width && i < decoder->columns * decoder->rows; i++) {
        unsigned word = decoder->is.compact ? next_number(decoder, &text, " 0x", 16) : 0;
        unsigned block = decoder->is.compact ? word & 0x3FFF : i;
        decoder->sprites[i] = (Entry){block / in_row * 16 * side + block % in_row * side, 0,
                                      word >> 14 & 1, word >> 15 & 1};
    }
    free(copy);
}

static uint16_t pixel_at(Decoder *decoder, unsigned x, unsigned y)
{
    static const char FAULT[] = "a colour lies past the end of the palette";
    const Encoding *is = &decoder->is;
    Entry entry = entry_at(decoder, x / is->cell_width, y / is->cell_height);
    unsigned u = entry.flip_x ? is->cell_width - 1 - x % is->cell_width : x % is->cell_width;
    unsigned v = entry.flip_y ? is->cell_height - 1 - y % is->cell_height : y % is->cell_height;
    unsigned index =
        tile_pixel(decoder, (size_t)is->blank + entry.tile + v / 8 * 16 + u / 8, u % 8, v % 8);
    if (index == 0)
        return (uint16_t)(DECODED_CLEAR | word_at(decoder, decoder->palette, 0, FAULT));
    size_t bank = is->bpp == 8 ? 0 : entry.bank;
    /* HiColor streams each row's four palettes into banks 0-3 and 4-7 in turn. */
    if (is->hicolor && bank / 4 != y / 8 % 2)
        decoder->fault = "a tile uses a palette that is being replaced";
    if (is->hicolor)
        bank = y / 8 * 4 + bank % 4;
    return word_at(decoder, decoder->palette, (bank << is->bpp) + index, FAULT) & 0x7FFF;
}

const char *decoder_draw(const Encoding *encoding, FindFile *find, void *context, uint16_t *pixels)
{
    Decoder decoder = {.is = *encoding};
    Encoding *is = &decoder.is;
    is->packed |= is->mode7;
    is->bpp = is->mode7 ? 8 : is->bpp;
    decoder.columns = (is->width + is->cell_width - 1) / is->cell_width;
    decoder.rows = (is->height + is->cell_height - 1) / is->cell_height;
    decoder.tiles = find(context, is->packed ? ".pc7" : ".pic");
    decoder.palette = find(context, ".pal");
    decoder.metatiles = find(context, ".mtl");
    decoder.map = find(context, is->mode7       ? ".mp7"
                                : is->columns   ? ".cmap"
                                : is->metatiles ? ".mtm"
                                                : ".map");
    uint8_t *unpacked = is->lz ? unpack(&decoder) : NULL;
    if (is->sheet) {
        decoder.sprites = calloc((size_t)decoder.columns * decoder.rows, sizeof(Entry));
        read_sprites(&decoder, find(context, is->frame_width ? "_meta.inc" : "_blocks.inc"));
    }
    for (unsigned y = 0; y < is->height; y++)
        for (unsigned x = 0; x < is->width; x++)
            *pixels++ = pixel_at(&decoder, x, y);
    free(decoder.sprites);
    free(unpacked);
    return decoder.fault;
}
