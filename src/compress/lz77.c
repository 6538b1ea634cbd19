/* Every match costs 17 bits and every literal 9, whatever the distance, so the longest match at
 * each place is all that an optimal parse needs: any shorter one is a prefix of it. */
#include "compress/lz77.h"

#include <string.h>

enum {
    TAG = 0x10,
    HEADER_SIZE = 4,
    PADDING = 4,
    LONGEST_DATA = 65535,
    LONGEST_STREAM = 32768,
    SHORTEST_MATCH = 3,
    LONGEST_MATCH = 18,
    WINDOW = 4096,
    GROUP_ITEMS = 8,
    LITERAL_BITS = 9,
    MATCH_BITS = 17,
    HASH_BITS = 13,
    SLACK = 32 /* after the data, so that comparing may read whole words */
};

typedef struct {
    uint16_t distance;
    uint8_t length; /* 1 for a literal */
} Step;

/* Places with one hash form a binary tree: sorted by the bytes that start there, newer above
 * older. Hash chains would be slow on tiles, where a few patterns fill the window. A link is a
 * place plus one, or 0. */
typedef struct {
    const uint8_t *data;
    uint16_t roots[1 << HASH_BITS];
    uint16_t children[2 * WINDOW][2];
} Finder;

/* Eight bytes as a number that sorts as they do. */
static inline uint64_t word_at(const uint8_t *at)
{
    return (uint64_t)at[0] << 56 | (uint64_t)at[1] << 48 | (uint64_t)at[2] << 40 |
           (uint64_t)at[3] << 32 | (uint64_t)at[4] << 24 | (uint64_t)at[5] << 16 |
           (uint64_t)at[6] << 8 | at[7];
}

static inline unsigned common_length(const uint8_t *a, const uint8_t *b)
{
    for (unsigned length = 0; length < LONGEST_MATCH; length += sizeof(uint64_t)) {
        uint64_t difference = word_at(a + length) ^ word_at(b + length);
        if (difference)
            return length + (unsigned)__builtin_clzll(difference) / 8;
    }
    return LONGEST_MATCH;
}

/* Makes `place` the root of its tree. The way down passes its longest match. */
static Step find_match(Finder *finder, unsigned place)
{
    const uint8_t *here = finder->data + place;
    uint32_t start = (uint32_t)(word_at(here) >> (64 - 8 * SHORTEST_MATCH));
    uint16_t *root = &finder->roots[start * 0x9E3779B1U >> (32 - HASH_BITS)];
    uint16_t *own = finder->children[place % (2 * WINDOW)], *open[2] = {&own[0], &own[1]};
    unsigned link = *root, oldest = place > WINDOW ? place - WINDOW : 0, best = 0;
    *root = (uint16_t)(place + 1);
    uint16_t rest[2] = {0, 0};
    while (link > oldest) {
        const uint8_t *there = finder->data + link - 1;
        uint16_t *children = finder->children[(link - 1) % (2 * WINDOW)];
        unsigned length = MIN(common_length(here, there), LONGEST_MATCH);
        best = MAX(best, length << 16 | link);
        if (length == LONGEST_MATCH) {
            memcpy(rest, children, sizeof rest);
            break;
        }
        bool side = there[length] > here[length];
        *open[side] = (uint16_t)link;
        open[side] = &children[!side];
        link = children[!side];
    }
    *open[0] = rest[0];
    *open[1] = rest[1];
    return (Step){(uint16_t)(place + 1 - (best & 0xFFFF)), (uint8_t)(best >> 16)};
}

