/* A background that has its colours, on its way to tiles and a map. */
#ifndef GRAPHICS_BACKGROUND_H
#define GRAPHICS_BACKGROUND_H

#include "graphics/product.h"
#include "snes/video.h"

typedef struct {
    unsigned mode;
    unsigned offset;
    unsigned most_tiles; /* `max-tiles`, or 0 */
    bool flip, blank, priority, pages, no_reduce, column_major, metatiles;
    bool unpacked_to_vram; /* so the map must be laid out as its layer is */
    bool in_scene;
} MapRules;

/* How many tiles a map can name. */
static inline unsigned background_tile_limit(const MapRules *rules)
{
    return rules->mode == MODE7 ? MODE7_MOST_TILES : MAP_MOST_TILES;
}

typedef struct {
    Gfx *gfx;
    const GfxPalette *palette;
    MapRules rules;
    Product *product;
    /* Set by background_store. */
    uint16_t *words; /* the map's, row by row */
} Background;

/* Plans the files of the map. */
void background_plan(Task *task, const MapRules *rules, Plan *plan);

/* Gathers the cells of all into one set of tiles, merging some if `max-tiles` asks for it. */
bool background_store(Task *task, Background *all, size_t count, Blob *tiles);

/* Completes the product. */
bool background_finish(Task *task, const Background *background, const Blob *tiles);

#endif
