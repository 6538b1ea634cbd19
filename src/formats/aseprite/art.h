/* The layers and cels of an Aseprite file, between its parser and its renderer. */
#ifndef FORMATS_ASEPRITE_ART_H
#define FORMATS_ASEPRITE_ART_H

#include "formats/aseprite/aseprite.h"

enum { DEPTH_INDEXED = 1, DEPTH_GREY = 2, DEPTH_RGBA = 4 }; /* bytes a pixel */
enum { NO_LAYER = -1 };

typedef enum { LAYER_IMAGE, LAYER_GROUP, LAYER_TILEMAP } LayerType;

typedef struct {
    const char *name;
    LayerType type;
    int parent; /* an earlier layer, or NO_LAYER */
    unsigned level;
    bool visible, background, reference;
    unsigned mode;
    uint8_t opacity;
    uint32_t tileset;
} ArtLayer;

typedef struct {
    uint32_t id, count, width, height;
    bool zero_is_empty;
    Bytes compressed; /* no data if the tiles are in another file */
} ArtTileset;

enum { MASK_ID, MASK_FLIP_X, MASK_FLIP_Y, MASK_DIAGONAL, MASK_COUNT };

typedef struct {
    unsigned layer;
    int32_t x, y, z;
    uint8_t opacity;
    uint32_t width, height; /* in tiles on a tilemap layer */
    bool compressed;
    Bytes data;
    uint32_t masks[MASK_COUNT];
} ArtCel;

typedef struct {
    unsigned size;
    Rgba colors[256]; /* transparent beyond `size` */
} ArtPalette;

typedef struct {
    ARRAY(ArtCel) cels;
    ArtPalette *palette; /* the same as the frame before, unless this one changes it */
} ArtFrame;

typedef struct AsepriteArt {
    unsigned depth;
    uint8_t transparent;   /* an index */
    bool groups_composite; /* a group is drawn alone, then blended as one layer */
    ARRAY(ArtLayer) layers;
    ARRAY(ArtTileset) tilesets;
    ArtFrame *frames;
} AsepriteArt;

#define aseprite_refuse_damaged(task, file, what)                                                  \
    task_refuse(task, (file)->path, "is a damaged Aseprite file: %s; restore it or save it again", \
                what)

#endif
