/* Packs a product's blobs for runtime/unpack.s. */
#ifndef PRODUCT_PACKING_H
#define PRODUCT_PACKING_H

#include "product/kind.h"

/* Sets the plan's `compress` from that key, and refuses it together with `lz`. */
bool packing_plan(Task *task, const Asset *asset, size_t compress_key, bool lz, Plan *plan);

/* Packs the tiles, maps and data of an asset by itself, and gives each the table that its calls
 * read. */
bool packing_pack_asset(Task *task, const Asset *asset, Product *product);

/* Packs what a scene's load list copies: each blob that asks for it, and with `all` each that does
 * not say. A blob that anything else reads from ROM stays as it is. */
void packing_pack_scene(Task *task, const char *path, bool all, Product *product);

#endif
