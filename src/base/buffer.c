#include "base/buffer.h"

#include <stdio.h>
#include <string.h>
#include <xxhash.h>

bool bytes_equal(Bytes a, Bytes b)
{
    return a.size == b.size && (a.size == 0 || memcmp(a.data, b.data, a.size) == 0);
}

uint64_t bytes_hash(const void *data, size_t size)
{
    return XXH3_64bits(data, size);
}

/* Leaves room for `size` more bytes and a terminator. */
static void reserve(Buffer *buffer, size_t size)
{
    if (buffer->data && buffer->capacity - buffer->size > size)
        return;
    buffer->capacity = MAX(2 * buffer->capacity, buffer->size + size + 48);
    uint8_t *larger = ARENA_RAW(buffer->arena, uint8_t, buffer->capacity);
    buffer->data = buffer->data ? memcpy(larger, buffer->data, buffer->size) : larger;
}

uint8_t *buffer_extend(Buffer *buffer, size_t size)
{
    reserve(buffer, size);
    buffer->size += size;
    return buffer->data + buffer->size - size;
}

void buffer_add(Buffer *buffer, const void *data, size_t size)
{
    if (size)
        memcpy(buffer_extend(buffer, size), data, size);
}

void buffer_add_byte(Buffer *buffer, uint8_t byte)
{
    *buffer_extend(buffer, 1) = byte;
}

void buffer_add_word(Buffer *buffer, uint16_t word)
{
    buffer_add(buffer, (uint8_t[]){(uint8_t)word, (uint8_t)(word >> 8)}, 2);
}

void buffer_add_text(Buffer *buffer, const char *text)
{
    buffer_add(buffer, text, strlen(text));
}

void buffer_vprintf(Buffer *buffer, const char *format, va_list arguments)
{
    va_list again;
    va_copy(again, arguments);
    reserve(buffer, 0);
    size_t room = buffer->capacity - buffer->size;
    size_t length = (size_t)vsnprintf((char *)buffer->data + buffer->size, room, format, arguments);
    if (length >= room) {
        reserve(buffer, length);
        vsnprintf((char *)buffer->data + buffer->size, length + 1, format, again);
    }
    va_end(again);
    buffer->size += length;
}

void buffer_printf(Buffer *buffer, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    buffer_vprintf(buffer, format, arguments);
    va_end(arguments);
}

Bytes buffer_bytes(const Buffer *buffer)
{
    return (Bytes){buffer->data, buffer->size};
}

char *buffer_text(Buffer *buffer)
{
    reserve(buffer, 0);
    buffer->data[buffer->size] = 0;
    return (char *)buffer->data;
}
