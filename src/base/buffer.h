/* Bytes in memory: a view of them, and a buffer that grows. */
#ifndef BASE_BUFFER_H
#define BASE_BUFFER_H

#include "base/arena.h"

#include <stdarg.h>
#include <stdbool.h>
#include <stdint.h>

#define PRINTF_LIKE(format_at, first_at) __attribute__((format(printf, format_at, first_at)))

typedef struct {
    const uint8_t *data;
    size_t size;
} Bytes;

bool bytes_equal(Bytes a, Bytes b);

/* Eight bytes as read from memory become the number whose top byte is the first, or back. */
static inline uint64_t bytes_big_endian(uint64_t bytes)
{
    return __BYTE_ORDER__ == __ORDER_BIG_ENDIAN__ ? bytes : __builtin_bswap64(bytes);
}

/* The same 64 bits on every machine. */
uint64_t bytes_hash(const void *data, size_t size);

/* Starts as `(Buffer){.arena = arena}`. */
typedef struct {
    Arena *arena;
    uint8_t *data;
    size_t size, capacity;
} Buffer;

/* Adds `size` bytes that the caller fills. */
uint8_t *buffer_extend(Buffer *buffer, size_t size);

void buffer_add(Buffer *buffer, const void *data, size_t size);
void buffer_add_byte(Buffer *buffer, uint8_t byte);
void buffer_add_word(Buffer *buffer, uint16_t word); /* little-endian */
void buffer_add_text(Buffer *buffer, const char *text);
void buffer_printf(Buffer *buffer, const char *format, ...) PRINTF_LIKE(2, 3);
void buffer_vprintf(Buffer *buffer, const char *format, va_list arguments) PRINTF_LIKE(2, 0);

Bytes buffer_bytes(const Buffer *buffer);

/* The content as a C string, good until the buffer next grows. */
char *buffer_text(Buffer *buffer);

#endif
