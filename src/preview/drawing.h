/* A product's tiles, map and palette as pictures, decoded from its final bytes. Index 0 is
 * transparent unless the picture needs the backdrop. Colours that the palette lacks are greys. */
#ifndef PREVIEW_DRAWING_H
#define PREVIEW_DRAWING_H

#include "formats/picture.h"
#include "product/product.h"

/* Whether it has tiles and says where they go: by a map, or by HiColor's fixed order. */
bool drawing_is_background(const Product *product);
Picture drawing_of_background(Arena *arena, const Product *product);

/* A product with sprite tables: each block where the source had it. */
Picture drawing_of_sheet(Arena *arena, const Product *product);

/* The tiles in their order, `columns` to a row, each in the bank that it is first used with. */
Picture drawing_of_tiles(Arena *arena, const Product *product, uint32_t columns);

/* A pixel for each entry: 16 to a row, or 64 in HiColor. */
Picture drawing_of_palette(Arena *arena, const Blob *palette);

/* Each pixel becomes a square. The result is not indexed. */
Picture drawing_enlarged(Arena *arena, const Picture *picture, uint32_t scale);

#endif
