/* Puts a palette's colours in the order in which its tiles pack best. The picture stays the same,
 * and so do the maps. */
#ifndef PRODUCT_REORDER_H
#define PRODUCT_REORDER_H

#include "base/task.h"
#include "product/product.h"

/* The products share one palette. Nothing changes unless the order of its colours is ours. */
void products_reorder(Task *task, Product *products, size_t count);

#endif
