/* PLACEHOLDER */
#include "emit/preview.h"
#pragma GCC diagnostic ignored "-Wunused-parameter"
bool preview_draw(Task *task, const Product *product, const Product *ground, Picture *picture) { return task_refuse(task, NULL, "placeholder"); }
bool preview_marks(Task *task, const Task *failed, Picture *picture) { return task_refuse(task, NULL, "placeholder"); }
