/* Converting an asset that is made of others: a scene. */
#ifndef BUILD_MEMBERS_H
#define BUILD_MEMBERS_H

#include "product/kind.h"

/* Converts the members, each with its own settings, and hands their products to the kind. */
bool members_convert(Task *task, const Asset *asset, Product *product);

#endif
