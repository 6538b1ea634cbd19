#include "base/text.h"

#include <ctype.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

char *text_copy(Arena *arena, const char *text, size_t length)
{
    char *copy = memcpy(ARENA_RAW(arena, char, length + 1), text, length);
    copy[length] = 0;
    return copy;
}

char *text_without_end(Arena *arena, const char *text, const char *end)
{
    return text_copy(arena, text, strlen(text) - (text_ends_with(text, end) ? strlen(end) : 0));
}

char *text_join(Arena *arena, const char *first, const char *second)
{
    char *both = ARENA_RAW(arena, char, strlen(first) + strlen(second) + 1);
    stpcpy(stpcpy(both, first), second);
    return both;
}

char *text_printf(Arena *arena, const char *format, ...)
{
    Buffer buffer = {.arena = arena};
    va_list arguments;
    va_start(arguments, format);
    buffer_vprintf(&buffer, format, arguments);
    va_end(arguments);
    return buffer_text(&buffer);
}

char *text_upper(Arena *arena, const char *text)
{
    char *copy = text_copy(arena, text, strlen(text));
    for (char *c = copy; *c; c++)
        *c = (char)toupper((uint8_t)*c);
    return copy;
}

char *text_symbol(Arena *arena, const char *text)
{
    char *symbol = text_copy(arena, text, strlen(text));
    for (char *c = symbol; *c; c++)
        if (!isalnum((uint8_t)*c))
            *c = '_';
    return symbol;
}

bool text_equal(const char *a, const char *b)
{
    return strcmp(a, b) == 0;
}

bool text_starts_with(const char *text, const char *start)
{
    return strncmp(text, start, strlen(start)) == 0;
}

bool text_ends_with(const char *text, const char *end)
{
    size_t length = strlen(text), tail = strlen(end);
    return tail <= length && strcasecmp(text + length - tail, end) == 0;
}

Texts text_split(Arena *arena, const char *text, const char *separators)
{
    Texts words = {0};
    while (*(text += strspn(text, separators))) {
        size_t length = strcspn(text, separators);
        ARRAY_PUSH(arena, &words, text_copy(arena, text, length));
        text += length;
    }
    return words;
}

bool texts_contain(const Texts *texts, const char *text)
{
    for (size_t i = 0; i < texts->count; i++)
        if (text_equal(texts->items[i], text))
            return true;
    return false;
}

static int compare_texts(const void *a, const void *b)
{
    return strcmp(*(const char *const *)a, *(const char *const *)b);
}

void texts_sort(Texts *texts)
{
    if (texts->count)
        qsort(texts->items, texts->count, sizeof *texts->items, compare_texts);
}

unsigned text_distance(const char *a, const char *b)
{
    enum { LONGEST = 40 }; /* beyond any name that we suggest */
    size_t rows = strnlen(a, LONGEST), columns = strnlen(b, LONGEST);
    unsigned cost[LONGEST + 1][LONGEST + 1] = {{0}};
    for (size_t i = 0; i <= rows; i++) {
        for (size_t j = 0; j <= columns; j++) {
            if (i == 0 || j == 0) {
                cost[i][j] = (unsigned)(i + j);
                continue;
            }
            unsigned best = MIN(cost[i - 1][j], cost[i][j - 1]) + 1;
            best = MIN(best, cost[i - 1][j - 1] + (strncasecmp(a + i - 1, b + j - 1, 1) != 0));
            if (i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1])
                best = MIN(best, cost[i - 2][j - 2] + 1);
            cost[i][j] = best;
        }
    }
    return cost[rows][columns];
}

/* A word cut short or run on: "meta", "flipped". */
static bool is_part(const char *word, const char *candidate)
{
    return MIN(strlen(word), strlen(candidate)) > 2 &&
           (strstr(candidate, word) || strstr(word, candidate));
}

bool text_is_near(const char *word, const char *candidate)
{
    enum { LETTERS_FOR_A_SLIP = 3 };
    return is_part(word, candidate) ||
           text_distance(word, candidate) <= strlen(word) / LETTERS_FOR_A_SLIP;
}

const char *text_nearest(const char *word, const char *const *candidates, size_t count)
{
    const char *nearest = NULL;
    unsigned least = UINT_MAX;
    for (size_t i = 0; i < count; i++) {
        unsigned distance = 2 * text_distance(word, candidates[i]);
        /* A part is as near as a slip of two letters. */
        if (is_part(word, candidates[i]))
            distance = MIN(distance, 3);
        if (distance < least) {
            least = distance;
            nearest = candidates[i];
        }
    }
    return nearest;
}

char *text_write_utf8(char *out, uint32_t point)
{
    static const uint8_t LEADS[] = {0, 0xC0, 0xE0, 0xF0};
    int more = (point >= 0x80) + (point >= 0x800) + (point >= 0x10000);
    *out++ = (char)(LEADS[more] | point >> 6 * more);
    while (more--)
        *out++ = (char)(0x80 | (point >> 6 * more & 0x3F));
    return out;
}

size_t text_utf8_prefix(const char *text, size_t length)
{
    static const uint32_t SMALLEST[] = {0, 0x80, 0x800, 0x10000};
    const uint8_t *bytes = (const uint8_t *)text;
    size_t at = 0;
    while (at < length) {
        uint8_t lead = bytes[at];
        size_t more = lead < 0x80 ? 0 : lead < 0xE0 ? 1 : lead < 0xF0 ? 2 : 3;
        if (more && (lead < 0xC0 || lead > 0xF4 || length - at <= more))
            break;
        uint32_t point = more ? lead & (0x3FU >> more) : lead;
        for (size_t i = 1; i <= more; i++) {
            if ((bytes[at + i] & 0xC0) != 0x80)
                return at;
            point = point << 6 | (bytes[at + i] & 0x3FU);
        }
        if (point < SMALLEST[more] || point > 0x10FFFF || (point >= 0xD800 && point < 0xE000))
            break;
        at += more + 1;
    }
    return at;
}