/* Cuts each longest match to the length that is cheapest from there to the end. */
static void choose_steps(Arena *arena, Step *steps, size_t size)
{
    uint32_t *bits = ARENA_RAW(arena, uint32_t, size + 1);
    bits[size] = 0;
    for (size_t at = size; at--;) {
        unsigned longest = (unsigned)MIN(steps[at].length, size - at);
        uint32_t best = (bits[at + 1] + LITERAL_BITS) << 8 | 1;
        /* Stopping short pays only if the next match would else be too short to be one, and then
         * the last places before the end of this match are as good as any earlier. */
        for (unsigned cut = 0; cut < SHORTEST_MATCH && longest >= SHORTEST_MATCH + cut; cut++)
            best = MIN(best, (bits[at + longest - cut] + MATCH_BITS) << 8 | (longest - cut));
        bits[at] = best >> 8;
        steps[at].length = (uint8_t)best;
    }
}

static Bytes write_stream(Arena *arena, Bytes data, const Step *steps)
{
    uint8_t *out = ARENA_RAW(arena, uint8_t, HEADER_SIZE + data.size * 9 / 8 + 1 + PADDING);
    const uint8_t header[HEADER_SIZE] = {TAG, (uint8_t)data.size, (uint8_t)(data.size >> 8), 0};
    memcpy(out, header, sizeof header);
    size_t size = HEADER_SIZE, flags = 0;
    for (size_t at = 0, item = 0; at < data.size; at += steps[at].length, item++) {
        if (item % GROUP_ITEMS == 0)
            out[flags = size++] = 0;
        if (steps[at].length < SHORTEST_MATCH) {
            out[size++] = data.data[at];
            continue;
        }
        unsigned back = steps[at].distance - 1U;
        out[flags] |= (uint8_t)(0x80U >> item % GROUP_ITEMS);
        out[size++] = (uint8_t)((unsigned)(steps[at].length - SHORTEST_MATCH) << 4 | back >> 8);
        out[size++] = (uint8_t)back;
    }
    while (size % PADDING)
        out[size++] = 0;
    return (Bytes){out, size};
}

bool lz77_pack(Task *task, const char *subject, Bytes data, Bytes *stream)
{
    if (!data.size)
        return task_refuse(task, subject, "there is nothing to compress; turn `lz` off");
    if (data.size > LONGEST_DATA)
        return task_refuse(task, subject,
                           "%zu bytes are too many for `lz`, whose decoder takes %d; "
                           "split the file or turn `lz` off",
                           data.size, LONGEST_DATA);
    Arena scratch = {0};
    Finder *finder = ARENA_NEW(&scratch, Finder, 1);
    finder->data = memcpy(ARENA_NEW(&scratch, uint8_t, data.size + SLACK), data.data, data.size);
    Step *steps = ARENA_RAW(&scratch, Step, data.size);
    for (unsigned place = 0; place < data.size; place++)
        steps[place] = find_match(finder, place);
    choose_steps(&scratch, steps, data.size);
    *stream = write_stream(&task->arena, data, steps);
    arena_free(&scratch);
    if (stream->size > LONGEST_STREAM)
        return task_refuse(task, subject,
                           "%zu bytes compress to %zu, and an `lz` stream must fit one bank of %d; "
                           "split the file or turn `lz` off",
                           data.size, stream->size, LONGEST_STREAM);
    return true;
}

Bytes lz77_unpack(Arena *arena, Bytes stream)
{
    size_t size = stream.data[1] | (size_t)stream.data[2] << 8;
    uint8_t *out = ARENA_RAW(arena, uint8_t, size);
    const uint8_t *in = stream.data + HEADER_SIZE;
    unsigned flags = 0;
    for (size_t at = 0, item = 0; at < size; item++, flags <<= 1) {
        if (item % GROUP_ITEMS == 0)
            flags = *in++;
        if (!(flags & 0x80)) {
            out[at++] = *in++;
            continue;
        }
        size_t distance = ((in[0] & 15U) << 8 | in[1]) + 1;
        for (size_t end = at + (in[0] >> 4) + SHORTEST_MATCH; at < end; at++)
            out[at] = out[at - distance];
        in += 2;
    }
    return (Bytes){out, size};
}
