/* The SDK's DECLARE_BG_ASSET and DECLARE_GFX_ASSET define a static object in each C file that
 * includes the header. Its compiler gives such an object a plain label, which every other file
 * sees, so a header could be included only once in a game. */
#ifndef TOOLCHAIN_DESCRIPTORS_H
#define TOOLCHAIN_DESCRIPTORS_H

#include "base/task.h"
#include "base/text.h"

/* In the compiler's output `assembly`, adds a suffix that stands for `object` to the label of each
 * descriptor that one of our headers among `inputs` defines. */
bool descriptors_localize(Task *task, const char *assembly, const char *object,
                          const Texts *inputs);

#endif
