/* The console's screen once a product is loaded, drawn from the product's final bytes. */
#ifndef PREVIEW_SCREEN_H
#define PREVIEW_SCREEN_H

#include "formats/picture.h"
#include "product/product.h"
#include "snes/video.h"

/* Whether the product is a scene or has HDMA tables. */
bool screen_can_draw(const Product *product);

/* 256x224 (512 wide in Modes 5 and 6), opaque RGBA. A scene is drawn as its load call leaves it.
 * HDMA tables alone (of a row of tables, the first) are drawn over `ground`, the product of a Mode
 * 7 picture, or over a chequered ground if that is NULL; a gradient is drawn by itself. */
Picture screen_draw(Arena *arena, const Product *product, const Product *ground);

#endif
