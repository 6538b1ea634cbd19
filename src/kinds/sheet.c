/* [sheet]: sprites, laid out as VRAM holds them, with their metasprite and block tables. */
#include "graphics/product.h"
#include "graphics/remedies.h"
#include "product/sprite_tables.h"
#include "snes/video.h"

enum { SIZE = GFX_KEY_COUNT, METASPRITE, PRIORITY, FLIP, COMPACT, BLANK };

enum { FRONT = 3 };
enum { LONGEST_FRAME = 128, MOST_STORED_BLOCKS = MAP_FLIP_X, MOST_NAMED_TILES = 65536 };

static const Key KEYS[] = {
    GFX_KEYS,
    [SIZE] = {"size", KEY_INT, "Pixels on a side of one sprite", 16, TILE_SIDE, CELL_LONGEST_SIDE,
              .allowed = (const int32_t[]){8, 16, 32, 64, -1}},
    [METASPRITE] = {"metasprite", KEY_INTS, "Width and height of a frame made of several sprites",
                    .min = 1, .max = LONGEST_FRAME, .length = 2, .optional = true},
    [PRIORITY] = {"priority", KEY_INT, "Of each sprite in a metasprite; in a scene, 3 if not given",
                  .max = FRONT},
    [FLIP] = {"flip", KEY_FLAG, "Let the tables use one block for its mirror images"},
    [COMPACT] = {"compact", KEY_FLAG, "Store each distinct block once, with a table of them"},
    [BLANK] = {"blank", KEY_FLAG, "Put one transparent 8x8 tile first"},
};

static const Blob FRAMES = {"", "_meta.inc", "metasprites", .role = ROLE_METASPRITES};
static const Blob BLOCKS = {"", "_blocks.inc", "blocks", .role = ROLE_BLOCKS};

static GfxRules sheet_gfx_rules(const Asset *asset)
{
    const Value *values = asset->settings.values;
    GfxRules rules = gfx_rules(asset);
    rules.shape = (CellShape){(uint32_t)values[SIZE].number, (uint32_t)values[SIZE].number};
    rules.grid = TILE_SIDE;
    rules.sprites = rules.no_backdrop = true;
    rules.banks_unused = !values[METASPRITE].given;
    return rules;
}

static bool plan_sheet(Task *task, const Asset *asset, Plan *plan)
{
    const Value *values = asset->settings.values, *frame = &values[METASPRITE];
    int32_t size = values[SIZE].number;
    if (frame->given && (frame->numbers[0] % size || frame->numbers[1] % size))
        return gfx_refuse_key(task, asset, METASPRITE,
                              "a %dx%d metasprite cannot be made of %dx%d sprites; make both sides "
                              "multiples of `size`, or lower that",
                              frame->numbers[0], frame->numbers[1], size, size);
    int32_t sprites = frame->given ? frame->numbers[0] / size * (frame->numbers[1] / size) : 1;
    if (sprites > SPRITE_COUNT)
        return gfx_refuse_key(task, asset, METASPRITE,
                              "a frame needs %d sprites, and the console has %d; raise `size`, or "
                              "use [animation], which leaves out a frame's empty parts",
                              sprites, SPRITE_COUNT);
    GfxRules rules = sheet_gfx_rules(asset);
    if (!gfx_plan(task, asset, &rules, plan))
        return false;
    plan->reorders = true;
    if (frame->given)
        plan_add(task, plan, &FRAMES);
    if (values[COMPACT].number)
        plan_add(task, plan, &BLOCKS);
    return true;
}

