/* Going through a folder and the folders in it. */
#ifndef BASE_WALK_H
#define BASE_WALK_H

#include "base/task.h"

/* `path` lasts only for the call. For a folder, the result says whether to go into it. */
typedef bool WalkVisit(void *context, const char *path, const char *name, bool is_folder);

/* Follows links, but not back into a folder that it is in. A missing folder is empty. */
bool walk_folder(Task *task, const char *folder, WalkVisit *visit, void *context);

#endif
