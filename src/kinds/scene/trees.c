/* A map's tree in the ROM, as runtime/level.s describes it. */
#include "kinds/scene/levels.h"

#include "base/catalog.h"
#include "kinds/level/squares.h"

Blob trees_add_data(Scene *scene, const Member *member, const char *label, Bytes bytes,
                    size_t piece)
{
    return scene_add_blob(scene, member,
                          (Blob){label, .role = ROLE_DATA, .bytes = bytes,
                                 .record_size = bytes.size > PART_SIZE ? (uint32_t)piece : 0});
}

typedef struct {
    Scene *scene;
    const Member *member;
    Arena *arena;
    size_t size;
} Writer;

/* `words` stand for the squares' values. Equal arrays are stored once. */
static void add_squares(Writer *writer, const char *label, const Squares *squares,
                        const uint16_t *words, Address *addresses)
{
    size_t size = 2 * squares->length, numbers[TREE_CORNERS] = {0};
    Catalog arrays = catalog_new(writer->arena, size, squares->arrays);
    for (size_t number = 0; number < squares->arrays; number++) {
        Buffer array = {.arena = writer->arena};
        for (size_t i = 0; i < squares->length; i++)
            buffer_add_word(&array, *words++);
        numbers[number] = catalog_add(&arrays, array.data);
    }
    Blob blob = trees_add_data(writer->scene, writer->member, label,
                               (Bytes){arrays.items, arrays.count * size}, size);
    for (size_t corner = 0; corner < TREE_CORNERS; corner++)
        addresses[corner] = blob_address(writer->arena, &blob,
                                         numbers[squares_array(squares, corner)] * size +
                                             2 * squares_lead(squares, corner));
    writer->size += blob.bytes.size;
}

static DataTable *add_table(const Writer *writer, const char *label)
{
    return product_add_table(writer->scene->product,
                             label_symbol(writer->arena, writer->member->name, label), NULL);
}

enum { PAGE_WORDS = TREE_PAGE_SIZE / 2, PART_WORDS = PART_SIZE / 2, SEARCHED_WORDS = 1024 };

static bool page_fits(const uint16_t *page, const uint16_t *words, size_t at)
{
    for (size_t i = 0; i < PAGE_WORDS; i++)
        if (page[i] != words[at + i] && page[i] != TREE_OUTSIDE && words[at + i] != TREE_OUTSIDE)
            return false;
    return at % PART_WORDS + PAGE_WORDS <= PART_WORDS;
}

/* Lays each page over the last few wherever their blocks agree, or one has none. That takes out
 * most of the room past the map's edges, and rows of sky or rock. Gives each page's offset. */
static Bytes overlap_pages(Arena *arena, const MapTree *tree, const uint16_t *blocks,
                           size_t *places)
{
    size_t count = tree->pages.size / TREE_PAGE_SIZE, room = 2 * (count + 1) * PAGE_WORDS, end = 0;
    uint16_t *words = ARENA_RAW(arena, uint16_t, room);
    memset(words, UINT8_MAX, room * sizeof *words);
    for (size_t number = 0; number < count; number++) {
        const uint16_t *page = (const uint16_t *)tree->pages.data + number * PAGE_WORDS;
        size_t at = end - MIN(end, SEARCHED_WORDS);
        while (!page_fits(page, words, at))
            at++;
        for (size_t i = 0; i < PAGE_WORDS; i++)
            words[at + i] = MIN(words[at + i], page[i]);
        places[number] = 2 * at;
        end = MAX(end, at + PAGE_WORDS);
    }
    Buffer bytes = {.arena = arena};
    for (size_t i = 0; i < end; i++)
        buffer_add_word(&bytes, words[i] == TREE_OUTSIDE ? 0 : (uint16_t)(2 * blocks[words[i]]));
    return buffer_bytes(&bytes);
}

/* The console looks one page past the last column and the last row. It never shows what it finds,
 * so any page will do: the next in the table, or one more at its end. */
