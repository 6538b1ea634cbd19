/* A map while it is read. Private to this folder. */
#ifndef FORMATS_TILED_READER_H
#define FORMATS_TILED_READER_H

#include "base/table.h"
#include "formats/tiled/document.h"

/* A rectangle of a tile layer's cells, placed as in the editor. */
typedef struct {
    TiledLayer *layer;
    int32_t x, y;
    uint32_t columns, rows;
    const uint32_t *cells;
} Chunk;

typedef struct {
    Task *task;
    TiledOptions options;
    TiledMap *map;
    Table documents, pictures, tilesets, templates; /* by path */
    ARRAY(Chunk) chunks;
    size_t cell_count, object_count;
} Reader;

/* files.c */

/* The path of the file that an attribute names, or NULL. Adds it to `list`. */
const char *reader_name_file(Reader *reader, const Element *element, const char *attribute,
                             Texts *list);

/* Refuses a file whose top element is not `root`. `from` is what names the file, or NULL. */
bool reader_open(Reader *reader, const char *path, const Element *from, const char *root,
                 Element **document);

/* Of the element's `image`, if it has one. */
bool reader_image(Reader *reader, const Element *element, TiledImage *image);

/* properties.c */

/* Of the element's `properties`, if it has any. */
bool properties_read(Task *task, const Element *element, TiledProperties *properties);

/* All of `own`, after those of `inherited` that it does not replace. */
TiledProperties properties_merge(Arena *arena, TiledProperties inherited, TiledProperties own);

/* An object's or a tile's, or "". */
const char *properties_class(const Element *element);

/* tileset.c */

/* Takes the `tileset` element of a map or a template. */
bool tileset_read(Reader *reader, const Element *element, TiledTilesetUse *use);

/* objects.c */

bool objects_read(Reader *reader, const Element *element, TiledObject **objects, size_t *count);

/* cells.c */

/* Adds the layer's chunks to the reader's. */
bool cells_read(Reader *reader, const Element *element, TiledLayer *layer);

/* Gives an infinite map its place and size, and every tile layer its `cells`. */
bool cells_assemble(Reader *reader);

#endif
