/* Counting how many different 15-bit colours there are among some. */
#ifndef SNES_TALLY_H
#define SNES_TALLY_H

#include "snes/color.h"

/* Starts zeroed. */
typedef struct {
    uint64_t seen[COLOR_COUNT / 64];
    unsigned count;
} ColorTally;

/* Whether the colour is new. */
static inline bool tally_add(ColorTally *tally, Color color)
{
    uint64_t bit = UINT64_C(1) << color % 64;
    bool is_new = !(tally->seen[color / 64] & bit);
    tally->seen[color / 64] |= bit;
    tally->count += is_new;
    return is_new;
}

#endif