static Address add_pages(Writer *writer, const MapTree *tree, const uint16_t *blocks)
{
    Arena *arena = writer->arena;
    size_t *places = ARENA_RAW(arena, size_t, tree->pages.size / TREE_PAGE_SIZE);
    Blob pages = trees_add_data(writer->scene, writer->member, "pages",
                                overlap_pages(arena, tree, blocks, places), 0);

    Catalog rows = catalog_new(arena, tree->columns * sizeof(uint16_t), tree->rows);
    uint32_t *row_of = ARENA_NEW(arena, uint32_t, tree->rows + 1);
    for (size_t y = 0; y < tree->rows; y++)
        row_of[y] = catalog_add(&rows, tree->page_numbers.data + y * rows.item_size);
    size_t pointer = field_size(FIELD_POINTER);
    size_t per_table = (PART_SIZE - pointer) / (tree->columns * pointer);
    Address *starts = ARENA_RAW(arena, Address, rows.count);
    for (size_t first = 0; first < rows.count; first += per_table) {
        DataTable *table =
            add_table(writer, text_printf(arena, "row_pages_%zu", first / per_table));
        for (size_t row = first; row < MIN(first + per_table, rows.count); row++) {
            starts[row] = (Address){table->label, (int32_t)table->bytes.size};
            for (size_t x = 0; x < tree->columns; x++) {
                size_t page = ((const uint16_t *)rows.items)[row * tree->columns + x];
                table_add_address(table, FIELD_POINTER, blob_address(arena, &pages, places[page]));
            }
        }
        table_add_address(table, FIELD_POINTER, blob_address(arena, &pages, 0));
        writer->size += table->bytes.size;
    }
    DataTable *table = add_table(writer, "rows");
    for (size_t y = 0; y <= tree->rows; y++)
        table_add_address(table, FIELD_POINTER, starts[row_of[y]]);
    writer->size += pages.bytes.size + table->bytes.size;
    return (Address){table->label};
}

/* Gives each metatile's index. */
static const uint16_t *add_metatiles(Writer *writer, const MapTree *tree, size_t record_size,
                                     TreeAddresses *addresses)
{
    const TreeCell *cells = (const TreeCell *)tree->metatiles.data;
    size_t count = tree->metatiles.size / sizeof *cells;
    bool moves = scrolling_moves(writer->member);
    uint32_t *corners = ARENA_RAW(writer->arena, uint32_t, count);
    for (size_t i = 0; i < count; i++)
        corners[i] = (uint32_t)cells[i].record << 16 | (moves ? cells[i].word : 0);
    Squares squares = squares_lay_out(writer->arena, corners, count / TREE_CORNERS);
    count = squares.arrays * squares.length;
    uint16_t *words = ARENA_RAW(writer->arena, uint16_t, count);
    if (moves) {
        for (size_t i = 0; i < count; i++)
            words[i] = map_place_word(writer->member, (uint16_t)squares.values[i]);
        add_squares(writer, "metatiles", &squares, words, addresses->words);
    }
    if (record_size) {
        for (size_t i = 0; i < count; i++)
            words[i] = (uint16_t)((squares.values[i] >> 16) * record_size);
        add_squares(writer, "cells", &squares, words, addresses->records);
    }
    return squares.indices;
}

/* Gives each block's index. */
static const uint16_t *add_blocks(Writer *writer, const MapTree *tree, const uint16_t *metatiles,
                                  TreeAddresses *addresses)
{
    size_t count = tree->blocks.size / sizeof(uint16_t);
    uint32_t *corners = ARENA_RAW(writer->arena, uint32_t, count);
    for (size_t i = 0; i < count; i++)
        corners[i] = metatiles[((const uint16_t *)tree->blocks.data)[i]];
    Squares squares = squares_lay_out(writer->arena, corners, count / TREE_CORNERS);
    count = squares.arrays * squares.length;
    uint16_t *words = ARENA_RAW(writer->arena, uint16_t, count);
    for (size_t i = 0; i < count; i++)
        words[i] = (uint16_t)(2 * squares.values[i]);
    add_squares(writer, "blocks", &squares, words, addresses->blocks);
    return squares.indices;
}

TreeAddresses trees_add(Scene *scene, const Member *member, const MapTree *tree, size_t record_size,
                        size_t *size)
{
    Writer writer = {scene, member, scene->product->arena};
    TreeAddresses addresses = {0};
    const uint16_t *metatiles = add_metatiles(&writer, tree, record_size, &addresses);
    const uint16_t *blocks = add_blocks(&writer, tree, metatiles, &addresses);
    addresses.rows = add_pages(&writer, tree, blocks);
    *size += writer.size;
    return addresses;
}
