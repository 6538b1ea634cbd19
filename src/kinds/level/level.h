/* A Tiled map as the console's backgrounds. This is what [map] hands to a scene. */
#ifndef KINDS_LEVEL_LEVEL_H
#define KINDS_LEVEL_LEVEL_H

#include "kinds/level/map_tree.h"
#include "product/kind.h"
#include "snes/tile.h"

enum { LEVEL_MOST_FLAGS = 16, LEVEL_MOST_NUMBERS = 8, LEVEL_MOST_TRACKS = 32 };

/* Along one axis, a plane's pixel at the screen's edge is view * factor + addend, rounded down.
 * Both are in 65536ths. */
typedef struct {
    uint32_t factor, addend;
} Motion;

enum { MOTION_ONE = 1 << 16 };

static inline uint32_t motion_place(Motion motion, uint32_t view)
{
    return (uint32_t)(((uint64_t)view * motion.factor + motion.addend) / MOTION_ONE);
}

/* The console counts 300ths of a second, in a word. */
enum { TRACK_UNITS_A_TICK = 5, TRACK_MOST_TICKS = UINT16_MAX / TRACK_UNITS_A_TICK };

/* Animated tiles that lie together and change at the same moments. */
typedef struct {
    uint32_t first_tile, tile_count;
    uint32_t first_frame;  /* in Plane.frames, counted in tiles; the other frames follow it */
    ARRAY(uint16_t) ticks; /* how long each frame shows, in 60ths of a second */
} Track;

/* The map's layers that move together, as one background. Its words count tiles and banks from 0.
 */
typedef struct {
    const char *layer_name; /* of the highest */
    unsigned bpp;
    Bytes tiles, frames; /* packed in Mode 7 */
    ARRAY(Track) tracks;
    MapTree tree;
    Motion motions[2];
    Bytes palette; /* none if it shares the first plane's */
    unsigned palette_used;
    unsigned first_color, last_color; /* the lowest and the highest that it shows; 0 if none */
} Plane;

typedef struct {
    uint32_t width, height; /* pixels */
    bool is_ground;         /* of Mode 7 */
    bool has_background;
    Color background;
    ARRAY(Plane) planes; /* from the front */
    Texts flags, numbers;
    /* Words: the flags, then each number. None if the level was asked for neither. */
    Bytes records;
    /* The tree whose cells name the records is that of this plane or, if there is no such plane,
     * `record_tree`. */
    uint32_t record_plane;
    MapTree record_tree;
} Level;

static inline const MapTree *level_record_tree(const Level *level)
{
    return level->record_plane < level->planes.count
               ? &level->planes.items[level->record_plane].tree
               : &level->record_tree;
}

static inline size_t level_record_size(const Level *level)
{
    return 2 * (1 + level->numbers.count);
}

/* The farthest that the view goes along a side of that length. */
static inline uint32_t level_last_view(uint32_t length, uint32_t screen)
{
    return MAX(length, screen) - screen;
}

/* Whether a scene may give the level fewer colours to make room for its other members. */
bool level_can_shrink(const Asset *asset);

void level_attach(Product *product, Level *level);
Level level_of(Arena *arena, const Product *product);

#endif
