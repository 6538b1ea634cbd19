/* Any map is read and flattened, or refused. The sanitizers judge the rest. */
#include "formats/tiled/flatten.h"

#include <stdlib.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

#define SHEET "<tileset firstgid='1' tilewidth='8' tileheight='8'><image source='p'/>"
#define JSON_MAP "{\"width\":2,\"height\":2,\"tilewidth\":8,\"tileheight\":8,"

/* The input's first byte picks what lies around it, so that most inputs get past the parser. */
static const char *const FRAMES[][2] = {
    {"", ""},
    {"<map width='2' height='2' tilewidth='8' tileheight='8'>" SHEET "</tileset>", "</map>"},
    {"<map infinite='1' tilewidth='8' tileheight='8'>" SHEET
     "</tileset><layer><data encoding='csv'>",
     "</data></layer></map>"},
    {"<map width='2' height='2' tilewidth='8' tileheight='8'>" SHEET,
     "</tileset><layer><data encoding='csv'>1,2,3,3758096385</data></layer></map>"},
    {JSON_MAP "\"tilesets\":[{\"tiles\":[{\"image\":\"p\"}]}],\"layers\":[{", "}]}"},
};

/* After a zero byte in the map comes the one file that any other name leads to. */
static bool open_part(Task *task, const char *path, Bytes *content, void *context)
{
    const Bytes *input = context;
    const char *const *frame = FRAMES[input->data[0] % COUNT_OF(FRAMES)];
    size_t end = 1 + strnlen((const char *)input->data + 1, input->size - 1);
    size_t rest = MIN(end + 1, input->size);
    Buffer map = {.arena = &task->arena};
    buffer_printf(&map, "%s%.*s%s", frame[0], (int)end - 1, (const char *)input->data + 1,
                  frame[1]);
    *content = text_equal(path, "map") ? buffer_bytes(&map)
                                       : (Bytes){input->data + rest, input->size - rest};
    return true;
}

static bool flatten(Task *task, const TiledMap *map)
{
    enum { SIDE = 40, CELLS = 2 };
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
    if (size && !(tiled_read(&task, "map", options, &map) && flatten(&task, &map)) &&
        task.status != STATUS_REFUSED)
        abort();
    task_free(&task);
    return 0;
}
