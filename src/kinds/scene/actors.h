/* A scene's animations: room for their tiles, and the actors that runtime/actors.s draws. */
#ifndef KINDS_SCENE_ACTORS_H
#define KINDS_SCENE_ACTORS_H

#include "kinds/animation/animation.h"
#include "kinds/scene/layout.h"
#include "kinds/scene/oam.h"

/* For a member that is an animation. */
bool actors_claim(Scene *scene, Member *member);

/* Loads every animation. `oam` has the sheets that are shown, which `first_oam` links; the actors
 * that a preview shows are added to it. */
bool actors_load(Scene *scene, Oam *oam, const Blob *first_oam);

/* Adds each animation's cost to the scene's build line and stats. */
bool actors_describe(Scene *scene);

#endif
