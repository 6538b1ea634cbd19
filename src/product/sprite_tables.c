#include "product/sprite_tables.h"

#include "snes/video.h"

/* The flip bits of an OAM attribute byte are those of a map word's high byte. */
enum { OAM_FLIP_SHIFT = 8 };

size_t sprite_tables_frame_count(const SpriteTables *tables)
{
    if (!tables->frame_columns)
        return 0;
    return (size_t)(tables->columns / tables->frame_columns) * (tables->rows / tables->frame_rows);
}

SpriteItem sprite_tables_item(const SpriteTables *tables, size_t frame, uint32_t number)
{
    size_t across = tables->columns / tables->frame_columns;
    uint32_t x = number % tables->frame_columns, y = number / tables->frame_columns;
    size_t column = frame % across * tables->frame_columns + x;
    size_t row = frame / across * tables->frame_rows + y;
    const SpriteBlock *block = &tables->blocks[row * tables->columns + column];
    return (SpriteItem){x * tables->size, y * tables->size, block,
                        (unsigned)block->bank << OAM_BANK_SHIFT |
                            tables->priority << OAM_PRIORITY_SHIFT |
                            (unsigned)block->flips >> OAM_FLIP_SHIFT};
}

Bytes sprite_tables_bytes(const SpriteTables *tables)
{
    return (Bytes){(const uint8_t *)tables,
                   sizeof *tables + (size_t)tables->columns * tables->rows * sizeof(SpriteBlock)};
}

const SpriteTables *product_sprites(const Product *product)
{
    const Blob *blob = product_find(product, ROLE_METASPRITES);
    return blob ? (const void *)blob->bytes.data : NULL;
}

void sprite_tables_add_palettes(Product *product, const char *prefix, const SpriteTables *tables)
{
    DataTable *table =
        product_add_table(product, text_join(product->arena, prefix, "block_palettes"),
                          "For OAM: the palette of each block, in reading order");
    table_add_field(table, "palette", FIELD_U8);
    for (size_t place = 0; place < MIN((size_t)tables->columns * tables->rows, PART_SIZE); place++)
        table_add(table, FIELD_U8, tables->blocks[place].bank);
}
