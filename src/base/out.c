#include "base/out.h"

#include "base/names.h"
#include "base/path.h"
#include "base/text.h"

#include <stdlib.h>

const char *out_folder(void)
{
    const char *folder = getenv("ASSET_OUT");
    return folder && *folder && !text_equal(folder, ".") && !text_equal(folder, "./") ? folder
                                                                                      : NULL;
}

const char *out_path(Arena *arena, const char *path)
{
    const char *folder = out_folder();
    if (!folder)
        return path;
    for (path = name_in_project(arena, path); text_starts_with(path, "../"); path += 3)
        folder = text_join(arena, folder, "/up");
    return path_join(arena, folder, path);
}
