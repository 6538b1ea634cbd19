/* From backgrounds' cells to one set of tiles, and the map word of each place. */
#include "graphics/background.h"

#include "quantize/merge/merge.h"

typedef struct {
    Background *all;
    size_t count;
    CellShape shape;
    bool blank;
    Catalog cells;
    CellMatch **matches; /* for each background: by distinct cell, or by place with `no-reduce` */
} Store;

/* How many cells have all their tiles among the first `tiles`. */
static uint32_t cells_within(CellShape shape, size_t tiles)
{
    uint32_t count = (uint32_t)(tiles * TILE_PIXELS / cell_pixels(shape));
    while (count && cells_tile_count(shape, count) > tiles)
        count--;
    return count;
}

static const uint8_t BLANK_CELL[4 * TILE_PIXELS];

static void store_every_place(Store *store, const Grid *grid, CellMatch *matches)
{
    for (size_t place = 0; place < grid_places(grid); place++) {
        const uint8_t *cell = grid_cell(grid, grid->numbers[place]);
        bool is_the_blank =
            place == 0 && store->blank && memcmp(cell, BLANK_CELL, grid->cell_size) == 0;
        matches[place] = (CellMatch){is_the_blank ? 0 : catalog_append(&store->cells, cell), 0};
    }
}

static void store_distinct(Store *store, const Background *background, bool across_banks,
                           CellMatch *matches)
{
    const Grid *grid = &background->gfx->indices;
    uint8_t mask = (uint8_t)(gfx_bank_size(&background->gfx->rules) - 1), shape[sizeof BLANK_CELL];
    for (size_t number = 0; number < grid->count; number++) {
        const uint8_t *cell = grid_cell(grid, number);
        for (size_t i = 0; across_banks && i < grid->cell_size; i += TILE_PIXELS)
            for (size_t j = 0; j < TILE_PIXELS; j++)
                shape[i + j] = cell[i + j] & mask;
        matches[number] = cell_store(&store->cells, across_banks ? shape : cell, grid->shape,
                                     background->rules.flip);
    }
}

static size_t match_count(const Background *background)
{
    const Grid *grid = &background->gfx->indices;
    return background->rules.no_reduce ? grid_places(grid) : grid->count;
}

/* The SDK stores one shape in two banks twice. `across_banks` stores it once. */
static void store_all(Arena *arena, Store *store, bool across_banks)
{
    size_t most = 1;
    for (size_t i = 0; i < store->count; i++)
        most += match_count(&store->all[i]);
    store->cells = catalog_new(arena, cell_pixels(store->shape), most);
    if (store->blank)
        catalog_add(&store->cells, BLANK_CELL);
    for (size_t i = 0; i < store->count; i++) {
        const Background *background = &store->all[i];
        store->matches[i] = ARENA_RAW(arena, CellMatch, match_count(background));
        if (background->rules.no_reduce)
            store_every_place(store, &background->gfx->indices, store->matches[i]);
        else
            store_distinct(store, background, across_banks, store->matches[i]);
    }
}

static CellMatch match_at(const Store *store, size_t which, size_t place)
{
    const Background *background = &store->all[which];
    return store
        ->matches[which]
                 [background->rules.no_reduce ? place : background->gfx->indices.numbers[place]];
}

static Grid as_strip(Grid grid)
{
    grid.rows = (uint32_t)grid_places(&grid);
    grid.columns = 1;
    return grid;
}

/* A Mode 7 ground from a file without transparency has only the backdrop behind it. */
static bool index_0_is_a_color(const Background *background)
{
    const Gfx *gfx = background->gfx;
    return background->palette->has_backdrop ||
           (background->rules.mode == MODE7 && gfx->clear_by_convention && !gfx->lossy &&
            !gfx->rules.no_backdrop && background->palette->entries[0] == gfx->entries[0]);
}

/* Merging knows one picture, so all places of all the pictures are stacked into one strip. */
static bool merge(Task *task, Store *store, uint32_t most_cells)
{
    Arena *arena = &task->arena;
    const Background *first = store->all;
    CellShape shape = store->shape;
    MergeInput input = {.width = shape.width,
                        .cell_width = shape.width,
                        .cell_height = shape.height,
                        .palette = first->palette->entries,
                        .bank_size = gfx_bank_size(&first->gfx->rules),
                        .has_backdrop = true,
                        .flips = true,
                        .most_cells = most_cells,
                        .reserve_blank = store->blank};
    bool lossy = false;
    for (const Background *each = first; each < first + store->count; each++) {
        if (each->rules.no_reduce)
            return task_refuse(
                task, each->gfx->path,
                "`max-tiles` can merge shared tiles only if no picture has `no-reduce`");
        input.height += (uint32_t)grid_places(&each->gfx->indices) * shape.height;
        input.has_backdrop &= index_0_is_a_color(each);
        input.flips &= each->rules.flip;
        lossy |= each->gfx->lossy;
    }
    size_t total = (size_t)input.width * input.height, at = 0;
    Rgba *source = lossy ? ARENA_RAW(arena, Rgba, total) : NULL;
    input.indices = ARENA_RAW(arena, uint8_t, total);
    input.source = source;
    for (const Background *each = first; each < first + store->count; each++) {
        Arena scratch = {0};
        Grid indices = as_strip(each->gfx->indices), pixels = as_strip(each->gfx->source);
        size_t size = indices.rows * indices.cell_size;
        memcpy(input.indices + at, grid_join(&scratch, &indices), size);
        if (source)
            memcpy(source + at, gfx_pixels(&scratch, each->gfx, &pixels), size * sizeof *source);
        arena_free(&scratch);
        at += size;
    }

    Merged merged = merge_cells(task, &input);
    const uint8_t *strip = input.indices;
    for (const Background *each = first; each < first + store->count; each++) {
        Gfx *gfx = each->gfx;
        uint32_t height = as_strip(gfx->source).rows * shape.height;
        gfx->indices = grid_cut(arena, strip, 1, shape.width, height, shape, 0);
        gfx->indices.columns = gfx->source.columns;
        gfx->indices.rows = gfx->source.rows;
        gfx->lossy = true;
        gfx->psnr = dither_psnr(merged.squared_error, merged.pixel_count);
        strip += (size_t)shape.width * height;
    }
    if (merged.shape_errors)
        task_warn(task, first->gfx->path,
                  "merging tiles changed the transparency of %zu pixels; raise `max-tiles` to keep "
                  "more of the outlines",
                  merged.shape_errors);
    return true;
}

