/* Tile layers' cells: each encoding of them, and the chunks of an infinite map. */
#include "formats/tiled/reader.h"

#include <nettle/base64.h>
#include <stdlib.h>
#include <string.h>
#define ZLIB_CONST
#include <zlib.h>
#include <zstd.h>

/* Each decoder says whether there were exactly as many cells as expected. */

static bool from_csv(const char *at, uint32_t *cells, size_t count)
{
    for (size_t i = 0;; i++) {
        while (*at == ',' || (*at && (unsigned char)*at <= ' '))
            at++;
        if (i == count || *at < '0' || *at > '9')
            return i == count && !*at;
        uint64_t cell = 0;
        for (; *at >= '0' && *at <= '9' && cell <= UINT32_MAX; at++)
            cell = cell * 10 + (uint64_t)(*at - '0');
        if (cell > UINT32_MAX)
            return false;
        cells[i] = (uint32_t)cell;
    }
}

static bool inflate_exactly(Bytes packed, uint8_t *bytes, size_t size)
{
    enum { ZLIB_OR_GZIP = MAX_WBITS + 32 };
    z_stream stream = {.next_in = packed.data,
                       .avail_in = (uInt)packed.size,
                       .next_out = bytes,
                       .avail_out = (uInt)size};
    if (inflateInit2(&stream, ZLIB_OR_GZIP) != Z_OK)
        abort();
    bool exact = inflate(&stream, Z_FINISH) == Z_STREAM_END && stream.avail_out == 0;
    inflateEnd(&stream);
    return exact;
}

static bool from_base64(Arena *arena, Bytes text, const char *compression, uint32_t *cells,
                        size_t count)
{
    uint8_t *packed = ARENA_RAW(arena, uint8_t, BASE64_DECODE_LENGTH(text.size) + 1);
    uint8_t *bytes = (uint8_t *)cells;
    size_t packed_size = 0, size = count * sizeof *cells;
    struct base64_decode_ctx decoder;
    base64_decode_init(&decoder);
    if (!base64_decode_update(&decoder, &packed_size, packed, text.size, (const char *)text.data))
        return false;
    if (text_equal(compression, "zstd")) {
        if (ZSTD_decompress(bytes, size, packed, packed_size) != size)
            return false;
    } else if (*compression) {
        if (!inflate_exactly((Bytes){packed, packed_size}, bytes, size))
            return false;
    } else if (packed_size == size) {
        memcpy(bytes, packed, size);
    } else {
        return false;
    }
    for (size_t i = 0; __BYTE_ORDER__ == __ORDER_BIG_ENDIAN__ && i < count; i++)
        cells[i] = __builtin_bswap32(cells[i]);
    return true;
}

static bool count_cells(Reader *reader, uint64_t columns, uint64_t rows)
{
    if (columns * rows > TILED_MOST_CELLS - reader->cell_count)
        return task_refuse(reader->task, reader->map->path,
                           "its layers have more than %d cells in all; merge some, or split the "
                           "map",
                           TILED_MOST_CELLS);
    reader->cell_count += columns * rows;
    return true;
}

/* `holder` is `data` itself, or one of its chunks. */
static bool read_chunk(Reader *reader, const Element *data, const Element *holder, Chunk chunk)
{
    Task *task = reader->task;
    const char *encoding = element_text(data, "encoding", "");
    const char *compression = element_text(data, "compression", "");
    if (!count_cells(reader, chunk.columns, chunk.rows))
        return false;
    size_t count = (size_t)chunk.columns * chunk.rows;
    bool exact = holder->cells.count == count;
    chunk.cells = holder->cells.items;
    if (!holder->cells.count && count) {
        uint32_t *cells = ARENA_RAW(&task->arena, uint32_t, count);
        Buffer text = holder->text;
        chunk.cells = cells;
        if (text_equal(encoding, "csv"))
            exact = from_csv(buffer_text(&text), cells, count);
        else if (text_equal(encoding, "base64"))
            exact = from_base64(&task->arena, buffer_bytes(&text), compression, cells, count);
    }
    if (!exact)
        return element_refuse(task, holder,
                              "the data of layer \"%.60s\" is damaged, or is not the %ux%u cells "
                              "that it claims; save the map again from Tiled",
                              chunk.layer->name, chunk.columns, chunk.rows);
    if (count)
        ARRAY_PUSH(&task->arena, &reader->chunks, chunk);
    return true;
}

static bool read_size(Task *task, const Element *element, Chunk *chunk)
{
    return element_unsigned(task, element, "width", &chunk->columns) &&
           element_unsigned(task, element, "height", &chunk->rows);
}

