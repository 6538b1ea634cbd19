/* A bit for each pixel of a frame. */
#ifndef KINDS_ANIMATION_MASK_H
#define KINDS_ANIMATION_MASK_H

#include <stdint.h>

enum { MASK_WORD_BITS = 64 };

/* Bit 0 of a row's first word is its leftmost pixel. */
typedef struct {
    int width, height, stride; /* the stride is in words */
    uint64_t *words;
} Mask;

/* The lowest `count` bits, from 0 to 64. */
static inline uint64_t mask_ones(int count)
{
    return count >= MASK_WORD_BITS ? UINT64_MAX : ((uint64_t)1 << count) - 1;
}

/* `bits` moved up by `shift`, which may be negative or beyond the word. */
static inline uint64_t mask_shift(uint64_t bits, int shift)
{
    if (shift <= -MASK_WORD_BITS || shift >= MASK_WORD_BITS)
        return 0;
    return shift < 0 ? bits >> -shift : bits << shift;
}

/* The 64 pixels from x, y. What is outside the mask is 0. */
static inline uint64_t mask_read(const Mask *mask, int x, int y)
{
    if ((unsigned)y >= (unsigned)mask->height || x >= mask->width)
        return 0;
    const uint64_t *row = mask->words + y * mask->stride;
    if (x <= 0)
        return mask_shift(row[0], -x);
    int word = x / MASK_WORD_BITS, bit = x % MASK_WORD_BITS;
    return row[word] >> bit | (word + 1 < mask->stride ? row[word + 1] << 1 << (63 - bit) : 0);
}

/* Clears those of the 64 pixels from x, y that `bits` has. */
static inline void mask_clear(Mask *mask, int x, int y, uint64_t bits)
{
    for (int word = 0; (unsigned)y < (unsigned)mask->height && word < mask->stride; word++)
        mask->words[y * mask->stride + word] &= ~mask_shift(bits, x - word * MASK_WORD_BITS);
}

/* The lowest `count` bits, from 1 to 64, in the other order. */
static inline uint64_t mask_reverse(uint64_t bits, int count)
{
    bits = (bits & 0x5555555555555555U) << 1 | (bits >> 1 & 0x5555555555555555U);
    bits = (bits & 0x3333333333333333U) << 2 | (bits >> 2 & 0x3333333333333333U);
    bits = (bits & 0x0F0F0F0F0F0F0F0FU) << 4 | (bits >> 4 & 0x0F0F0F0F0F0F0F0FU);
    return mask_shift(__builtin_bswap64(bits), count - MASK_WORD_BITS);
}

/* Without an instruction for it, the compiler's own is a call to a table. */
static inline int mask_count(uint64_t bits)
{
    bits -= bits >> 1 & 0x5555555555555555U;
    bits = (bits & 0x3333333333333333U) + (bits >> 2 & 0x3333333333333333U);
    return (int)(((bits + (bits >> 4)) & 0x0F0F0F0F0F0F0F0FU) * 0x0101010101010101U >> 56);
}

#endif
