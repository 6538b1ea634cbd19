/* The LZ77 streams of the SDK's `lzss` module. */
#ifndef COMPRESS_LZ77_H
#define COMPRESS_LZ77_H

#include "base/task.h"

/* The shortest stream. Refuses, naming `subject`, data that the SDK's decoders cannot take: none,
 * more than 65535 bytes, or so much that the stream leaves its bank. */
bool lz77_pack(Task *task, const char *subject, Bytes data, Bytes *stream);

/* Of a stream that lz77_pack made. */
Bytes lz77_unpack(Arena *arena, Bytes stream);

#endif
