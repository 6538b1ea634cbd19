/* PLACEHOLDER */
#include "project/delegate.h"
#pragma GCC diagnostic ignored "-Wunused-parameter"
const char *delegate_program(Arena *arena, const Kind *kind) { return NULL; }
bool delegate_run(Task *task, const Asset *asset, Outputs *outputs) { return task_refuse(task, NULL, "placeholder"); }
