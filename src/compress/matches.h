/* How many bytes each source could give at each place of a block. */
#ifndef COMPRESS_MATCHES_H
#define COMPRESS_MATCHES_H

#include "base/buffer.h"
#include "compress/tokens.h"

typedef struct {
    uint16_t length[SOURCE_COUNT];   /* at most TOKEN_LONGEST; none for FROM_SAME */
    uint16_t distance[SOURCE_COUNT]; /* of the sources with an operand */
} Matches;

typedef struct Matcher Matcher;

/* For at most 32768 bytes. */
Matcher *matcher_new(Arena *arena, Bytes data);

/* Those at the first byte, then at the second, and so on. Good until the next call. */
const Matches *matcher_next(Matcher *matcher);

/* How many bytes from `at` on equal those `distance` before them, to TOKEN_LONGEST. */
unsigned matcher_length(const Matcher *matcher, size_t at, size_t distance);

#endif
