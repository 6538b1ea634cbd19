/* Any map is read and flattened, or refused. The sanitizers judge the rest. */
#include "formats/tiled/flatten.h"

#include <stdlib.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

/* The input is the map and, after a zero byte, the one file that any other name leads to. */
static bool open_part(Task *task, const char *path, Bytes *content, void *context)
{
    (void)task;
    const Bytes *all = context;
    size_t first = strnlen((const char *)all->data, all->size), rest = MIN(first + 1, all->size);
    *content = text_equal(path, "map") ? (Bytes){all->data, first}
                                       : (Bytes){all->data + rest, all->size - rest};
    return true;
}

static bool flatten(Task *task, const TiledMap *map)
{
    enum { SIDE = 40, CELLS = 6 };
    Picture picture = {"picture", SIDE, SIDE,
                       .pixels = ARENA_RAW(&task->arena, Rgba, (size_t)SIDE * SIDE)};
    for (unsigned i = 0; i < SIDE * SIDE; i++)
        picture.pixels[i] = (Rgba){(uint8_t)i, 0, 0, (uint8_t)(i * 5)};
    TiledPictures pictures = {0};
    for (size_t i = 0; i < map->pictures.count; i++)
        *table_slot(&task->arena, &pictures, map->pictures.items[i]) = &picture;
    Flat flat;
    return (size_t)map->columns * map->rows > UINT16_MAX ||
           tiled_flatten(task, &pictures, map, (const TiledLayer *const *)map->layers.items,
                         map->layers.count, (FlatArea){-3, 0, CELLS, CELLS}, &flat);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    Task task = {0};
    TiledMap map;
    TiledOptions options = {.open = open_part, .context = &(Bytes){data, size}};
    if (!(tiled_read(&task, "map", options, &map) && flatten(&task, &map)) &&
        task.status != STATUS_REFUSED)
        abort();
    task_free(&task);
    return 0;
}
