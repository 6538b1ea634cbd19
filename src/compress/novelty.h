/* A quick stand-in for the packed size, for choosing between arrangements of the same data. */
#ifndef COMPRESS_NOVELTY_H
#define COMPRESS_NOVELTY_H

#include "base/buffer.h"

enum { NOVELTY_HASH_BITS = 15 };

/* Starts zeroed, and serves any number of counts. */
typedef struct {
    uint16_t seen[2][1 << NOVELTY_HASH_BITS];
    uint16_t count_number;
} Novelty;

/* About how many different strings of two bytes, and of five, the data has. */
uint32_t novelty_count(Novelty *novelty, Bytes data);

#endif
