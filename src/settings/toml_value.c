#include "settings/toml_value.h"

#include "base/text.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

enum { LONGEST_NUMBER = 80, LONGEST_QUOTE = 40 };

/* Each letter that may follow a backslash, and what it stands for. */
static const char ESCAPE_LETTERS[] = "btnfr\"\\", ESCAPED[] = "\b\t\n\f\r\"\\";

void scan_spaces(Scanner *scanner)
{
    while (scan_peek(scanner) == ' ' || scan_peek(scanner) == '\t')
        scanner->at++;
}

void scan_comment(Scanner *scanner)
{
    scan_spaces(scanner);
    if (scan_peek(scanner) == '#')
        while (!scan_at_line_end(scanner))
            scanner->at++;
}

void scan_blank_lines(Scanner *scanner)
{
    for (;; scanner->line++) {
        scan_comment(scanner);
        scan_accept(scanner, '\r');
        if (!scan_accept(scanner, '\n'))
            return;
    }
}

static bool looks_at(const Scanner *scanner, const char *text)
{
    size_t length = strlen(text);
    return (size_t)(scanner->end - scanner->at) >= length && memcmp(scanner->at, text, length) == 0;
}

static int quote_length(const char *text, size_t length)
{
    return (int)text_utf8_prefix(text, MIN(length, LONGEST_QUOTE));
}

bool scan_refuse_unexpected(Scanner *scanner, const char *wanted)
{
    static const struct {
        const char *start, *advice;
    } SLIPS[] = {
        {";", "a comment starts with #"},
        {"//", "a comment starts with #"},
        {"\xC2\xA0", "that is a no-break space, so retype it as a plain one"},
        {"\xE2\x80\x8B", "that starts with an invisible zero-width space, so retype the line"},
        {"\xEF\xBB\xBF", "that starts with an invisible byte-order mark, so retype the line"},
        {"\xE2\x80\x9C", "type straight quotes (\"), not curly ones"},
        {"\xE2\x80\x98", "type straight quotes (\"), not curly ones"},
        {"<<<<<<<", "finish the merge"},
        {"```", "remove the Markdown fence that was pasted with the settings"},
    };
    Scanner rest = *scanner;
    while (!scan_at_line_end(&rest))
        rest.at++;
    if (rest.at == scanner->at)
        return scan_refuse(scanner, "expected %s before the end of the line", wanted);
    const char *advice = "";
    for (size_t i = 0; i < COUNT_OF(SLIPS); i++)
        if (looks_at(scanner, SLIPS[i].start))
            advice = SLIPS[i].advice;
    return scan_refuse(scanner, "expected %s, not `%.*s`%s%s", wanted,
                       quote_length(scanner->at, (size_t)(rest.at - scanner->at)), scanner->at,
                       *advice ? "; " : "", advice);
}

/* 16 for what is no digit. */
static int digit_value(char c)
{
    int letter = c | 0x20;
    return c >= '0' && c <= '9' ? c - '0' : letter >= 'a' && letter <= 'f' ? letter - 'a' + 10 : 16;
}

/* Copies one or more digits, without the underscores that may stand between them. */
static bool copy_digits(Scanner *word, int base, char **out)
{
    do {
        if (digit_value(scan_peek(word)) >= base)
            return false;
        *(*out)++ = *word->at++;
    } while (scan_accept(word, '_') || digit_value(scan_peek(word)) < base);
    return true;
}

static bool copy_one_of(Scanner *word, char first, char second, char **out)
{
    if (!scan_accept(word, first) && !scan_accept(word, second))
        return false;
    *(*out)++ = word->at[-1];
    return true;
}

/* Checks TOML's spelling, which is stricter than C's, and leaves the arithmetic to the library. */
static bool parse_number(Scanner word, TomlValue *value)
{
    char plain[LONGEST_NUMBER + 1], *out = plain;
    int base = looks_at(&word, "0x")   ? 16
               : looks_at(&word, "0o") ? 8
               : looks_at(&word, "0b") ? 2
                                       : 10;
    if (word.end - word.at > LONGEST_NUMBER)
        return false;
    if (base == 10)
        copy_one_of(&word, '+', '-', &out);
    else
        word.at += 2;
    const char *digits = out;
    if (!copy_digits(&word, base, &out) || (base == 10 && *digits == '0' && out - digits > 1))
        return false;
    const char *whole_end = out;
    if (base == 10 && copy_one_of(&word, '.', '.', &out) && !copy_digits(&word, base, &out))
        return false;
    if (base == 10 && copy_one_of(&word, 'e', 'E', &out)) {
        copy_one_of(&word, '+', '-', &out);
        if (!copy_digits(&word, base, &out))
            return false;
    }
    *out = 0;
    errno = 0;
    value->type = out == whole_end ? TOML_INTEGER : TOML_FLOAT;
    if (value->type == TOML_INTEGER)
        value->integer = strtoll(plain, NULL, base);
    else
        value->real = strtod(plain, NULL);
    return word.at == word.end && errno == 0;
}

TomlValue toml_word(Arena *arena, const char *word, size_t length)
{
    Scanner scanner = {.at = word, .end = word + length};
    TomlValue value = {TOML_BOOLEAN, .source = word, .length = (uint32_t)length};
    value.integer = length == strlen("true") && looks_at(&scanner, "true");
    if (value.integer || (length == strlen("false") && looks_at(&scanner, "false")) ||
        parse_number(scanner, &value))
        return value;
    value.type = TOML_STRING;
    value.text = text_copy(arena, word, length);
    return value;
}

