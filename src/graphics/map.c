/* Laying a background's map words out in files, and completing its product. */
#include "graphics/background.h"

enum { METATILE_CELLS = 4, MOST_METATILES = 65536 };

static const Blob PLANE = {"map", ".mp7", "map", .role = ROLE_MAP};
static const Blob COLUMNS = {"cols", ".cmap", "map_by_columns", .role = ROLE_MAP};
static const Blob METATILES = {"metatiles", ".mtl", "metatiles", .role = ROLE_MAP};
static const Blob METAMAP = {"metamap", ".mtm", "metamap", .role = ROLE_MAP};

void background_plan(Task *task, const MapRules *rules, Plan *plan)
{
    plan_add(task, plan, rules->metatiles ? &METATILES : rules->mode == MODE7 ? &PLANE : &BLOB_MAP);
    if (rules->metatiles)
        plan_add(task, plan, &METAMAP);
    if (rules->column_major)
        plan_add(task, plan, &COLUMNS);
    if (rules->metatiles || rules->column_major)
        plan->obstacle = rules->metatiles ? "metatiles" : "column-major";
}

static bool fills_layer(const Background *background)
{
    const Grid *grid = &background->gfx->indices;
    return background->rules.unpacked_to_vram && map_fits_a_layer(grid->columns, grid->rows);
}

static MapLayout choose_layout(const Background *background)
{
    const MapRules *rules = &background->rules;
    const Grid *grid = &background->gfx->indices;
    if (rules->mode == MODE7)
        return MAP_BYTES;
    bool whole_layer = map_is_whole_layer(grid->columns, grid->rows);
    return rules->pages || fills_layer(background) || (whole_layer && rules->mode == 1)
               ? MAP_SCREENS
               : MAP_ROWS;
}

/* How much a cell's colours vary: 0 if it has only one. */
static uint64_t spread_of(const Background *background, const uint8_t *cell, size_t size)
{
    uint64_t spread = 0;
    for (unsigned shift = 0; shift < 15; shift += 5) {
        uint64_t sum = 0, squares = 0;
        for (size_t i = 0; i < size; i++) {
            uint64_t channel = background->palette->entries[cell[i]] >> shift & 31U;
            sum += channel;
            squares += channel * channel;
        }
        spread += size * squares - sum * sum;
    }
    return spread;
}

/* The word for the layer's cells round the picture: a transparent one if it has any, and else the
 * first of its plainest. The tiles are the SDK's, so none is added. */
static uint16_t find_filler(const Background *background)
{
    const Grid *grid = &background->gfx->indices;
    for (size_t place = 0; place < grid_places(grid); place++) {
        const uint8_t *cell = grid_cell(grid, grid->numbers[place]);
        if (!cell[0] && !memcmp(cell, cell + 1, grid->cell_size - 1))
            return background->words[place];
    }
    if (background->rules.blank)
        return (uint16_t)background->rules.offset;
    uint64_t least = UINT64_MAX;
    uint16_t filler = 0;
    for (size_t place = 0; least && place < grid_places(grid); place++) {
        uint64_t spread =
            spread_of(background, grid_cell(grid, grid->numbers[place]), grid->cell_size);
        if (spread < least) {
            least = spread;
            filler = background->words[place];
        }
    }
    return filler;
}

static MapGeometry geometry(const Background *background, MapLayout layout)
{
    const Grid *grid = &background->gfx->indices;
    return (MapGeometry){layout,
                         grid->columns,
                         grid->rows,
                         (uint8_t)grid->shape.width,
                         (uint8_t)grid->shape.height,
                         (uint16_t)background->rules.offset,
                         (uint8_t)background->gfx->rules.palette_entry};
}

static size_t entry_count(MapGeometry map)
{
    size_t cells = (size_t)map.width * map.height;
    if (map.layout == MAP_BYTES)
        return (size_t)MAX(map.width, MODE7_SIDE) * MAX(map.height, MODE7_SIDE);
    /* The SDK does not fill the last screen of a single column of them. */
    if (map.layout == MAP_SCREENS && map.width != SCREEN_SIDE)
        return map_screens(map.width) * map_screens(map.height) * SCREEN_CELLS;
    return map.layout == MAP_ROWS || map.layout == MAP_SCREENS ? MAX(cells, SCREEN_CELLS) : cells;
}

