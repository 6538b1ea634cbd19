/* Strings. Case means ASCII case, whatever the locale. */
#ifndef BASE_TEXT_H
#define BASE_TEXT_H

#include "base/buffer.h"

#define SYMBOL_CHARACTERS "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789_"

typedef ARRAY(const char *) Texts;

char *text_copy(Arena *arena, const char *text, size_t length);
char *text_without_end(Arena *arena, const char *text, const char *end); /* if it has that end */
char *text_join(Arena *arena, const char *first, const char *second);
char *text_printf(Arena *arena, const char *format, ...) PRINTF_LIKE(2, 3);
char *text_upper(Arena *arena, const char *text);
char *text_symbol(Arena *arena, const char *text); /* with _ for all but letters and digits */

bool text_equal(const char *a, const char *b);
bool text_starts_with(const char *text, const char *start);
bool text_ends_with(const char *text, const char *end); /* in either case */

/* The runs of `text` between the characters of `separators`. */
Texts text_split(Arena *arena, const char *text, const char *separators);

bool texts_contain(const Texts *texts, const char *text);
void texts_sort(Texts *texts); /* by bytes */

/* The candidate that `word` is most likely a slip for; NULL only if there are no candidates. */
const char *text_nearest(const char *word, const char *const *candidates, size_t count);

/* Whether `word` may well be a slip for the candidate, so that suggesting it helps. */
bool text_is_near(const char *word, const char *candidate);

/* Letters inserted, deleted, changed or swapped to get from one word to the other. */
unsigned text_distance(const char *a, const char *b);

/* Writes a code point as up to four bytes, and returns their end. */
char *text_write_utf8(char *out, uint32_t point);

/* How many leading bytes are valid UTF-8. */
size_t text_utf8_prefix(const char *text, size_t length);

#endif
