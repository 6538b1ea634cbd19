#include "compress/matches.h"

#include <string.h>

enum {
    HASH_BITS = 14,
    SLACK = 8,   /* bytes are compared eight at a time */
    ENOUGH = 64, /* within a match this long, a better one seldom pays for the search */
    NEAREST = 256,
    FURTHEST_MID = 512,
    FURTHEST_EIGHT = 2048,
};

/* The places with one hash, latest first. A place is stored plus 1, so that 0 ends a chain. */
typedef struct {
    uint16_t latest[1 << HASH_BITS];
    uint16_t *earlier;
} Chains;

struct Matcher {
    uint8_t *data;
    size_t size, at;
    Chains pairs, aligned_pairs, fours;
    Matches matches;
};

Matcher *matcher_new(Arena *arena, Bytes data)
{
    Matcher *matcher = ARENA_NEW(arena, Matcher, 1);
    matcher->data = memcpy(ARENA_NEW(arena, uint8_t, data.size + SLACK), data.data, data.size);
    matcher->size = data.size;
    matcher->pairs.earlier = ARENA_RAW(arena, uint16_t, data.size);
    matcher->aligned_pairs.earlier = ARENA_RAW(arena, uint16_t, data.size);
    matcher->fours.earlier = ARENA_RAW(arena, uint16_t, data.size);
    return matcher;
}

static inline unsigned common_length(const uint8_t *a, const uint8_t *b, unsigned most)
{
    for (unsigned length = 0; length < most; length += SLACK) {
        uint64_t x, y;
        memcpy(&x, a + length, sizeof x);
        memcpy(&y, b + length, sizeof y);
        if (x != y)
            return MIN(most, length + (unsigned)__builtin_clzll(bytes_big_endian(x ^ y)) / 8);
    }
    return most;
}

unsigned matcher_length(const Matcher *matcher, size_t at, size_t distance)
{
    const uint8_t *here = matcher->data + at;
    return common_length(here, here - distance, (unsigned)MIN(TOKEN_LONGEST, matcher->size - at));
}

static inline void keep_longer(Matches *matches, Source source, unsigned length, size_t distance)
{
    if (length > matches->length[source]) {
        matches->length[source] = (uint16_t)length;
        matches->distance[source] = (uint16_t)distance;
    }
}

static inline void try_distance(Matcher *matcher, size_t distance)
{
    Matches *matches = &matcher->matches;
    unsigned length =
        common_length(matcher->data + matcher->at, matcher->data + matcher->at - distance,
                      matches->length[FROM_STREAM]);
    if (distance <= FURTHEST_MID)
        keep_longer(matches, distance <= NEAREST ? FROM_NEAR : FROM_MID, length, distance);
    if (distance % 8 == 0 && distance <= FURTHEST_EIGHT)
        keep_longer(matches, FROM_EIGHT, length, distance);
    keep_longer(matches, FROM_FAR, length, distance);
}

/* Adds this place to the chain of `key`, and tries so many of the places before it. */
static inline void search(Matcher *matcher, Chains *chains, uint32_t key, unsigned steps,
                          size_t furthest)
{
    uint16_t *latest = &chains->latest[key * 2654435761U >> (32 - HASH_BITS)];
    size_t after = matcher->at + 1, place = *latest;
    chains->earlier[matcher->at] = *latest;
    *latest = (uint16_t)after;
    for (; steps > 0 && place > 0 && after - place <= furthest; steps--) {
        try_distance(matcher, after - place);
        place = chains->earlier[place - 1];
    }
}

/* Carries a run of bytes that start at `first` and go up by `step` on from the place before. */
static void extend_run(Matcher *matcher, Source source, unsigned first, unsigned step)
{
    Matches *matches = &matcher->matches;
    const uint8_t *here = matcher->data + matcher->at;
    unsigned length = matches->length[source];
    while (length < matches->length[FROM_STREAM] &&
           here[length] == (uint8_t)(first + length * step))
        length++;
    matches->length[source] = (uint16_t)length;
}

const Matches *matcher_next(Matcher *matcher)
{
    Matches *matches = &matcher->matches;
    size_t at = matcher->at;
    const uint8_t *here = matcher->data + at;
    for (Source source = 0; source < SOURCE_COUNT; source++)
        if (matches->length[source] > 0)
            matches->length[source]--;
    matches->length[FROM_STREAM] = (uint16_t)MIN(TOKEN_LONGEST, matcher->size - at);

    extend_run(matcher, FROM_ZEROS, 0, 0);
    extend_run(matcher, FROM_ONES, UINT8_MAX, 0);
    if (at > 0)
        extend_run(matcher, FROM_RISE, here[-1] + 1U, 1);
    for (Source source = FROM_BACK1; source <= FROM_FAR; source++) {
        size_t distance = source < FROM_NEAR ? source_distance(source) : matches->distance[source];
        unsigned known = matches->length[source];
        if (distance > 0 && distance <= at)
            matches->length[source] += (uint16_t)common_length(
                here + known, here + known - distance, matches->length[FROM_STREAM] - known);
    }

    unsigned steps = matches->length[FROM_FAR] > ENOUGH ? 0 : 32;
    uint32_t pair = (uint32_t)(here[0] | here[1] << 8);
    search(matcher, &matcher->pairs, pair, steps, SIZE_MAX);
    search(matcher, &matcher->aligned_pairs, pair | (uint32_t)(at % 8) << 16, steps,
           FURTHEST_EIGHT);
    search(matcher, &matcher->fours, pair | (uint32_t)(here[2] | here[3] << 8) << 16, 2 * steps,
           SIZE_MAX);
    matcher->at++;
    return matches;
}
