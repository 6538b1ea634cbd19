#include "support/unit.h"

#include "base/random.h"
#include "snes/hdma.h"
#include "support/hdma_player.h"

#include <string.h>

static void expect_table(HdmaMode mode, const uint8_t *values, const uint8_t *expected, size_t size)
{
    Arena arena = {0};
    Bytes table = hdma_table(&arena, mode, values, HDMA_LINES);
    assert_int_equal(table.size, size);
    assert_memory_equal(table.data, expected, size);
    arena_free(&arena);
}

static void the_last_value_is_written_once(void **state)
{
    (void)state;
    uint8_t values[HDMA_LINES];
    memset(values, 7, sizeof values);
    expect_table(HDMA_ONE_REGISTER, values, (const uint8_t[]){1, 7, 0}, 3);
    memset(values, 3, 96);
    expect_table(HDMA_ONE_REGISTER, values, (const uint8_t[]){96, 3, 1, 7, 0}, 5);
}

static void no_entry_is_longer_than_127_lines(void **state)
{
    (void)state;
    uint8_t values[HDMA_LINES] = {0};
    memset(values, 5, 200);
    expect_table(HDMA_ONE_REGISTER, values, (const uint8_t[]){127, 5, 73, 5, 1, 0, 0}, 7);
}

static void a_short_run_does_not_break_an_entry(void **state)
{
    (void)state;
    uint8_t values[HDMA_LINES] = {1, 2, 3, 3, 4, 5};
    expect_table(HDMA_ONE_REGISTER, values, (const uint8_t[]){0x87, 1, 2, 3, 3, 4, 5, 0, 0}, 9);
}

static void random_lines_play_back(void **state)
{
    (void)state;
    static const size_t SIZES[] = {1, 2, 2, 4, 4};
    Random random = {1};
    for (unsigned round = 0; round < 500; round++) {
        HdmaMode mode = (HdmaMode)(round % COUNT_OF(SIZES));
        size_t size = SIZES[mode], lines = 1 + random_below(&random, HDMA_LINES);
        uint32_t run = 1 + random_below(&random, 1U << round % 9);
        uint8_t values[HDMA_LINES * 4], played[HDMA_LINES * 4];
        for (size_t line = 0; line < HDMA_LINES; line++) {
            bool changes = line == 0 || (line < lines && random_below(&random, run) == 0);
            for (size_t i = line * size; i < (line + 1) * size; i++)
                values[i] = changes ? (uint8_t)random_below(&random, 3) : values[i - size];
        }
        Arena arena = {0};
        Bytes table = hdma_table(&arena, mode, values, lines);
        assert_int_equal(hdma_play(table.data, size, played), table.size);
        assert_memory_equal(played, values, HDMA_LINES * size);
        assert_true(table.size <= lines * size + 3);
        arena_free(&arena);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_last_value_is_written_once),
        cmocka_unit_test(no_entry_is_longer_than_127_lines),
        cmocka_unit_test(a_short_run_does_not_break_an_entry),
        cmocka_unit_test(random_lines_play_back),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
