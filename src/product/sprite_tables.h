/* A sprite sheet's metasprite and block tables, as source text. */
#ifndef PRODUCT_SPRITE_TABLES_H
#define PRODUCT_SPRITE_TABLES_H

#include "product/product.h"

/* One block of the sheet. */
typedef struct {
    uint32_t stored; /* the block of the .pic that shows it */
    uint32_t tile;   /* that block's top left tile */
    uint16_t flips;  /* MAP_FLIP_X and MAP_FLIP_Y */
    uint8_t bank;    /* with `palette-entry` added */
} SpriteBlock;

typedef struct SpriteTables {
    const SpriteBlock *blocks; /* row by row */
    uint32_t columns, rows;    /* of blocks */
    uint32_t size;             /* of a block, in pixels */
    uint32_t stored_count;
    bool compact;                       /* so there is a table of blocks */
    uint32_t frame_columns, frame_rows; /* a metasprite's blocks; 0 if there are no metasprites */
    unsigned priority;
} SpriteTables;

size_t sprite_tables_frame_count(const SpriteTables *tables);

/* One sprite of a metasprite. */
typedef struct {
    uint32_t dx, dy;
    const SpriteBlock *block;
    unsigned attributes; /* for OAM, without the tile's ninth bit */
} SpriteItem;

SpriteItem sprite_tables_item(const SpriteTables *tables, size_t frame, uint32_t number);

/* The C of <stem>_meta.inc and of <stem>_blocks.inc. Each adds nothing if there is no such table.
 */
void sprite_tables_write_metasprites(Buffer *out, const char *name, const SpriteTables *tables);
void sprite_tables_write_blocks(Buffer *out, const char *name, const SpriteTables *tables);

/* Adds to the asset's .i65 what those two give a C game: the macros N_metasprite_tables and
 * N_block_table, which expand to the same labels and bytes. */
void sprite_tables_write_ca65(Buffer *out, const char *name, const SpriteTables *tables);

#endif
