/* The folder that a build writes to, which Make gives in the environment as ASSET_OUT. */
#ifndef BASE_OUT_H
#define BASE_OUT_H

#include "base/arena.h"

/* NULL if outputs go beside their sources. */
const char *out_folder(void);

/* Where the file goes that would otherwise be `path`: "res/a.pic" becomes "build/res/a.pic", and
 * "../art/a.pic" becomes "build/up/art/a.pic". */
const char *out_path(Arena *arena, const char *path);

#endif
