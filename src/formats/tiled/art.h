/* The pixels of a map's tiles and image layers. */
#ifndef FORMATS_TILED_ART_H
#define FORMATS_TILED_ART_H

#include "base/table.h"
#include "formats/picture.h"
#include "formats/tiled/tiled.h"

/* The pictures that have been read so far, by path. Starts zeroed. */
typedef Table TiledPictures;

/* A part of a picture, as it is drawn. */
typedef struct {
    const Picture *picture;
    const TiledImage *image;
    Region part;
    uint32_t flips;
    uint32_t width, height; /* after any swap and scaling */
} TiledArt;

/* Each reads the picture if it is new. `layer` is for messages. */
bool tiled_image_art(Task *task, TiledPictures *pictures, const TiledMap *map,
                     const TiledLayer *layer, TiledArt *art);
bool tiled_tile_art(Task *task, TiledPictures *pictures, const TiledMap *map,
                    const TiledLayer *layer, TiledTileRef tile, TiledArt *art);

/* x and y are within `width` and `height`. A transparent pixel is all zeros. */
Rgba tiled_art_pixel(const TiledArt *art, uint32_t x, uint32_t y);

#endif