/* Fills `stored` with the blocks of the .pic, and says for each place which of them shows it. */
static SpriteTables *store_blocks(Arena *arena, const Gfx *gfx, bool flip, bool compact,
                                  Catalog *stored)
{
    const Grid *grid = &gfx->indices;
    size_t places = grid_places(grid);
    Catalog distinct = catalog_new(arena, grid->cell_size, grid->count);
    *stored = catalog_new(arena, grid->cell_size, compact ? grid->count : places);
    uint32_t *homes = ARENA_RAW(arena, uint32_t, grid->count); /* of `distinct`, in `stored` */
    SpriteTables *tables = arena_alloc(arena, 1, sizeof *tables + places * sizeof(SpriteBlock));
    for (size_t place = 0; place < places; place++) {
        const uint8_t *cell = grid_cell(grid, grid->numbers[place]);
        uint32_t known = distinct.count;
        CellMatch match = {known, 0};
        if (flip || compact)
            match = cell_store(&distinct, cell, grid->shape, flip);
        if (match.number == known || !compact)
            catalog_append(stored, cell);
        if (match.number == known)
            homes[known] = stored->count - 1;
        unsigned bank = cell_bank(cell, grid->shape, gfx->rules.bpp) + gfx->rules.palette_entry;
        tables->blocks[place] = (SpriteBlock){
            homes[match.number], (uint32_t)cell_first_tile(grid->shape, homes[match.number]),
            match.flips, (uint8_t)(bank % PALETTE_BANKS)};
    }
    return tables;
}

/* The palette bank of each 8x8 tile, since no map says it. */
static const uint8_t *list_banks(Arena *arena, const Gfx *gfx, const Catalog *stored,
                                 size_t skipped, size_t count)
{
    CellShape shape = gfx->rules.shape;
    uint8_t *banks = ARENA_NEW(arena, uint8_t, count);
    for (size_t i = 0; gfx->rules.bpp < 8 && i < stored->count; i++) {
        unsigned bank = cell_bank(stored->items + i * stored->item_size, shape, gfx->rules.bpp);
        for (size_t y = 0; y < shape.height / TILE_SIDE; y++)
            memset(banks + skipped + cell_first_tile(shape, i) + y * TILE_ROW, (int)bank,
                   shape.width / TILE_SIDE);
    }
    return banks;
}

static bool check_tables(Task *task, const Gfx *gfx, const SpriteTables *tables, size_t tile_count)
{
    if (tables->compact && tables->stored_count > MOST_STORED_BLOCKS)
        return task_refuse(task, gfx->path,
                           "has %u different blocks, and the table of `compact` can name %d; split "
                           "the sheet",
                           tables->stored_count, MOST_STORED_BLOCKS);
    if (!tables->frame_columns)
        return true;
    uint32_t width = tables->frame_columns * tables->size,
             height = tables->frame_rows * tables->size;
    if (!sprite_tables_frame_count(tables))
        return task_refuse(task, gfx->path,
                           "is %ux%u pixels, less than one %ux%u metasprite; change `metasprite`",
                           gfx->width, gfx->height, width, height);
    if (tile_count > MOST_NAMED_TILES)
        return task_refuse(task, gfx->path,
                           "has %zu tiles, and a metasprite can name %d; split the sheet",
                           tile_count, MOST_NAMED_TILES);
    if (tile_count > SPRITE_TILES)
        task_warn(task, gfx->path,
                  "has %zu tiles, and sprites can name only 0 to %d, so its later frames cannot be "
                  "drawn from their tables; set `compact` and `flip`, or use [animation], which "
                  "sends each frame as it is needed",
                  tile_count, SPRITE_TILES - 1);
    if (tables->columns % tables->frame_columns || tables->rows % tables->frame_rows)
        task_warn(task, gfx->path,
                  "is %ux%u pixels, off the grid of %ux%u metasprites; the rest is in no frame",
                  gfx->width, gfx->height, width, height);
    return true;
}

static void warn_of_padding(Task *task, const Gfx *gfx)
{
    uint32_t size = gfx->rules.shape.width;
    if (gfx->width % size || gfx->height % size)
        task_warn(task, gfx->path,
                  "is %ux%u pixels, off the grid of %ux%u sprites; the last are padded", gfx->width,
                  gfx->height, size, size);
}

