#include "support/aseprite_writer.h"

#include <stdlib.h>
#include <string.h>
#include <zlib.h>

static void set(AseWriter *file, size_t at, size_t size, size_t number)
{
    for (size_t i = 0, rest = (uint32_t)number; i < size; i++, rest >>= 8)
        file->bytes[at + i] = (uint8_t)rest;
}

static void count_up(AseWriter *file, size_t at)
{
    set(file, at, 2, (size_t)(file->bytes[at] | file->bytes[at + 1] << 8) + 1);
}

void ase_put(AseWriter *file, size_t size, uint32_t number)
{
    uint8_t *bytes = realloc(file->bytes, file->size + size);
    if (!bytes)
        abort();
    file->bytes = bytes;
    set(file, file->size, size, number);
    file->size += size;
    set(file, 0, 4, file->size);
    if (file->frame_at)
        set(file, file->frame_at, 4, file->size - file->frame_at);
    if (file->chunk_at)
        set(file, file->chunk_at, 4, file->size - file->chunk_at);
}

static void put_bytes(AseWriter *file, const void *bytes, size_t size)
{
    ase_put(file, size, 0);
    memcpy(file->bytes + file->size - size, bytes, size);
}

static void put_zlib(AseWriter *file, const void *bytes, size_t size)
{
    uLongf packed_size = compressBound(size);
    uint8_t *packed = malloc(packed_size);
    if (!packed || compress2(packed, &packed_size, bytes, size, Z_BEST_COMPRESSION) != Z_OK)
        abort();
    put_bytes(file, packed, packed_size);
    free(packed);
}

void ase_put_name(AseWriter *file, const char *name)
{
    ase_put(file, 2, (uint32_t)strlen(name));
    put_bytes(file, name, strlen(name));
}

AseWriter ase_start(unsigned width, unsigned height, unsigned bits, unsigned flags,
                    unsigned transparent)
{
    AseWriter file = {.bits = bits};
    ase_put(&file, 128, 0);
    set(&file, 4, 2, 0xA5E0);
    set(&file, 8, 2, width);
    set(&file, 10, 2, height);
    set(&file, 12, 2, bits);
    set(&file, 14, 4, flags);
    set(&file, 18, 2, 100);
    set(&file, 28, 1, transparent);
    set(&file, 34, 2, 0x0101);
    return file;
}

void ase_frame(AseWriter *file, unsigned milliseconds)
{
    file->frame_at = file->size;
    file->chunk_at = 0;
    ase_put(file, 16, 0);
    set(file, file->frame_at + 4, 2, 0xF1FA);
    set(file, file->frame_at + 8, 2, milliseconds);
    count_up(file, 6);
}

void ase_chunk(AseWriter *file, unsigned type)
{
    file->chunk_at = file->size;
    ase_put(file, 4, 0);
    ase_put(file, 2, type);
    count_up(file, file->frame_at + 6);
    count_up(file, file->frame_at + 12);
}

void ase_layer(AseWriter *file, AseLayer layer)
{
    ase_chunk(file, 0x2004);
    ase_put(file, 2, layer.flags);
    ase_put(file, 2, layer.type);
    ase_put(file, 6, layer.level);
    ase_put(file, 2, layer.mode);
    ase_put(file, 4, layer.opacity);
    ase_put_name(file, layer.name);
    if (layer.type == 2)
        ase_put(file, 4, 0);
}

void ase_cel(AseWriter *file, unsigned type, AseCel cel)
{
    ase_chunk(file, 0x2005);
    ase_put(file, 2, cel.layer);
    ase_put(file, 2, (uint32_t)cel.x);
    ase_put(file, 2, (uint32_t)cel.y);
    ase_put(file, 1, 255);
    ase_put(file, 2, type);
    ase_put(file, 7, (uint16_t)cel.z);
    ase_put(file, 2, cel.width);
    if (type == ASE_LINK)
        return;
    ase_put(file, 2, cel.height);
    if (type == ASE_TILEMAP) {
        ase_put(file, 2, 32);
        ase_put(file, 4, 0x1FFFFFFF);
        ase_put(file, 4, 0x80000000);
        ase_put(file, 4, 0x40000000);
        ase_put(file, 14, 0x20000000);
    }
    size_t size = (size_t)cel.width * cel.height * (type == ASE_TILEMAP ? 4 : file->bits / 8);
    (type == ASE_RAW ? put_bytes : put_zlib)(file, cel.pixels, size);
}

void ase_palette(AseWriter *file, unsigned first, unsigned count, const void *rgba)
{
    ase_chunk(file, 0x2019);
    ase_put(file, 4, first + count);
    ase_put(file, 4, first);
    ase_put(file, 12, first + count - 1);
    for (size_t i = 0; i < count; i++) {
        ase_put(file, 2, 0);
        put_bytes(file, (const uint8_t *)rgba + 4 * i, 4);
    }
}

void ase_tileset(AseWriter *file, unsigned side, unsigned count, const void *pixels)
{
    ase_chunk(file, 0x2023);
    ase_put(file, 4, 0);
    ase_put(file, 4, 2 | 4);
    ase_put(file, 4, count);
    ase_put(file, 2, side);
    ase_put(file, 18, side);
    ase_put_name(file, "");
    ase_put(file, 4, 0);
    size_t start = file->size;
    put_zlib(file, pixels, (size_t)side * side * count * file->bits / 8);
    set(file, start - 4, 4, file->size - start);
}

void ase_tag(AseWriter *file, const char *name, unsigned first, unsigned last, unsigned direction,
             unsigned repeat)
{
    enum { TAGS = 0x2018 };
    if (!file->chunk_at ||
        (file->bytes[file->chunk_at + 4] | file->bytes[file->chunk_at + 5] << 8) != TAGS) {
        ase_chunk(file, TAGS);
        ase_put(file, 10, 0);
    }
    count_up(file, file->chunk_at + 6);
    ase_put(file, 2, first);
    ase_put(file, 2, last);
    ase_put(file, 1, direction);
    ase_put(file, 12, repeat);
    ase_put_name(file, name);
}

void ase_slice(AseWriter *file, const char *name, const int *keys, size_t key_length, size_t count)
{
    ase_chunk(file, 0x2022);
    ase_put(file, 4, (uint32_t)count);
    ase_put(file, 8, key_length == 7 ? 2 : 0);
    ase_put_name(file, name);
    for (size_t i = 0; i < count * key_length; i++)
        ase_put(file, 4, (uint32_t)keys[i]);
}
