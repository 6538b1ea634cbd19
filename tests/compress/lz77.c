/* LZ77 streams against a decoder and an exhaustive search, both written from the format. */
#include "support/unit.h"

#include "base/random.h"
#include "compress/lz77.h"

#include <string.h>

enum { LONGEST = 65535 };

static void check_unpacks_to(Bytes stream, Bytes data)
{
    static uint8_t out[LONGEST];
    assert_int_equal(stream.size % 4, 0);
    assert_int_equal(stream.data[0], 0x10);
    assert_int_equal(stream.data[1] | stream.data[2] << 8 | stream.data[3] << 16, data.size);
    size_t in = 4, done = 0;
    while (done < data.size) {
        unsigned flags = stream.data[in++];
        for (unsigned bit = 128; bit && done < data.size; bit /= 2) {
            unsigned first = stream.data[in++];
            if (!(flags & bit)) {
                out[done++] = (uint8_t)first;
                continue;
            }
            size_t length = first / 16 + 3, back = first % 16 * 256 + stream.data[in++] + 1;
            assert_true(back <= done && done + length <= data.size);
            for (; length; length--, done++)
                out[done] = out[done - back];
        }
    }
    assert_in_range(stream.size - in, 0, 3);
    while (in < stream.size)
        assert_int_equal(stream.data[in++], 0);
    assert_memory_equal(out, data.data, data.size);
}

/* Tries every distance and length at every place. */
static size_t shortest_stream(Bytes data)
{
    static size_t bits[LONGEST + 1];
    bits[data.size] = 0;
    for (size_t at = data.size; at--;) {
        bits[at] = 9 + bits[at + 1];
        for (size_t back = 1; back <= MIN(at, 4096); back++)
            for (size_t length = 1; length <= MIN(18, data.size - at) &&
                                    data.data[at + length - 1] == data.data[at + length - 1 - back];
                 length++)
                if (length >= 3)
                    bits[at] = MIN(bits[at], 17 + bits[at + length]);
    }
    return (4 + (bits[0] + 7) / 8 + 3) / 4 * 4;
}

/* Bytes from a small alphabet, with copies of earlier runs, some from the window's very edge. */
static Bytes random_data(Arena *arena, Random *random, size_t size, uint32_t alphabet)
{
    uint8_t *data = ARENA_RAW(arena, uint8_t, size);
    for (size_t at = 0; at < size;) {
        size_t back =
            random_below(random, 3) ? 1 + random_below(random, 50) : 4094 + random_below(random, 5);
        bool copy = back <= at && random_below(random, 2);
        for (size_t end = at + 1 + random_below(random, 24); at < MIN(end, size); at++)
            data[at] = copy ? data[at - back] : (uint8_t)random_below(random, alphabet);
    }
    return (Bytes){data, size};
}

static void streams_are_right_and_as_short_as_can_be(void **state)
{
    (void)state;
    static const uint32_t ALPHABETS[] = {1, 2, 3, 16, 256};
    Random random = {1};
    for (size_t i = 0; i < 400; i++) {
        Task task = {0};
        size_t size = i < 4 ? 9000 : 1 + random_below(&random, i % 2 ? 400 : 24);
        Bytes stream, data = random_data(&task.arena, &random, size, ALPHABETS[(i + 1) % 5]);
        assert_true(lz77_pack(&task, "data", data, &stream));
        check_unpacks_to(stream, data);
        assert_int_equal(stream.size, shortest_stream(data));
        assert_true(bytes_equal(lz77_unpack(&task.arena, stream), data));
        task_free(&task);
    }
}

static Bytes noise(Arena *arena, size_t size)
{
    Random random = {2};
    uint8_t *data = ARENA_RAW(arena, uint8_t, size);
    for (size_t i = 0; i < size; i++)
        data[i] = (uint8_t)random_next(&random);
    return (Bytes){data, size};
}

static void noise_and_the_longest_data_still_pack(void **state)
{
    (void)state;
    Task task = {0};
    const Bytes cases[] = {noise(&task.arena, 28672),
                           random_data(&task.arena, &(Random){3}, LONGEST, 2)};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        Bytes stream;
        assert_true(lz77_pack(&task, "data", cases[i], &stream));
        check_unpacks_to(stream, cases[i]);
    }
    task_free(&task);
}

static void what_the_decoders_cannot_take_is_refused(void **state)
{
    (void)state;
    static const struct {
        size_t size;
        const char *cause;
    } CASES[] = {{0, "nothing"}, {LONGEST + 1, "65535"}, {30000, "one bank of 32768"}};
    for (size_t i = 0; i < COUNT_OF(CASES); i++) {
        Task task = {0};
        Bytes stream;
        assert_false(lz77_pack(&task, "data", noise(&task.arena, CASES[i].size), &stream));
        assert_int_equal(task.status, STATUS_REFUSED);
        assert_non_null(strstr(task.error.text, CASES[i].cause));
        task_free(&task);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(streams_are_right_and_as_short_as_can_be),
        cmocka_unit_test(noise_and_the_longest_data_still_pack),
        cmocka_unit_test(what_the_decoders_cannot_take_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
