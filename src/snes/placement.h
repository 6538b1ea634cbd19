/* Sharing out a memory (VRAM, CGRAM, the HDMA channels) so that nothing overlaps. */
#ifndef SNES_PLACEMENT_H
#define SNES_PLACEMENT_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* Up to so many claims that are not pinned, a placement is found whenever there is one. */
enum { PLACEMENT_EXACT_UP_TO = 16 };

/* In the memory's own units. */
typedef struct {
    const char *owner;
    uint32_t size;      /* at least 1 */
    uint32_t align;     /* of the start */
    uint32_t low, high; /* it starts at `low` or later and ends at `high` or sooner */
    /* If `reach` is not 0, it ends within so much of the multiple of `base_step` at or below its
     * start: tile numbers count from such a base, and have only ten bits. */
    uint32_t base_step, reach;
    bool pinned; /* `start` is given */
    uint32_t start;
} Claim;

typedef enum {
    PLACED,
    PLACEMENT_MISALIGNED,   /* a pinned claim */
    PLACEMENT_OUT_OF_RANGE, /* a pinned claim */
    PLACEMENT_OVERLAP,      /* of two pinned claims */
    PLACEMENT_NO_ROOM
} PlacementVerdict;

typedef struct {
    PlacementVerdict verdict;
    size_t culprit, other; /* indices; `other` only for an overlap */
} Placement;

/* What `start` is for a claim that found no room. */
#define CLAIM_UNPLACED UINT32_MAX

/* Sets every `start`. Claims take the lowest place in the order given, if that fits them all. */
Placement placement_solve(Claim *claims, size_t count);

#endif
