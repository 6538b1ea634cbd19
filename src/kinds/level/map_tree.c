#include "kinds/level/map_tree.h"

#include "base/catalog.h"

typedef struct {
    const TreeCell *cells;
    size_t columns, rows;
    Catalog pages, blocks, metatiles;
} Builder;

static uint16_t add_metatile(Builder *builder, size_t left, size_t top)
{
    TreeCell corners[TREE_CORNERS] = {0};
    for (size_t i = 0; i < TREE_CORNERS; i++) {
        size_t x = left + i % 2, y = top + i / 2;
        if (x < builder->columns && y < builder->rows)
            corners[i] = builder->cells[y * builder->columns + x];
    }
    return (uint16_t)catalog_add(&builder->metatiles, corners);
}

static uint16_t add_page(Builder *builder, size_t left, size_t top)
{
    uint16_t page[TREE_PAGE_BLOCKS * TREE_PAGE_BLOCKS], block[TREE_CORNERS];
    for (size_t at = 0; at < COUNT_OF(page); at++) {
        size_t x = left + at % TREE_PAGE_BLOCKS * 4, y = top + at / TREE_PAGE_BLOCKS * 4;
        page[at] = TREE_OUTSIDE;
        if (x >= builder->columns || y >= builder->rows)
            continue;
        for (size_t i = 0; i < TREE_CORNERS; i++)
            block[i] = add_metatile(builder, x + i % 2 * 2, y + i / 2 * 2);
        page[at] = (uint16_t)catalog_add(&builder->blocks, block);
    }
    return (uint16_t)catalog_add(&builder->pages, page);
}

static Bytes items_of(const Catalog *catalog)
{
    return (Bytes){catalog->items, catalog->count * catalog->item_size};
}

bool map_tree_build(Task *task, const char *path, const TreeCell *cells, uint32_t columns,
                    uint32_t rows, MapTree *tree)
{
    enum { MOST_AND_A_PAGE = TREE_MOST_PARTS + TREE_PAGE_CELLS * TREE_PAGE_CELLS };
    Arena *arena = &task->arena;
    *tree = (MapTree){(columns + TREE_PAGE_CELLS - 1) / TREE_PAGE_CELLS,
                      (rows + TREE_PAGE_CELLS - 1) / TREE_PAGE_CELLS};
    size_t places = (size_t)tree->columns * tree->rows;
    Builder builder = {cells,
                       columns,
                       rows,
                       catalog_new(arena, TREE_PAGE_SIZE, places),
                       catalog_new(arena, TREE_CORNERS * sizeof(uint16_t), MOST_AND_A_PAGE),
                       catalog_new(arena, TREE_CORNERS * sizeof(TreeCell), MOST_AND_A_PAGE)};
    uint16_t *numbers = ARENA_RAW(arena, uint16_t, places);
    for (size_t place = 0; place < places; place++) {
        numbers[place] = add_page(&builder, place % tree->columns * TREE_PAGE_CELLS,
                                  place / tree->columns * TREE_PAGE_CELLS);
        if (MAX(builder.metatiles.count, builder.blocks.count) > TREE_MOST_PARTS)
            return task_refuse(task, path,
                               "has more than %d different squares of %s pixels in one layer; "
                               "repeat more of them, or split it",
                               TREE_MOST_PARTS,
                               builder.metatiles.count > TREE_MOST_PARTS ? "16x16" : "32x32");
    }
    tree->page_numbers = (Bytes){(const uint8_t *)numbers, places * sizeof *numbers};
    tree->pages = items_of(&builder.pages);
    tree->blocks = items_of(&builder.blocks);
    tree->metatiles = items_of(&builder.metatiles);
    return true;
}

TreeCell map_tree_cell(const MapTree *tree, size_t x, size_t y)
{
    const uint16_t *numbers = (const uint16_t *)tree->page_numbers.data;
    const uint16_t *pages = (const uint16_t *)tree->pages.data;
    const uint16_t *blocks = (const uint16_t *)tree->blocks.data;
    size_t page = numbers[y / TREE_PAGE_CELLS * tree->columns + x / TREE_PAGE_CELLS];
    size_t block = pages[(page * TREE_PAGE_BLOCKS + y / 4 % TREE_PAGE_BLOCKS) * TREE_PAGE_BLOCKS +
                         x / 4 % TREE_PAGE_BLOCKS];
    if (block == TREE_OUTSIDE)
        return (TreeCell){0};
    size_t metatile = blocks[block * TREE_CORNERS + y / 2 % 2 * 2 + x / 2 % 2];
    return ((const TreeCell *)tree->metatiles.data)[metatile * TREE_CORNERS + y % 2 * 2 + x % 2];
}

void map_tree_archive(Archive *archive, MapTree *tree)
{
    ARCHIVE_VALUE(archive, tree->columns);
    ARCHIVE_VALUE(archive, tree->rows);
    archive_bytes(archive, &tree->page_numbers);
    archive_bytes(archive, &tree->pages);
    archive_bytes(archive, &tree->blocks);
    archive_bytes(archive, &tree->metatiles);
}
