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

static MapLayout choose_layout(const MapRules *rules, const Grid *grid)
{
    if (rules->mode == MODE7)
        return MAP_BYTES;
    bool whole_layer = map_is_whole_layer(grid->columns, grid->rows);
    return rules->pages || (whole_layer && rules->mode == 1) ? MAP_SCREENS : MAP_ROWS;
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
    /* The SDK does not fill the last screen of a single column of them. */
    if (map.layout == MAP_SCREENS && map.width != SCREEN_SIDE)
        return map_screens(map.width) * map_screens(map.height) * SCREEN_CELLS;
    return map.layout == MAP_ROWS || map.layout == MAP_SCREENS ? MAX(cells, SCREEN_CELLS) : cells;
}

static Bytes lay_out(Arena *arena, const uint16_t *words, MapGeometry map)
{
    size_t entry_size = map.layout == MAP_BYTES ? 1 : 2, size = entry_count(map) * entry_size;
    uint8_t *bytes = ARENA_NEW(arena, uint8_t, size);
    for (size_t y = 0; y < map.height; y++)
        for (size_t x = 0; x < map.width; x++, words++) {
            uint8_t *entry =
                bytes + map_position(map.layout, map.width, map.height, x, y) * entry_size;
            entry[entry_size - 1] = (uint8_t)(*words >> 8);
            entry[0] = (uint8_t)*words;
        }
    return (Bytes){bytes, size};
}

static void add_map(Product *product, Blob blob, MapGeometry map, const uint16_t *words)
{
    static const char *const ORDERS[] = {
        [MAP_ROWS] = "words, row by row",
        [MAP_SCREENS] = "words, in screens of 32x32",
        [MAP_COLUMNS] = "words, column by column",
        [MAP_BYTES] = "bytes, row by row; Mode 7 has them in VRAM's low bytes, 128 to a row",
        [MAP_METATILES] = "words: top left, top right, bottom left and bottom right of each",
        [MAP_METAMAP] = "metatile numbers, row by row"};
    blob.map = map;
    blob.bytes = lay_out(product->arena, words, blob.map);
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
    add_map(product, METATILES, table, (const uint16_t *)metatiles.items);
    add_map(product, METAMAP, map, numbers);
    product_add_constant(product, "METATILES", (int32_t)metatiles.count, NULL);
    product_add_constant(product, "METAMAP_W", (int32_t)map.width, NULL);
    product_add_constant(product, "METAMAP_H", (int32_t)map.height, NULL);
    return true;
}

bool background_finish(Task *task, const Background *background, const Blob *tiles)
{
    Product *product = background->product;
    const Gfx *gfx = background->gfx;
    const MapRules *rules = &background->rules;
    MapGeometry map = geometry(background, choose_layout(rules, &gfx->indices));
    product_add_blob(product, *tiles);
    if (!rules->metatiles)
        add_map(product, rules->mode == MODE7 ? PLANE : BLOB_MAP, map, background->words);
    else if (!add_metatiles(task, background))
        return false;
    gfx_add_palette(product, gfx, background->palette);
    if (rules->column_major)
        add_map(product, COLUMNS, geometry(background, MAP_COLUMNS), background->words);

    uint32_t count = tiles->tiles.count;
    gfx_describe(product, gfx, background->palette, "picture",
                 text_printf(&task->arena, "%u tile%s", count, count == 1 ? "" : "s"));
    /* bgLoad would take such a map of Mode 5 or 6 for two screens side by side. */
    if (map.layout == MAP_ROWS && map.width > SCREEN_SIDE &&
        map_is_whole_layer(map.width, map.height))
        product->sdk_loadable = false;
    product->solid = !memchr(gfx->indices.cells, 0, gfx->indices.count * gfx->indices.cell_size);
    product->hollowed = gfx->clear_by_convention && !product->solid;
    Stats *stats = &product->stats;
    stats_int(stats, "mode", rules->mode);
    stats_int(stats, "tiles", count);
    stats_int(stats, "unique_of", (int64_t)gfx->width * gfx->height / TILE_PIXELS);
    stats_int(stats, "vram_tiles_bytes", (int64_t)(count * gfx_tile_size(&gfx->rules)));
    stats_int(stats, "vram_map_bytes", (int64_t)entry_count(map) * (rules->mode == MODE7 ? 1 : 2));
    return true;
}
