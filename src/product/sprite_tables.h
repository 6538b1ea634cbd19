/* A sprite sheet's metasprite and block tables. */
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

typedef struct {
    uint32_t columns, rows; /* of blocks */
    uint32_t size;          /* of a block, in pixels */
    uint32_t stored_count;
    bool compact;                       /* so there is a table of blocks */
    uint32_t frame_columns, frame_rows; /* a metasprite's blocks; 0 if there are no metasprites */
    unsigned priority;
    SpriteBlock blocks[]; /* row by row */
} SpriteTables;

size_t sprite_tables_frame_count(const SpriteTables *tables);

/* One sprite of a metasprite. */
typedef struct {
    uint32_t dx, dy;
    const SpriteBlock *block;
    unsigned attributes; /* for OAM, without the tile's ninth bit */
} SpriteItem;

SpriteItem sprite_tables_item(const SpriteTables *tables, size_t frame, uint32_t number);

/* As a blob holds them. */
Bytes sprite_tables_bytes(const SpriteTables *tables);

/* Adds the table N_PREFIXblock_palettes. Without metasprites, nothing else tells a game which of
 * several palettes a sprite has. */
void sprite_tables_add_palettes(Product *product, const char *prefix, const SpriteTables *tables);

/* A sheet's tables, or NULL. */
const SpriteTables *product_sprites(const Product *product);

#endif
