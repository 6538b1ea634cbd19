/* The SDK's <stem>_entities.inc: the objects of a Tiled layer as C macros, by class. */
#ifndef FORMATS_SDK_ENTITIES_H
#define FORMATS_SDK_ENTITIES_H

#include "formats/tiled/tiled.h"

Bytes sdk_entities_write(Arena *arena, const TiledLayer *layer);

#endif
