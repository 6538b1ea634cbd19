/* An asset's files: where they go, and what is in them. */
#ifndef BUILD_OUTPUTS_H
#define BUILD_OUTPUTS_H

#include "product/asset.h"
#include "product/output.h"

/* The path of each file, the C header first, from the plan alone. `folder` is NULL for the usual
 * one. An output that is also one of `inputs` goes to the state folder. */
Texts outputs_plan(Arena *arena, const Asset *asset, const Texts *inputs, const char *folder);

/* Converts the asset, and gives its files, the C header first, and its archived unit. Writes none.
 */
bool outputs_make(Task *task, const Asset *asset, const Texts *inputs, const char *folder,
                  Product *product, Outputs *outputs, Bytes *unit);

/* If the task failed in certain tiles, saves a picture of them and names it in the message. */
void outputs_mark_failure(Task *task);

#endif
