/* PLACEHOLDER */
#include "emit/png.h"
#pragma GCC diagnostic ignored "-Wunused-parameter"
bool png_encode(Task *task, const Picture *picture, Bytes *file) { return task_refuse(task, NULL, "placeholder"); }
