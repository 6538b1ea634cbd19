#include "kinds/text/charset.h"

#include <string.h>
#include <utf8proc.h>

enum { LONGEST_CHARACTER = 32 };

static size_t code_length(const char *text)
{
    uint8_t lead = (uint8_t)text[0];
    return lead < 0x80 ? 1 : lead < 0xE0 ? 2 : lead < 0xF0 ? 3 : 4;
}

uint32_t character_code(const char *text)
{
    size_t length = code_length(text);
    uint32_t code = (uint8_t)text[0] & (length == 1 ? 0x7FU : 0x7FU >> length);
    for (size_t i = 1; i < length; i++)
        code = code << 6 | ((uint8_t)text[i] & 0x3FU);
    return code;
}

/* Latin accents, the Japanese voicing marks, the vowels and finals of a Korean syllable, and the
 * selectors that follow an emoji. */
static bool is_combining(uint32_t code)
{
    return (code >= 0x300 && code <= 0x36F) || code == 0x3099 || code == 0x309A ||
           (code >= 0x1161 && code <= 0x11C2) || (code >= 0xFE00 && code <= 0xFE0F);
}

size_t character_length(const char *text)
{
    size_t length = code_length(text);
    while (text[0] && text[0] != '\n' && length + 4 < LONGEST_CHARACTER &&
           is_combining(character_code(text + length)))
        length += code_length(text + length);
    return length;
}

unsigned character_line(const Value *value, size_t at)
{
    return value->lines ? value->lines[at] : value->line;
}

/* The first character of `text`, with its accents joined to it where Unicode has such a form. */
static const char *compose(const char *text, int32_t codes[LONGEST_CHARACTER + 1])
{
    const utf8proc_option_t options = UTF8PROC_STABLE | UTF8PROC_COMPOSE;
    size_t length = character_length(text);
    utf8proc_ssize_t count = 0;
    if (length > code_length(text))
        count = utf8proc_decompose((const uint8_t *)text, (utf8proc_ssize_t)length, codes,
                                   LONGEST_CHARACTER, options);
    if (count <= 0 || count > LONGEST_CHARACTER || utf8proc_reencode(codes, count, options) < 0) {
        memcpy(codes, text, length);
        ((char *)codes)[length] = 0;
    }
    return (const char *)codes;
}

void charset_set(Arena *arena, Charset *charset, const char *character, unsigned glyph)
{
    unsigned *number = ARENA_RAW(arena, unsigned, 1);
    *number = glyph;
    int32_t *codes = ARENA_RAW(arena, int32_t, LONGEST_CHARACTER + 1);
    *table_slot(arena, &charset->glyphs, compose(character, codes)) = number;
    charset->count = MAX(charset->count, glyph + 1);
}

int charset_find(const Charset *charset, const char *text)
{
    int32_t codes[LONGEST_CHARACTER + 1];
    const unsigned *number = table_get(&charset->glyphs, compose(text, codes));
    return number ? (int)*number : NO_GLYPH;
}

Charset charset_of_range(Arena *arena, uint32_t first, unsigned count)
{
    Charset charset = {.count = count};
    for (unsigned glyph = 0; glyph < count; glyph++) {
        char *character = ARENA_NEW(arena, char, sizeof(uint32_t) + 1);
        text_write_utf8(character, first + glyph);
        charset_set(arena, &charset, character, glyph);
        if (*character == ' ')
            ARRAY_PUSH(arena, &charset.spaces, glyph);
    }
    return charset;
}

/* Whether each line of the text fits a row of the picture. */
static bool lines_are_rows(const char *text, unsigned columns, unsigned rows)
{
    for (unsigned column = 0, row = 0; *text; text += character_length(text)) {
        if (*text == '\n') {
            column = 0;
            row++;
        } else if (++column > columns || row >= rows) {
            return false;
        }
    }
    return true;
}

/* A row that is one character too long would otherwise move all the glyphs after it. */
static bool check_lines(Task *task, const char *path, const Value *chars, unsigned columns,
                        unsigned rows)
{
    const char *text = chars->text;
    unsigned lines = 0, column = 0;
    size_t too_long = 0;
    for (size_t at = 0; text[at]; at += character_length(text + at)) {
        lines += text[at] != '\n' && column == 0;
        column = text[at] == '\n' ? 0 : column + 1;
        too_long = too_long || column <= columns ? too_long : at;
    }
    if (too_long && lines > 1 && lines == rows)
        return task_refuse_line(task, path, character_line(chars, too_long),
                                "this line of `chars` is longer than a row of the picture, which "
                                "has %u cells; look for a character too many, or correct `cell`",
                                columns);
    return true;
}

bool charset_parse(Task *task, const char *path, const Value *chars, unsigned columns,
                   unsigned rows, Charset *charset)
{
    const char *text = chars->text;
    if (text[text_utf8_prefix(text, strlen(text))] || !text[strspn(text, "\n")])
        return task_refuse_line(task, path, chars->line,
                                "`chars` must list the picture's characters, in UTF-8");
    if (!check_lines(task, path, chars, columns, rows))
        return false;
    bool by_rows = lines_are_rows(text, columns, rows);
    *charset = (Charset){0};
    for (unsigned glyph = 0, row = 0; *text; text += character_length(text)) {
        if (*text == '\n') {
            glyph = by_rows ? ++row * columns : glyph;
            continue;
        }
        const char *character = text_copy(&task->arena, text, character_length(text));
        unsigned line = character_line(chars, (size_t)(text - chars->text));
        if (glyph == columns * rows)
            return task_refuse_line(task, path, line,
                                    "the picture's %u cells end before `%s`; take the characters "
                                    "that it lacks out of `chars`, or correct `cell`",
                                    glyph, character);
        if (*text != ' ' && charset_find(charset, text) != NO_GLYPH)
            return task_refuse_line(task, path, line,
                                    "`%s` is in `chars` twice; write a space for a cell that is "
                                    "not to be used",
                                    character);
        if (*text == ' ')
            ARRAY_PUSH(&task->arena, &charset->spaces, glyph);
        charset_set(&task->arena, charset, character, glyph++);
    }
    return true;
}
