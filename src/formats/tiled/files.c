/* The files that a map names. */
#include "formats/tiled/reader.h"

#include "base/file.h"
#include "base/path.h"

#include <string.h>

const char *reader_name_file(Reader *reader, const Element *element, const char *attribute,
                             Texts *list)
{
    Arena *arena = &reader->task->arena;
    const char *written = element_text(element, attribute, "");
    if (!*written)
        return NULL;
    char *slashed = text_copy(arena, written, strlen(written));
    for (char *at = slashed; (at = strchr(at, '\\'));)
        *at = '/';
    const char *path = path_join(arena, path_folder(arena, element->file), slashed);
    Table *named = list == &reader->map->pictures ? &reader->pictures : &reader->documents;
    void **slot = table_slot(arena, named, path);
    if (!*slot)
        ARRAY_PUSH(arena, list, path);
    *slot = list;
    return path;
}

static bool load(Reader *reader, const char *path, const Element *from, const char *root,
                 Bytes *file)
{
    const TiledOptions *options = &reader->options;
    if (options->open)
        return options->open(reader->task, path, file, options->context);
    if (from && !file_find(&reader->task->arena, path))
        return element_refuse(reader->task, from,
                              "names the %s %s, which is not there; open this file in Tiled, "
                              "which asks where it went, and save it",
                              root, path);
    return file_read(reader->task, path, TILED_LARGEST_FILE, file);
}

bool reader_open(Reader *reader, const char *path, const Element *from, const char *root,
                 Element **document)
{
    static const uint8_t BYTE_ORDER_MARK[] = {0xEF, 0xBB, 0xBF};
    Task *task = reader->task;
    Bytes file;
    if (!load(reader, path, from, root, &file))
        return false;
    size_t at = 0;
    if (file.size >= sizeof BYTE_ORDER_MARK &&
        memcmp(file.data, BYTE_ORDER_MARK, sizeof BYTE_ORDER_MARK) == 0)
        file = (Bytes){file.data + sizeof BYTE_ORDER_MARK, file.size - sizeof BYTE_ORDER_MARK};
    while (at < file.size && file.data[at] <= ' ')
        at++;
    bool outline = reader->options.outline;
    if (!(at < file.size && file.data[at] == '{'
              ? document_from_json(task, path, file, outline, root, document)
              : document_from_xml(task, path, file, outline, document)))
        return false;
    return text_equal((*document)->name, root) ||
           task_refuse(task, path,
                       "holds a \"%.40s\" where a Tiled %s is expected; name the %s's "
                       "own file",
                       (*document)->name, root, root);
}

bool reader_image(Reader *reader, const Element *element, TiledImage *image)
{
    const Element *own = element_child(element, "image");
    if (element_child(own, "data"))
        return element_refuse(reader->task, own,
                              "this picture is stored inside the file; save it as a PNG, and "
                              "choose that in Tiled");
    image->path = reader_name_file(reader, own, "source", &reader->map->pictures);
    image->has_key = *element_text(own, "trans", "");
    return element_color(reader->task, own, "trans", &image->key);
}