/* A Mode 7 picture is repeated over the plane. */
static Bytes lay_out_plane(Arena *arena, const uint16_t *words, MapGeometry map)
{
    size_t width = MAX(map.width, MODE7_SIDE), size = entry_count(map);
    uint8_t *bytes = ARENA_RAW(arena, uint8_t, size);
    for (size_t y = 0; y < size / width; y++) {
        uint8_t *row = bytes + y * width;
        for (size_t x = 0; x < width; x++)
            row[x] =
                x < map.width ? (uint8_t)words[y % map.height * map.width + x] : row[x - map.width];
    }
    return (Bytes){bytes, size};
}

static void put_word(uint8_t *bytes, size_t position, uint16_t word)
{
    bytes[2 * position] = (uint8_t)word;
    bytes[2 * position + 1] = (uint8_t)(word >> 8);
}

static Bytes lay_out(const Background *background, const uint16_t *words, MapGeometry map)
{
    Arena *arena = background->product->arena;
    if (map.layout == MAP_BYTES)
        return lay_out_plane(arena, words, map);
    bool filled = map.layout == MAP_SCREENS && fills_layer(background);
    size_t count =
        filled ? map_screens(map.width) * map_screens(map.height) * SCREEN_CELLS : entry_count(map);
    uint8_t *bytes = ARENA_NEW(arena, uint8_t, 2 * count);
    uint16_t filler = filled ? find_filler(background) : 0;
    for (size_t position = 0; filler && position < count; position++)
        put_word(bytes, position, filler);
    for (size_t y = 0; y < map.height; y++)
        for (size_t x = 0; x < map.width; x++)
            put_word(bytes, map_position(map.layout, map.width, map.height, x, y), *words++);
    return (Bytes){bytes, 2 * count};
}

static void add_map(const Background *background, Blob blob, MapGeometry map, const uint16_t *words)
{
    static const char *const ORDERS[] = {
        [MAP_ROWS] = "words, row by row",
        [MAP_SCREENS] = "words, in screens of 32x32",
        [MAP_COLUMNS] = "words, column by column",
        [MAP_BYTES] = "bytes, repeated to at least 128x128, for the low bytes of VRAM",
        [MAP_METATILES] = "words: top left, top right, bottom left and bottom right of each",
        [MAP_METAMAP] = "metatile numbers, row by row"};
    Product *product = background->product;
    blob.map = map;
    blob.bytes = lay_out(background, words, blob.map);
    blob.note = text_printf(product->arena, "%ux%u %s", blob.map.width, blob.map.height,
                            ORDERS[blob.map.layout]);
    product_add_blob(product, blob);
}

static bool add_metatiles(Task *task, const Background *background)
{
    MapGeometry map = geometry(background, MAP_METAMAP), table = map;
    size_t columns = map.width;
    map.width /= 2;
    map.height /= 2;
    size_t places = (size_t)map.width * map.height;
    Catalog metatiles = catalog_new(&task->arena, METATILE_CELLS * sizeof(uint16_t), places);
    uint16_t *numbers = ARENA_RAW(&task->arena, uint16_t, places);
    for (size_t place = 0; place < places; place++) {
        const uint16_t *top =
            background->words + 2 * (place / map.width * columns + place % map.width);
        numbers[place] = (uint16_t)catalog_add(
            &metatiles, (uint16_t[]){top[0], top[1], top[columns], top[columns + 1]});
    }
    if (metatiles.count > MOST_METATILES)
        return task_refuse(task, background->gfx->path,
                           "has %u different metatiles, and a word can name %d; repeat more of "
                           "them, or split the picture",
                           metatiles.count, MOST_METATILES);
    table.layout = MAP_METATILES;
    table.width = METATILE_CELLS;
    table.height = metatiles.count;
    Product *product = background->product;
    add_map(background, METATILES, table, (const uint16_t *)metatiles.items);
    add_map(background, METAMAP, map, numbers);
    product_add_constant(product, "METATILES", (int32_t)metatiles.count, NULL);
    product_add_constant(product, "METAMAP_W", (int32_t)map.width, NULL);
    product_add_constant(product, "METAMAP_H", (int32_t)map.height, NULL);
    return true;
}

