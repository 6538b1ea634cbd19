/* The tokens of a packed stream, and what each costs the console. runtime/unpack.s has the same
 * list, and docs/compression.md describes it. */
#ifndef COMPRESS_TOKENS_H
#define COMPRESS_TOKENS_H

#include <stdint.h>

/* Where a token takes its bytes from, after its literals. */
typedef enum {
    FROM_STREAM,
    FROM_ZEROS,
    FROM_ONES,
    FROM_RISE, /* each byte is one more than the last */
    FROM_BACK1,
    FROM_BACK2,
    FROM_BACK8,
    FROM_BACK16,
    FROM_BACK32,
    FROM_BACK64,
    FROM_BACK128,
    FROM_NEAR,  /* 1 to 256 back */
    FROM_MID,   /* 257 to 512 back */
    FROM_EIGHT, /* a multiple of 8 back, to 2048 */
    FROM_FAR,
    FROM_SAME, /* as far back as the last token that gave a distance */
    SOURCE_COUNT,
} Source;

enum {
    TOKEN_END = 0,
    TOKEN_COUNT = 256,
    TOKEN_LONGEST = 256,
    TOKEN_MOST_LITERALS = 8,
    TOKEN_COUNTED = 0, /* as a length: a byte of the stream gives it */
    TOKEN_OVERRUN = 16 /* the decoder may write up to so many bytes past a token's last */
};

typedef struct {
    uint8_t literals;
    uint8_t source; /* a Source */
    uint8_t length;
} Token;

extern const Token TOKENS[TOKEN_COUNT];

/* The distance that a source stands for, or 0. */
unsigned source_distance(Source source);

/* How many bytes of the stream give the distance. */
unsigned source_operand_size(Source source);

/* The bytes that a token takes in the stream, and the master clocks that it takes in FastROM, when
 * its source gives `length` bytes. */
unsigned token_size(unsigned token, unsigned length);
unsigned token_clocks(unsigned token, unsigned length);

#endif