/* Names the first picture that has cells past the limit. */
static bool refuse_too_many(Task *task, const Store *store, uint32_t most_cells)
{
    size_t which = 0;
    for (; which < store->count && !task->marks.count; which++) {
        const Grid *grid = &store->all[which].gfx->indices;
        for (size_t place = 0; place < grid_places(grid); place++)
            if (match_at(store, which, place).number >= most_cells)
                task_mark(task, grid_region(grid, place));
    }
    const Background *background = &store->all[which - 1];
    const MapRules *rules = &background->rules;
    unsigned limit = background_tile_limit(rules);
    Region place = task->marks.count ? task->marks.items[0] : (Region){0};
    Buffer text = {.arena = &task->arena};
    buffer_printf(&text, "needs %zu tiles%s, and %s can name %u",
                  cells_tile_count(store->shape, store->cells.count),
                  store->count > 1 ? " with those that it shares" : "",
                  rules->mode == MODE7 ? "a Mode 7 map" : "a map", limit);
    if (rules->offset)
        buffer_printf(&text, ", of which `offset` leaves %u", limit - rules->offset);
    buffer_printf(&text, "; the first too many is at %u,%u, so ", place.x, place.y);
    if (rules->no_reduce)
        buffer_add_text(&text, "make the picture smaller, or remove `no-reduce`");
    else
        buffer_printf(&text, "repeat more tiles, %sor set `max-tiles = %u` to merge the most alike",
                      rules->flip || rules->mode == MODE7 ? "" : "try `flip = true`, ",
                      limit - rules->offset);
    if (rules->mode == 1 && background->gfx->width > SCREEN_WIDTH &&
        background->gfx->height > SCREEN_HEIGHT)
        buffer_printf(&text, "; if it is meant to be one screen, scale it to %dx%d", SCREEN_WIDTH,
                      SCREEN_HEIGHT);
    return task_refuse(task, background->gfx->path, "%s", buffer_text(&text));
}

static uint16_t map_word(const Background *background, CellMatch match, size_t cell)
{
    const Gfx *gfx = background->gfx;
    size_t tile = cell_first_tile(gfx->rules.shape, match.number) + background->rules.offset;
    if (background->rules.mode == MODE7)
        return (uint16_t)tile;
    unsigned bank = cell_bank(grid_cell(&gfx->indices, cell), gfx->rules.shape, gfx->rules.bpp);
    /* A sum above 7 has been warned of, and spills as the SDK's does; at 8 bpp it means nothing. */
    bank = bank % PALETTE_BANKS + gfx->rules.palette_entry;
    if (gfx->rules.bpp == 8)
        bank %= PALETTE_BANKS;
    return (uint16_t)(tile | bank << MAP_BANK_SHIFT | match.flips |
                      (background->rules.priority ? MAP_PRIORITY : 0U));
}

static void write_words(Arena *arena, Background *background, const CellMatch *matches)
{
    const Grid *grid = &background->gfx->indices;
    bool by_place = background->rules.no_reduce;
    uint16_t *words = ARENA_RAW(arena, uint16_t, match_count(background));
    for (size_t i = 0; i < match_count(background); i++)
        words[i] = map_word(background, matches[i], by_place ? grid->numbers[i] : i);
    background->words = by_place ? words : ARENA_RAW(arena, uint16_t, grid_places(grid));
    for (size_t place = 0; !by_place && place < grid_places(grid); place++)
        background->words[place] = words[grid->numbers[place]];
}

bool background_store(Task *task, Background *all, size_t count, Blob *tiles)
{
    Arena *arena = &task->arena;
    const GfxRules *rules = &all->gfx->rules;
    Store store = {all, count, rules->shape, .matches = ARENA_NEW(arena, CellMatch *, count)};
    unsigned most_tiles = background_tile_limit(&all->rules) - all->rules.offset;
    bool may_merge = false, has_banks = rules->bpp < 8 && !rules->packed;
    for (const Background *each = all; each < all + count; each++) {
        store.blank |= each->rules.blank;
        may_merge |= each->rules.most_tiles != 0;
        if (each->rules.most_tiles)
            most_tiles = MIN(most_tiles, each->rules.most_tiles);
    }
    uint32_t most_cells = cells_within(store.shape, most_tiles);

    bool across_banks = has_banks && (all->gfx->regrouped || count > 1);
    store_all(arena, &store, across_banks);
    if (store.cells.count > most_cells && has_banks && !across_banks)
        store_all(arena, &store, true);
    if (store.cells.count > most_cells && may_merge) {
        if (!merge(task, &store, most_cells))
            return false;
        store_all(arena, &store, has_banks);
    }
    if (store.cells.count > most_cells)
        return refuse_too_many(task, &store, most_cells);
    for (size_t i = 0; i < count; i++)
        write_words(arena, &all[i], store.matches[i]);
    return gfx_encode_tiles(task, all->gfx, &store.cells, 0,
                            cells_tile_count(store.shape, store.cells.count), tiles);
}
