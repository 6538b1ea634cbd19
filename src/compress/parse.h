/* Chooses the tokens for a block. */
#ifndef COMPRESS_PARSE_H
#define COMPRESS_PARSE_H

#include "base/buffer.h"

/* A byte of ROM is held to be worth so many master clocks of loading. */
enum { CLOCKS_PER_BYTE = 400 };

typedef struct {
    uint16_t token;
    uint16_t length;   /* of what its source gives */
    uint16_t distance; /* the last that a token has given, this one included */
} Step;

typedef struct {
    Step *items;
    size_t count;
} Steps;

/* For 1 to 32768 bytes. TOKEN_END is not among the steps. */
Steps parse_block(Arena *arena, Bytes data);

#endif