bool cells_read(Reader *reader, const Element *element, TiledLayer *layer)
{
    Task *task = reader->task;
    const TiledMap *map = reader->map;
    const Element *data = element_child(element, "data");
    Chunk chunk = {layer, .columns = map->columns, .rows = map->rows};
    if (!data)
        return true;
    if (!map->infinite)
        return read_size(task, element, &chunk) && read_chunk(reader, data, data, chunk);
    for (const Element *each = element_child(data, "chunk"); each; each = element_next(each))
        if (!element_signed(task, each, "x", &chunk.x) ||
            !element_signed(task, each, "y", &chunk.y) || !read_size(task, each, &chunk) ||
            !read_chunk(reader, data, each, chunk))
            return false;
    return true;
}

/* In cells; the right and the bottom are outside it. */
typedef struct {
    int64_t left, top, right, bottom;
} Box;

static Box used_box(const Reader *reader)
{
    Box box = {INT64_MAX, INT64_MAX, INT64_MIN, INT64_MIN};
    for (size_t i = 0; i < reader->chunks.count; i++) {
        const Chunk *chunk = &reader->chunks.items[i];
        const uint32_t *cell = chunk->cells;
        for (int64_t y = chunk->y; y < (int64_t)chunk->y + chunk->rows; y++)
            for (int64_t x = chunk->x; x < (int64_t)chunk->x + chunk->columns; x++)
                if (*cell++ & TILED_NUMBER)
                    box = (Box){MIN(box.left, x), MIN(box.top, y), MAX(box.right, x + 1),
                                MAX(box.bottom, y + 1)};
    }
    return box.left < box.right ? box : (Box){0, 0, 1, 1};
}

static void paste(const Chunk *chunk, Box box, uint32_t *cells)
{
    int64_t left = MAX(box.left, chunk->x), top = MAX(box.top, chunk->y);
    int64_t right = MIN(box.right, (int64_t)chunk->x + chunk->columns);
    int64_t bottom = MIN(box.bottom, (int64_t)chunk->y + chunk->rows);
    for (int64_t y = top; y < bottom && left < right; y++)
        memcpy(cells + (y - box.top) * (box.right - box.left) + (left - box.left),
               chunk->cells + (y - chunk->y) * chunk->columns + (left - chunk->x),
               (size_t)(right - left) * sizeof *cells);
}

static bool fit_infinite(Reader *reader, Box box)
{
    TiledMap *map = reader->map;
    int64_t width = (box.right - box.left) * map->tile_width;
    int64_t height = (box.bottom - box.top) * map->tile_height;
    int64_t left = box.left * map->tile_width, top = box.top * map->tile_height;
    if (MAX(width, height) > TILED_LONGEST_SIDE ||
        MAX(llabs(left), llabs(top)) > (int64_t)TILED_FARTHEST)
        return task_refuse(reader->task, map->path,
                           "its tiles spread from cell %d,%d to %d,%d, and a level is at most %d "
                           "pixels a side, near 0,0; erase any stray ones, or split the map",
                           (int)box.left, (int)box.top, (int)box.right - 1, (int)box.bottom - 1,
                           TILED_LONGEST_SIDE);
    map->columns = (uint32_t)(box.right - box.left);
    map->rows = (uint32_t)(box.bottom - box.top);
    map->left = (int32_t)left;
    map->top = (int32_t)top;
    return true;
}

bool cells_assemble(Reader *reader)
{
    TiledMap *map = reader->map;
    Box box = map->infinite ? used_box(reader) : (Box){0, 0, map->columns, map->rows};
    if (map->infinite && !fit_infinite(reader, box))
        return false;
    reader->cell_count = 0;
    const Chunk *chunks = reader->chunks.items;
    size_t next = 0;
    for (size_t i = 0; i < map->layers.count; i++) {
        TiledLayer *layer = map->layers.items[i];
        if (layer->kind != TILED_TILE_LAYER)
            continue;
        if (!count_cells(reader, map->columns, map->rows))
            return false;
        size_t first = next;
        while (next < reader->chunks.count && chunks[next].layer == layer)
            next++;
        if (!map->infinite && first < next && chunks[first].columns == map->columns &&
            chunks[first].rows == map->rows) {
            layer->cells = chunks[first].cells;
            continue;
        }
        uint32_t *cells =
            ARENA_NEW(&reader->task->arena, uint32_t, (size_t)map->columns * map->rows);
        for (; first < next; first++)
            paste(&chunks[first], box, cells);
        layer->cells = cells;
    }
    return true;
}
