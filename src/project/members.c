/* PLACEHOLDER */
#include "project/members.h"
#pragma GCC diagnostic ignored "-Wunused-parameter"
bool members_convert(Task *task, const Asset *asset, Product *product) { return task_refuse(task, NULL, "placeholder"); }
