/* A map's tree, and the overlapping of its squares, give back what went in. */
#include "support/task_fixture.h"
#include "support/unit.h"

#include "kinds/level/squares.h"

#include <string.h>

static uint32_t next(uint32_t *seed)
{
    *seed = *seed * 1664525U + 1013904223U;
    return *seed >> 8;
}

static Squares lay_out_random(size_t count, uint32_t values)
{
    uint32_t *corners = ARENA_RAW(&task.arena, uint32_t, count * TREE_CORNERS), seed = values;
    for (size_t i = 0; i < count * TREE_CORNERS; i++)
        corners[i] = next(&seed) % values;
    Squares squares = squares_lay_out(&task.arena, corners, count);
    assert_true(squares.length <= TREE_MOST_PARTS);
    for (size_t i = 0; i < count * TREE_CORNERS; i++) {
        size_t at = squares.indices[i / TREE_CORNERS] + squares_lead(&squares, i % TREE_CORNERS);
        assert_true(at < squares.length);
        assert_int_equal(
            squares.values[squares_array(&squares, i % TREE_CORNERS) * squares.length + at],
            corners[i]);
    }
    return squares;
}

static void squares_overlap_where_they_can(void **state)
{
    (void)state;
    assert_int_equal(lay_out_random(1, 1).length, 2);
    assert_in_range(lay_out_random(1000, 4).length, 1001, 1100);
    assert_int_equal(lay_out_random(1000, 1 << 20).length, 2000);
    assert_int_equal(lay_out_random(TREE_MOST_PARTS, 1 << 20).arrays, TREE_CORNERS);
}

static bool build_random(uint32_t columns, uint32_t rows, uint32_t values)
{
    TreeCell *cells = ARENA_RAW(&task.arena, TreeCell, (size_t)columns * rows);
    uint32_t seed = columns;
    for (size_t i = 0; i < (size_t)columns * rows; i++)
        cells[i] = (TreeCell){(uint16_t)(next(&seed) % values), next(&seed) % 50 == 0};
    MapTree tree;
    if (!map_tree_build(&task, "map", cells, columns, rows, &tree))
        return false;
    for (size_t i = 0; i < (size_t)columns * rows; i++) {
        TreeCell cell = map_tree_cell(&tree, i % columns, i / columns);
        assert_memory_equal(&cell, &cells[i], sizeof cell);
    }
    return true;
}

static void a_tree_holds_its_map_or_refuses_it(void **state)
{
    (void)state;
    assert_true(build_random(1, 1, 9));
    assert_true(build_random(101, 67, 3));
    assert_false(build_random(300, 300, 1000));
    assert_non_null(strstr(task.error.text, "16x16"));
    assert_false(build_random(600, 600, 3));
    assert_non_null(strstr(task.error.text, "32x32"));
}

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(squares_overlap_where_they_can),
                                       cmocka_unit_test(a_tree_holds_its_map_or_refuses_it)};
    return cmocka_run_group_tests(tests, NULL, release);
}
