/* Placement against the rules themselves, and against trying every start. */
#include "support/unit.h"

#include "base/arena.h"
#include "base/random.h"
#include "snes/placement.h"

enum { MOST = 6, SMALL_MEMORY = 24 };

static bool is_legal(const Claim *claims, size_t index)
{
    const Claim *claim = &claims[index];
    uint64_t end = (uint64_t)claim->start + claim->size;
    if (claim->start % claim->align || claim->start < claim->low || end > claim->high)
        return false;
    if (claim->reach && end > claim->start / claim->base_step * claim->base_step + claim->reach)
        return false;
    for (const Claim *other = claims; other < claim; other++)
        if (end > other->start && other->start + other->size > claim->start)
            return false;
    return true;
}

static bool fits_somehow(Claim *claims, size_t count, size_t index)
{
    if (index == count)
        return true;
    if (claims[index].pinned)
        return is_legal(claims, index) && fits_somehow(claims, count, index + 1);
    for (claims[index].start = 0; claims[index].start < SMALL_MEMORY; claims[index].start++)
        if (is_legal(claims, index) && fits_somehow(claims, count, index + 1))
            return true;
    return false;
}

static Claim random_claim(Random *random, uint32_t memory)
{
    Claim claim = {.size = 1 + random_below(random, memory / 3), .high = memory};
    do
        claim.align = 1U << random_below(random, 14);
    while (claim.align > memory / 3);
    if (random_below(random, 4) == 0) {
        claim.low = random_below(random, memory / 2);
        claim.high = memory - random_below(random, memory / 4);
    }
    if (random_below(random, 3) == 0) {
        claim.base_step = memory / 4;
        claim.reach = memory / 3;
    }
    claim.pinned = random_below(random, 6) == 0;
    claim.start = random_below(random, memory / claim.align) * claim.align;
    return claim;
}

/* Returns whether they were placed. */
static bool solve_and_check(const Claim *asked, size_t count)
{
    Claim claims[MOST];
    for (size_t i = 0; i < count; i++)
        claims[i] = asked[i];
    bool placed = placement_solve(claims, count).verdict == PLACED;
    for (size_t i = 0; placed && i < count; i++) {
        assert_true(is_legal(claims, i));
        assert_true(!asked[i].pinned || claims[i].start == asked[i].start);
    }
    return placed;
}

static void nothing_overlaps_or_is_misaligned(void **state)
{
    (void)state;
    Random random = {1};
    unsigned placed = 0;
    for (int round = 0; round < 20000; round++) {
        Claim claims[MOST];
        size_t count = 1 + random_below(&random, MOST);
        for (size_t i = 0; i < count; i++)
            claims[i] = random_claim(&random, round % 2 ? 32768 : 256);
        placed += solve_and_check(claims, count);
    }
    assert_in_range(placed, 5000, 19000);
}

static void only_what_cannot_fit_is_refused(void **state)
{
    (void)state;
    Random random = {2};
    for (int round = 0; round < 5000; round++) {
        Claim claims[MOST];
        size_t count = 1 + random_below(&random, MOST);
        for (size_t i = 0; i < count; i++)
            claims[i] = random_claim(&random, SMALL_MEMORY);
        bool placed = solve_and_check(claims, count);
        assert_int_equal(placed, fits_somehow(claims, count, 0));
    }
}

static void a_bad_pin_is_named_for_its_fault(void **state)
{
    (void)state;
    static const struct {
        uint32_t start;
        PlacementVerdict verdict;
    } CASES[] = {{8, PLACED},
                 {9, PLACEMENT_MISALIGNED},
                 {4, PLACEMENT_OVERLAP},
                 {16, PLACEMENT_OUT_OF_RANGE}};
    for (size_t i = 0; i < COUNT_OF(CASES); i++) {
        Claim claims[] = {
            {.size = 5, .align = 1, .high = 16, .pinned = true},
            {.size = 4, .align = 4, .high = 16, .pinned = true, .start = CASES[i].start}};
        Placement placement = placement_solve(claims, COUNT_OF(claims));
        assert_int_equal(placement.verdict, CASES[i].verdict);
        assert_true(placement.verdict == PLACED || placement.culprit == 1);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(nothing_overlaps_or_is_misaligned),
        cmocka_unit_test(only_what_cannot_fit_is_refused),
        cmocka_unit_test(a_bad_pin_is_named_for_its_fault),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