/* The file keeps the SDK's layout, which level tools and games read. Where that is not a layer's,
 * runtime/map.s puts each row in its place. A map as wide and as high as the screen needs none. */
static void add_layer(const Background *background, MapGeometry *layer)
{
    Product *product = background->product;
    MapGeometry map = *layer;
    product_add_constant(product, "MAP_W", (int32_t)map.width, "cells");
    product_add_constant(product, "MAP_H", (int32_t)map.height, NULL);
    if (map.layout == MAP_BYTES || !map_fits_a_layer(map.width, map.height))
        return;
    product_add_constant(product, "SC_SIZE", (int32_t)map_size_bits(map.width, map.height),
                         "its layer's size, for the low bits of BGnSC");
    if (map.layout == MAP_SCREENS || (map.width == SCREEN_SIDE && map.height <= SCREEN_SIDE &&
                                      map.height * map.cell_height >= SCREEN_HEIGHT))
        return;
    layer->by_rows = true;
    DataTable *shape = product_add_table(product, "map_shape", NULL);
    table_add(shape, FIELD_U16, find_filler(background));
    table_add(shape, FIELD_U16, (int32_t)map.height);
    table_add(shape, FIELD_U16, (int32_t)map.width);
    table_add_address(shape, FIELD_POINTER, (Address){.label = BLOB_MAP.label});
    product_add_routine(product, "map");
    product_add_call(product,
                     (Call){"map" CALL_COPY_ROWS, "void", "u16 vram", "Serves the map's _load."},
                     "osa_map_load", (Address){.label = shape->label});
}

bool background_finish(Task *task, const Background *background, const Blob *tiles)
{
    Product *product = background->product;
    const Gfx *gfx = background->gfx;
    const MapRules *rules = &background->rules;
    MapGeometry map = geometry(background, choose_layout(background));
    product_add_blob(product, *tiles);
    size_t map_blob = product->blobs.count;
    if (!rules->metatiles)
        add_map(background, rules->mode == MODE7 ? PLANE : BLOB_MAP, map, background->words);
    else if (!add_metatiles(task, background))
        return false;
    gfx_add_palette(product, gfx, background->palette);
    if (rules->column_major)
        add_map(background, COLUMNS, geometry(background, MAP_COLUMNS), background->words);

    if (!rules->metatiles && !rules->in_scene)
        add_layer(background, &product->blobs.items[map_blob].map);

    uint32_t count = tiles->tiles.count;
    gfx_describe(product, gfx, background->palette, "picture",
                 text_printf(&task->arena, "%u tile%s", count, count == 1 ? "" : "s"));
    /* bgLoad would take such a map of Mode 5 or 6 for two screens side by side. */
    if (map.layout == MAP_ROWS && map.width > SCREEN_SIDE &&
        map_is_whole_layer(map.width, map.height))
        product->sdk_loadable = false;
    product->solid = !memchr(gfx->indices.cells, 0, gfx->indices.count * gfx->indices.cell_size);
    product->hollowed = gfx->clear_by_convention && !product->solid && !gfx->rules.opaque_given;
    Stats *stats = &product->stats;
    stats_int(stats, "mode", rules->mode);
    stats_int(stats, "tiles", count);
    stats_int(stats, "unique_of", (int64_t)gfx->width * gfx->height / TILE_PIXELS);
    stats_int(stats, "vram_tiles_bytes", (int64_t)(count * gfx_tile_size(&gfx->rules)));
    stats_int(stats, "vram_map_bytes", (int64_t)entry_count(map) * (rules->mode == MODE7 ? 1 : 2));
    return true;
}
