/* A scene's level, and its other backgrounds that are too large for VRAM's maps. */
#ifndef KINDS_SCENE_LEVELS_H
#define KINDS_SCENE_LEVELS_H

#include "kinds/level/level.h"
#include "kinds/scene/layout.h"

/* levels.c */

/* Adds a background after the scene's own members for each of the level's planes. */
bool levels_expand(Scene *scene);

/* After backgrounds_load. */
bool levels_load(Scene *scene);

/* scrolling.c */

enum { SCROLL_COLUMNS = 2 * SCREEN_SIDE, SCROLL_ROWS = SCREEN_SIDE };

/* Whether scene_scroll moves the background. */
static inline bool scrolling_moves(const Member *member)
{
    return member->plane && member->mode != MODE7;
}

/* Sets the scene's extent and first view, once the backgrounds have their layers. */
bool scrolling_measure(Scene *scene);

/* Gives a large picture its plane. Sets `cells` to what VRAM has at the first view. */
bool scrolling_unpack(Scene *scene, Member *member);

/* Where the background is at the first view; `axis` is 0 for x and 1 for y. */
int32_t scrolling_start(const Scene *scene, const Member *member, unsigned axis);

/* The table of runtime/scroll.s. `trees` has the addresses of each layer's map. */
typedef struct TreeAddresses TreeAddresses;
bool scrolling_load(Scene *scene, const TreeAddresses *trees);

/* trees.c */

struct TreeAddresses {
    Address rows, blocks[TREE_CORNERS], words[TREE_CORNERS], records[TREE_CORNERS];
};

/* Adds a tree under the member's name, with its words if scene_scroll moves the member, and with
 * its records if they have a size. Adds its bytes to `size`. */
TreeAddresses trees_add(Scene *scene, const Member *member, const MapTree *tree, size_t record_size,
                        size_t *size);

/* Adds data that no other file holds. No `piece` of it is cut by a bank's end. */
Blob trees_add_data(Scene *scene, const Member *member, const char *label, Bytes bytes,
                    size_t piece);

/* tile_animations.c */

bool tile_animations_load(Scene *scene);

#endif
