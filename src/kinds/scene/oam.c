#include "kinds/scene/oam.h"

enum { HIGH_X = 1, HIGH_LARGE = 2 };

/* A small sprite has at most 32 rows, so just below the screen it does not wrap to the top. */
Oam oam_empty(void)
{
    Oam oam = {0};
    for (size_t sprite = 0; sprite < SPRITE_COUNT; sprite++)
        oam.bytes[sprite * OAM_ENTRY_SIZE + 1] = SCREEN_HEIGHT;
    return oam;
}

void oam_add(Oam *oam, int32_t x, int32_t y, int32_t side, bool large, uint32_t word)
{
    /* Places wrap round, so one that is off the screen would come back at the other side. */
    if (x <= -side || x >= SCREEN_WIDTH || y <= -side || y >= SCREEN_HEIGHT ||
        oam->count == SPRITE_COUNT)
        return;
    uint8_t *entry = oam->bytes + oam->count * OAM_ENTRY_SIZE;
    entry[0] = (uint8_t)x;
    entry[1] = (uint8_t)y;
    entry[2] = (uint8_t)word;
    entry[3] = (uint8_t)(word >> 8);
    int high = (x < 0 ? HIGH_X : 0) | (large ? HIGH_LARGE : 0);
    oam->bytes[OAM_HIGH_TABLE + oam->count / 4] |= (uint8_t)(high << oam->count % 4 * 2);
    oam->count++;
}
