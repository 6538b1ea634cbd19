/* Going through folders and the folders in them. */
#ifndef BASE_WALK_H
#define BASE_WALK_H

#include "base/task.h"
#include "base/text.h"

/* `path` lasts only for the call. For a folder, the result says whether to go into it. */
typedef bool WalkVisit(void *context, const char *path, const char *name, bool is_folder);

/* Follows links, and reads each folder once, by the name with the fewest. A missing folder is
 * empty. */
bool walk_folders(Task *task, const Texts *folders, WalkVisit *visit, void *context);
bool walk_folder(Task *task, const char *folder, WalkVisit *visit, void *context);

#endif
