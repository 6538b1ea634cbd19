/* A level while it is converted. Private to this folder. */
#ifndef KINDS_LEVEL_DRAFT_H
#define KINDS_LEVEL_DRAFT_H

#include "formats/tiled/flatten.h"
#include "kinds/level/level.h"

/* What the settings ask for. */
typedef struct {
    unsigned mode;
    const int32_t *depths; /* of the planes from the front, or none for the mode's own */
    size_t depth_count;
    const char *front; /* the lowest layer in front of sprites, or NULL */
    unsigned palettes;
    bool quantize;
    unsigned room; /* as in GfxRules */
} LevelRules;

/* A look with its colours. */
typedef struct {
    Tile *frames; /* indices within the bank */
    unsigned bank;
} PaintedLook;

/* What a Plane is made from. */
typedef struct {
    ARRAY(const TiledLayer *) layers; /* bottom first */
    bool front;                       /* all of it */
    const uint32_t *front_places;     /* or else NULL, or not 0 for each place that is */
    Flat flat;
    PaintedLook *looks;
    const uint16_t *words; /* of each look */
} PlaneDraft;

typedef struct {
    Task *task;
    const TiledMap *map;
    LevelRules rules;
    TiledPictures pictures;
    Level level;
    PlaneDraft *planes; /* one for each of the level's */
    double psnr;        /* the lowest of any plane that lost colours, or 0 */
} LevelDraft;

/* The steps, in order. */

/* Sorts the visible layers into planes, flattens each, and sets its name, depth and motions. */
bool level_find_planes(LevelDraft *draft);

/* Sets each plane's palette and `looks`. */
bool level_color(LevelDraft *draft);

/* Sets a plane's tiles, frames and tracks, and gives the map word of each look. */
bool level_store_tiles(LevelDraft *draft, size_t index, uint16_t **words);

/* Sets the level's records, and `record` in each of so many cells from the level's top left. */
bool level_find_records(LevelDraft *draft, TreeCell *cells, uint32_t columns, uint32_t rows);

/* Puts the colours of its planes of 4 bpp in the order in which their tiles pack best. */
void level_reorder(LevelDraft *draft);

static inline bool layer_follows_view(const TiledLayer *layer)
{
    return layer->parallax.x == 1 && layer->parallax.y == 1;
}

#endif
