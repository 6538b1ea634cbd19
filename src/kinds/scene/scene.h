/* [scene]: what is on screen together. build/members.h converts the members for it. */
#ifndef KINDS_SCENE_SCENE_H
#define KINDS_SCENE_SCENE_H

#include "product/kind.h"

/* The member, itself or an earlier one, whose palette or tiles member `index` of a planned scene
 * has. Those with one owner are converted together. */
size_t scene_palette_owner(const Asset *scene, size_t index);
size_t scene_tiles_owner(const Asset *scene, size_t index);

/* Whether that member may leave one of its colours to the backdrop. */
bool scene_lends_backdrop(const Asset *scene, size_t index);

/* What follows the scene's name in that member's symbols. */
const char *scene_member_name(Arena *arena, const Asset *scene, size_t index);

/* Refuses a member whose file is not there. A plan must not need a picture: Make may yet write it.
 */
bool scene_check_file(Task *task, const Asset *scene, size_t index);

/* `members` has a product for each of the scene's members. If it fails for want of CGRAM, and would
 * not with fewer colours in the pictures that take what is left, `room` is set to their entries. */
bool scene_compose(Task *task, const Asset *scene, const Product *members, Product *product,
                   unsigned *room);

#endif