static bool sheet_finish(Task *task, const Asset *asset, Gfx *gfx, const GfxPalette *palette,
                         Product *product)
{
    Arena *arena = &task->arena;
    const Value *values = asset->settings.values;
    uint32_t size = gfx->rules.shape.width;
    Catalog stored;
    SpriteTables *tables =
        store_blocks(arena, gfx, values[FLIP].number, values[COMPACT].number, &stored);
    tables->compact = values[COMPACT].number;
    tables->columns = gfx->indices.columns;
    tables->rows = gfx->indices.rows;
    tables->size = size;
    tables->stored_count = stored.count;
    tables->priority = asset->membership.in_scene && !values[PRIORITY].given
                           ? FRONT
                           : (unsigned)values[PRIORITY].number;
    if (values[METASPRITE].given) {
        tables->frame_columns = (uint32_t)values[METASPRITE].numbers[0] / size;
        tables->frame_rows = (uint32_t)values[METASPRITE].numbers[1] / size;
    }

    size_t skipped = (size_t)values[BLANK].number;
    size_t rows = (cells_tile_count(gfx->rules.shape, stored.count) + TILE_ROW - 1) / TILE_ROW;
    size_t count = skipped + rows * TILE_ROW, frames = sprite_tables_frame_count(tables);
    Blob tiles;
    if (!check_tables(task, gfx, tables, count) ||
        !gfx_encode_tiles(task, gfx, &stored, skipped, count, &tiles))
        return false;
    tiles.tiles.banks = list_banks(arena, gfx, &stored, skipped, count);
    warn_of_padding(task, gfx);
    product_add_blob(product, tiles);
    gfx_add_palette(product, gfx, palette);
    Blob *all_frames = product_add(product, &FRAMES, sprite_tables_bytes(tables), NULL);
    all_frames->suffix = frames ? FRAMES.suffix : NULL;
    if (tables->compact)
        product_add(product, &BLOCKS, sprite_tables_bytes(tables), NULL);

    gfx_describe(product, gfx, palette, "sheet",
                 text_printf(arena, "%u sprite%s of %ux%u", stored.count,
                             stored.count == 1 ? "" : "s", size, size));
    if (!frames && gfx_bank_count(gfx, palette) > 1 && !asset->membership.in_scene) {
        sprite_tables_add_palettes(product, "", tables);
        product->summary = text_printf(arena, "%s; %s_block_palettes has each sprite's palette",
                                       product->summary, asset->name);
    }
    stats_int(&product->stats, "tiles", (int64_t)count);
    stats_int(&product->stats, "vram_bytes", (int64_t)(count * gfx_tile_size(&gfx->rules)));
    stats_int(&product->stats, "metasprites", (int64_t)frames);
    return true;
}

static bool convert(Task *task, const Asset *asset, Product *product)
{
    Gfx *gfx;
    GfxPalette palette;
    bool done = gfx_color_partners(task, asset, sheet_gfx_rules, &gfx, &palette);
    for (size_t i = 0; done && i <= asset->membership.partners; i++)
        done = sheet_finish(task, &asset[i], &gfx[i], &palette, &product[i]);
    return done;
}

static bool convert_sheet(Task *task, const Asset *asset, Product *product)
{
    static const char SMALLER[] = ", since each sprite has a palette of its own,";
    static const Remedy REMEDIES[] = {
        {"bpp", "4", ""}, {"size", "32", SMALLER}, {"size", "16", SMALLER}, {"size", "8", SMALLER}};
    if (convert(task, asset, product))
        return true;
    remedies_suggest(task, asset, convert, REMEDIES, COUNT_OF(REMEDIES));
    return false;
}

static bool inspect_sheet(Task *task, const Asset *asset, Stats *stats)
{
    GfxRules rules = sheet_gfx_rules(asset);
    return gfx_inspect(task, asset, &rules, sheet_finish, stats);
}

const Kind KIND_SHEET = {
    .tool = "sprite",
    .table = {.name = "sheet", .keys = KEYS, .key_count = COUNT_OF(KEYS)},
    .summary = "A sprite sheet: tiles, a palette and metasprite tables",
    .source = "PICTURE",
    .json_list = "sheets",
    .scene_list = "sprite",
    .plan = plan_sheet,
    .convert = convert_sheet,
    .inspect = inspect_sheet,
};
