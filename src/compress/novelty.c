#include "compress/novelty.h"

#include <string.h>

static inline uint32_t is_new(uint16_t *seen, uint64_t string, uint16_t count_number)
{
    uint16_t *slot = &seen[string * 0x9E3779B97F4A7C15U >> (64 - NOVELTY_HASH_BITS)];
    uint32_t result = *slot != count_number;
    *slot = count_number;
    return result;
}

uint32_t novelty_count(Novelty *novelty, Bytes data)
{
    if (novelty->count_number == UINT16_MAX)
        memset(novelty, 0, sizeof *novelty);
    uint16_t number = ++novelty->count_number;
    uint32_t count = 0;
    uint64_t recent = 0;
    for (size_t i = 0; i < data.size; i++) {
        recent = recent << 8 | data.data[i];
        count += is_new(novelty->seen[0], recent & 0xFFFF, number) +
                 is_new(novelty->seen[1], recent & 0xFFFFFFFFFF, number);
    }
    return count;
}
