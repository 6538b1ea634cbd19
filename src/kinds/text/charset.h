/* Which character each glyph of a font stands for. */
#ifndef KINDS_TEXT_CHARSET_H
#define KINDS_TEXT_CHARSET_H

#include "base/table.h"
#include "settings/settings.h"

/* Glyphs are numbered as the picture's cells are, in reading order. */
typedef struct {
    Table glyphs; /* from a character, as UTF-8, to its number */
    unsigned count;
    ARRAY(unsigned) spaces; /* every glyph that was listed as a space */
} Charset;

enum { NO_GLYPH = -1 };

/* The bytes of the first character of UTF-8 text, with any accents that are typed after it. */
size_t character_length(const char *text);

uint32_t character_code(const char *text);

/* The line on which byte `at` of a setting's text stands. */
unsigned character_line(const Value *value, size_t at);

/* `count` characters whose codes follow each other. */
Charset charset_of_range(Arena *arena, uint32_t first, unsigned count);

/* From the key `chars`, for a picture of so many cells. `path` is the file to name. */
bool charset_parse(Task *task, const char *path, const Value *chars, unsigned columns,
                   unsigned rows, Charset *charset);

/* Makes `glyph` the one for `character`, whether its accents are typed with it or after it. */
void charset_set(Arena *arena, Charset *charset, const char *character, unsigned glyph);

/* The glyph of the first character of `text`, or NO_GLYPH. */
int charset_find(const Charset *charset, const char *text);

#endif
