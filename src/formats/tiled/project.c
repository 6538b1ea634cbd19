#include "formats/tiled/project.h"

#include "base/file.h"
#include "base/path.h"
#include "formats/tiled/reader.h"

const char *tiled_project_find(Arena *arena, const char *map, Texts *searched)
{
    for (const char *folder = path_folder(arena, map);; folder = path_folder(arena, folder)) {
        const char *pattern = path_join(arena, folder, "*.tiled-project");
        ARRAY_PUSH(arena, searched, pattern);
        Texts names = file_matches(arena, pattern);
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
