/* Which of a scene's layers is in front of which. */
#ifndef KINDS_SCENE_RANK_H
#define KINDS_SCENE_RANK_H

#include "kinds/scene/layout.h"

/* As video_rank: what has the higher one is in front. */
static inline unsigned scene_rank(const Scene *scene, unsigned layer, unsigned priority)
{
    unsigned in_front = scene->values[SCENE_BG3_IN_FRONT].number ? BGMODE_BG3_IN_FRONT : 0;
    return video_rank((uint8_t)(scene->mode | in_front), layer, priority);
}

/* A picture has priority in all its cells or in none; a level is taken at its lowest. */
static inline unsigned background_rank(const Scene *scene, const Member *member)
{
    return scene_rank(scene, member->layer,
                      member->cells && !background_is_level(member) &&
                          member->cells[0] & MAP_PRIORITY);
}

#endif
