/* Converting an asset that is made of others: a scene. */
#ifndef PROJECT_MEMBERS_H
#define PROJECT_MEMBERS_H

#include "kinds/kind.h"

/* Converts the members, each with its own settings, and hands their products to the kind. */
bool members_convert(Task *task, const Asset *asset, Product *product);

#endif
