/* A scene that has a camera, which `scene->camera` then is. */
#ifndef KINDS_SCENE_CAMERA_H
#define KINDS_SCENE_CAMERA_H

#include "kinds/scene/layout.h"
#include "product/camera_rig.h"

/* landscape.c */

static inline bool is_sky(const Member *member)
{
    return member->list == BACKGROUNDS && member->mode != MODE7;
}

/* How far a layer of the sky scrolls in a full turn, in steps of 256 pixels. */
unsigned sky_rate(const Scene *scene, const Member *sky);

/* Once the backgrounds have their layers: makes the sky seamless, ends the ground as the camera
 * says, and makes the fog the backdrop. */
bool landscape_fit(Scene *scene);

/* camera.c */

/* Whether BG1 is in the sky too. It then needs another channel, for its two scrolls. */
bool camera_scrolls_bg1(const Scene *scene);

/* The camera's tables, remade for this scene's pictures once those are in the load list. */
void camera_match_tables(Scene *scene, Product *matched);

/* Sets the first view, and starts runtime/camera.s. `streams` are the camera's, as they will be
 * loaded. */
void camera_load(Scene *scene, Streams *streams);

#endif