static bool refuse_word(Scanner *scanner, const char *word)
{
    int length = quote_length(word, strlen(word));
    const char *upper = text_upper(&scanner->task->arena, word);
    if (text_equal(upper, "TRUE") || text_equal(upper, "FALSE") || text_equal(upper, "YES") ||
        text_equal(upper, "NO"))
        return scan_refuse(scanner, "`%s` is not a value; write true or false", word);
    if (strchr("0123456789+-.$", word[0]) || text_equal(word, "inf") || text_equal(word, "nan"))
        return scan_refuse(scanner,
                           "`%.*s` is not a number that is supported; write it like 16, 0x10 or "
                           "0.5, with no leading zero, and put any other text in quotes",
                           length, word);
    return scan_refuse(scanner, "`%.*s` is not a value; put text in quotes: \"%.*s\"", length, word,
                       length, word);
}

bool scan_word(Scanner *scanner, TomlValue *value)
{
    const char *start = scanner->at;
    for (char c; (c = scan_peek(scanner)) > ' ' && c < 0x7F && !strchr(",]}#;", c);)
        scanner->at++;
    if (scanner->at == start && scan_peek(scanner) == '#')
        return scan_refuse(scanner, "the value is missing, as # starts a comment; a colour goes in "
                                    "quotes: \"#ff00ff\"");
    if (scanner->at == start)
        return scan_refuse_unexpected(scanner, "a value");
    *value = toml_word(&scanner->task->arena, start, (size_t)(scanner->at - start));
    return value->type != TOML_STRING || refuse_word(scanner, value->text);
}

/* After the backslash. */
static bool scan_escape(Scanner *scanner, char **out)
{
    static const char ADVICE[] = "write a path with /, and a backslash as \\\\";
    char letter = *scanner->at++;
    const char *simple = strchr(ESCAPE_LETTERS, letter);
    if (simple) {
        *(*out)++ = ESCAPED[simple - ESCAPE_LETTERS];
        return true;
    }
    int digits = letter == 'u' ? 4 : letter == 'U' ? 8 : -1;
    uint32_t point = 0;
    for (; digits > 0 && digit_value(scan_peek(scanner)) < 16; digits--)
        point = point << 4 | (uint32_t)digit_value(*scanner->at++);
    if (digits != 0)
        return scan_refuse(scanner, "a backslash in the string starts no escape; %s", ADVICE);
    if (point == 0 || point > 0x10FFFF || (point >= 0xD800 && point < 0xE000))
        return scan_refuse(scanner, "the character U+%04X is not supported; remove it", point);
    *out = text_write_utf8(*out, point);
    return true;
}

/* The first of the quotes that close the string, or NULL. */
static const char *find_string_end(Scanner rest, const char *quotes)
{
    bool multiline = quotes[1];
    while (!looks_at(&rest, quotes)) {
        if (quotes[0] == '"')
            scan_accept(&rest, '\\');
        if (multiline ? rest.at == rest.end : scan_at_line_end(&rest))
            return NULL;
        rest.at++;
    }
    /* One or two quotes may stand just inside the closing three. */
    const char *end = rest.at;
    while (multiline && end < rest.at + 2 && rest.end - end > 3 && end[3] == quotes[0])
        end++;
    return end;
}

static bool scan_line_end(Scanner *scanner)
{
    scan_accept(scanner, '\r');
    bool found = scan_accept(scanner, '\n');
    scanner->line += found;
    return found;
}

/* After a backslash that ends its line, all up to the next word is left out. */
static bool scan_continuation(Scanner *scanner)
{
    Scanner rest = *scanner;
    for (scan_spaces(&rest); scan_line_end(&rest);)
        scan_spaces(&rest);
    if (rest.line == scanner->line)
        return false;
    *scanner = rest;
    return true;
}

bool scan_string(Scanner *scanner, TomlValue *value)
{
    const char *three = scan_peek(scanner) == '"' ? "\"\"\"" : "'''";
    bool multiline = looks_at(scanner, three);
    const char *quotes = multiline ? three : three + 2;
    scanner->at += strlen(quotes);
    const char *end = find_string_end(*scanner, quotes);
    if (!end)
        return multiline ? scan_refuse(scanner, "the string never ends; close it with %s", three)
                         : scan_refuse(scanner,
                                       "the string does not end on its line; close it with %s, or "
                                       "put text of several lines between %s",
                                       quotes, three);
    size_t room = (size_t)(end - scanner->at) + 1;
    char *text = ARENA_RAW(&scanner->task->arena, char, room), *out = text;
    uint32_t *lines = multiline ? ARENA_RAW(&scanner->task->arena, uint32_t, room) : NULL;
    scan_line_end(scanner);
    while (scanner->at < end) {
        uint32_t line = scanner->line;
        const char *written = out;
        if (scan_line_end(scanner))
            *out++ = '\n';
        else if (quotes[0] != '"' || !scan_accept(scanner, '\\'))
            *out++ = *scanner->at++;
        else if (!scan_continuation(scanner) && !scan_escape(scanner, &out))
            return false;
        for (; lines && written < out; written++)
            lines[written - text] = line;
    }
    *out = 0;
    scanner->at += strlen(quotes);
    *value = (TomlValue){TOML_STRING, .text = text, .lines = lines};
    return true;
}

void toml_write_string(Buffer *out, const char *text)
{
    buffer_add_byte(out, '"');
    for (; *text; text++) {
        const char *escaped = strchr(ESCAPED, *text);
        if (escaped)
            buffer_printf(out, "\\%c", ESCAPE_LETTERS[escaped - ESCAPED]);
        else if ((uint8_t)*text < ' ' || *text == 0x7F)
            buffer_printf(out, "\\u%04X", (unsigned)*text);
        else
            buffer_add_byte(out, (uint8_t)*text);
    }
    buffer_add_byte(out, '"');
}
