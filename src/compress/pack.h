/* Packs data for runtime/unpack.s, in the format that docs/compression.md gives. */
#ifndef COMPRESS_PACK_H
#define COMPRESS_PACK_H

#include "base/buffer.h"

enum {
    PACK_BLOCK = 32768, /* the most that one block unpacks to */
    PACK_MARGIN = 320,  /* unpacking needs so much work RAM beyond a block's size */
    PACK_HEADER = 4,
};

typedef struct {
    Bytes block;     /* empty if it would be no smaller than the data */
    uint32_t clocks; /* master clocks from FastROM to the unpacker's buffer */
} Packed;

/* For 1 to PACK_BLOCK bytes. `words` lets all the low bytes go before all the high ones. */
Packed pack_block(Arena *arena, Bytes data, bool words);

/* Whether the block, which may be empty, has its low bytes first. */
bool pack_is_split(Bytes block);

#endif
