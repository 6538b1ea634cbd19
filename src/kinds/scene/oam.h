/* The OAM that a scene starts with. */
#ifndef KINDS_SCENE_OAM_H
#define KINDS_SCENE_OAM_H

#include "snes/video.h"

typedef struct {
    uint8_t bytes[OAM_SIZE];
    unsigned count;
} Oam;

/* With every sprite hidden. */
Oam oam_empty(void);

/* `word` has the tile and the attributes. Leaves out a sprite that is off the screen, or too many.
 */
void oam_add(Oam *oam, int32_t x, int32_t y, int32_t side, bool large, uint32_t word);

#endif
