#include "formats/tiled/project.h"

#include "base/file.h"
#include "base/path.h"
#include "formats/tiled/reader.h"

#include <dirent.h>

const char *tiled_project_find(Arena *arena, const char *map)
{
    for (const char *folder = path_folder(arena, map);; folder = path_folder(arena, folder)) {
        Texts names = {0};
        DIR *listing = opendir(folder);
        for (const struct dirent *entry; listing && (entry = readdir(listing));)
            if (entry->d_name[0] != '.' && text_ends_with(entry->d_name, ".tiled-project"))
                ARRAY_PUSH(arena, &names, path_join(arena, folder, entry->d_name));
        if (listing)
            closedir(listing);
        texts_sort(&names);
        if (names.count)
            return names.items[0];
        if (text_equal(folder, ".") || text_equal(path_name(folder), "..") || *folder == '/')
            return NULL;
    }
}

bool tiled_project_read(Task *task, const char *path, TiledProperties *classes)
{
    Bytes file;
    Element *project;
    if (!file_read(task, path, TILED_LARGEST_FILE, &file) ||
        !document_from_json(task, path, file, true, "project", &project))
        return false;
    TiledProperty *class =
        ARENA_NEW(&task->arena, TiledProperty, element_count(project, "propertytype"));
    *classes = (TiledProperties){class, 0};
    for (const Element *type = element_child(project, "propertytype"); type;
         type = element_next(type)) {
        class->name = element_text(type, "name", "");
        if (!properties_read(task, type, &class ++->members))
            return false;
        classes->count++;
    }
    return true;
}
