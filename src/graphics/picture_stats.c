#include "graphics/picture_stats.h"

#include "snes/tally.h"

void picture_describe(Arena *arena, const Picture *picture, Stats *stats)
{
    enum { RGB_VALUES = 1 << 24, WORD_BITS = 64 };
    uint64_t *seen = ARENA_NEW(arena, uint64_t, RGB_VALUES / WORD_BITS);
    ColorTally tally = {0};
    int64_t distinct = 0, transparent = 0;
    for (size_t at = 0; at < (size_t)picture->width * picture->height; at++) {
        Rgba pixel = picture_pixel(picture, at);
        if (pixel.a < ALPHA_OPAQUE_FROM) {
            transparent++;
            continue;
        }
        unsigned rgb = (unsigned)(pixel.r << 16 | pixel.g << 8 | pixel.b);
        uint64_t bit = UINT64_C(1) << rgb % WORD_BITS;
        distinct += !(seen[rgb / WORD_BITS] & bit);
        seen[rgb / WORD_BITS] |= bit;
        tally_add(&tally, color_from_rgba(pixel));
    }
    stats_int(stats, "width", picture->width);
    stats_int(stats, "height", picture->height);
    stats_flag(stats, "indexed", picture->indices != NULL);
    stats_int(stats, "distinct_colors", distinct);
    stats_int(stats, "distinct_15_bit_colors", tally.count);
    stats_int(stats, "transparent_pixels", transparent);
}
