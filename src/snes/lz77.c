/* PLACEHOLDER */
#include "snes/lz77.h"
#pragma GCC diagnostic ignored "-Wunused-parameter"
bool lz77_pack(Task *task, const char *subject, Bytes data, Bytes *stream) { return task_refuse(task, NULL, "placeholder"); }
Bytes lz77_unpack(Arena *arena, Bytes stream) { return stream; }
