/* First fit nearly always does. Where it does not, the search is exact: any placement can be slid
 * down until each claim is at its lowest legal start after the one before it, so only the order
 * matters, and of all orders of a set of claims only the one that ends lowest. */
#include "snes/placement.h"

#include "base/arena.h"

static uint32_t round_up(uint32_t value, uint32_t step)
{
    return (value + step - 1) / step * step;
}

static bool overlaps(const Claim *placed, uint32_t start, uint32_t size)
{
    return placed->start != CLAIM_UNPLACED && start < placed->start + placed->size &&
           placed->start < start + size;
}

static bool within_reach(const Claim *claim, uint32_t start)
{
    return !claim->reach || start % claim->base_step + claim->size <= claim->reach;
}

/* The lowest legal start from `from` on that is clear of every placed claim. */
static uint32_t lowest_start(const Claim *claims, size_t count, const Claim *claim, uint32_t from)
{
    uint32_t start = MAX(from, claim->low);
    for (;;) {
        start = round_up(start, claim->align);
        if (start + claim->size > claim->high)
            return CLAIM_UNPLACED;
        uint32_t next = within_reach(claim, start) ? start : round_up(start + 1, claim->base_step);
        for (size_t i = 0; i < count; i++)
            if (overlaps(&claims[i], start, claim->size))
                next = MAX(next, claims[i].start + claims[i].size);
        if (next == start)
            return start;
        start = next;
    }
}

static Placement check_pins(const Claim *claims, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        const Claim *claim = &claims[i];
        if (!claim->pinned)
            continue;
        if (claim->start % claim->align)
            return (Placement){.verdict = PLACEMENT_MISALIGNED, .culprit = i};
        if (claim->start < claim->low || claim->start + claim->size > claim->high ||
            !within_reach(claim, claim->start))
            return (Placement){.verdict = PLACEMENT_OUT_OF_RANGE, .culprit = i};
        for (size_t earlier = 0; earlier < i; earlier++)
            if (overlaps(&claims[earlier], claim->start, claim->size))
                return (Placement){.verdict = PLACEMENT_OVERLAP, .culprit = i, .other = earlier};
    }
    return (Placement){.verdict = PLACED};
}

static void unplace(Claim *claims, size_t count)
{
    for (size_t i = 0; i < count; i++)
        if (!claims[i].pinned)
            claims[i].start = CLAIM_UNPLACED;
}

static Placement first_fit(Claim *claims, size_t count)
{
    Placement result = {.verdict = PLACED};
    for (size_t i = 0; i < count; i++) {
        if (!claims[i].pinned)
            claims[i].start = lowest_start(claims, count, &claims[i], 0);
        if (claims[i].start == CLAIM_UNPLACED && result.verdict == PLACED)
            result = (Placement){.verdict = PLACEMENT_NO_ROOM, .culprit = i};
    }
    return result;
}

static bool search(Claim *claims, size_t count)
{
    Claim *loose[PLACEMENT_EXACT_UP_TO];
    size_t loose_count = 0;
    for (size_t i = 0; i < count; i++) {
        if (claims[i].pinned)
            continue;
        if (loose_count == PLACEMENT_EXACT_UP_TO)
            return false;
        loose[loose_count++] = &claims[i];
    }

    /* For each set of loose claims: where it ends at best (0 if nowhere), and which is last. */
    Arena arena = {0};
    size_t all = ((size_t)1 << loose_count) - 1;
    uint32_t *end = ARENA_NEW(&arena, uint32_t, all + 1);
    uint8_t *last = ARENA_NEW(&arena, uint8_t, all + 1);
    for (size_t set = 0; set < all; set++) {
        for (size_t i = 0; i < loose_count && (set == 0 || end[set]); i++) {
            size_t larger = set | (size_t)1 << i;
            if (larger == set)
                continue;
            uint32_t start = lowest_start(claims, count, loose[i], end[set]);
            if (start != CLAIM_UNPLACED && (!end[larger] || start + loose[i]->size < end[larger])) {
                end[larger] = start + loose[i]->size;
                last[larger] = (uint8_t)i;
            }
        }
    }
    bool found = end[all] != 0;
    for (size_t set = all; found && set; set ^= (size_t)1 << last[set])
        loose[last[set]]->start = end[set] - loose[last[set]]->size;
    arena_free(&arena);
    return found;
}

Placement placement_solve(Claim *claims, size_t count)
{
    unplace(claims, count);
    Placement result = check_pins(claims, count);
    if (result.verdict != PLACED || first_fit(claims, count).verdict == PLACED)
        return result;
    unplace(claims, count);
    /* Failing that, first fit's attempt is the one that is easiest to follow in a message. */
    return search(claims, count) ? result : first_fit(claims, count);
}
