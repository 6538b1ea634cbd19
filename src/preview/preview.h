/* Pictures of what a conversion made, or of where it failed. */
#ifndef PREVIEW_PREVIEW_H
#define PREVIEW_PREVIEW_H

#include "formats/picture.h"
#include "product/kind.h"

/* Whether the product has anything to see. */
bool preview_can_draw(const Asset *asset, const Product *product);

/* Decodes the product's final bytes. `ground` is the product of a Mode 7 picture, over which
 * horizon and perspective tables are drawn; NULL gives a chequered one. Refuses a product with
 * nothing to see. */
bool preview_draw(Task *task, const Asset *asset, const Product *product, const Product *ground,
                  Picture *picture);

/* An enlarged copy of the picture that `failed` refused, with its marks drawn on it. */
bool preview_marks(Task *task, const Task *failed, Picture *picture);

#endif
