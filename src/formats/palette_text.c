/* Palettes that are text. A line that cannot be read is refused, never skipped, since that would
 * move every later colour. */
#include "formats/palette_forms.h"

#include <stdlib.h>
#include <string.h>

typedef enum { LIST, GIMP, JASC, PAINT_NET } Form;

enum { HEX_DIGITS = 6, LONGEST_QUOTE = 40, JASC_HEADER_LINES = 3 };

static const char BLANKS[] = " \t", SEPARATORS[] = " \t,", HEX[] = "0123456789abcdefABCDEF";

static const char *after_bom(Bytes file)
{
    const char *text = (const char *)file.data;
    return text_starts_with(text, "\xEF\xBB\xBF") ? text + 3 : text;
}

static Form find_form(const char *text)
{
    text += strspn(text, " \t\r\n");
    return text_starts_with(text, "GIMP Palette")                                       ? GIMP
           : text_starts_with(text, "JASC-PAL")                                         ? JASC
           : text[0] == ';' && (strstr(text, "paint.net") || strstr(text, "Paint.NET")) ? PAINT_NET
                                                                                        : LIST;
}

/* Two-byte characters, of which the first few are all ASCII. */
static bool is_utf16(Bytes file)
{
    enum { SAMPLE = 14 };
    bool little = file.size >= SAMPLE && !memcmp(file.data, "\xFF\xFE", 2);
    bool utf16 = little || (file.size >= SAMPLE && !memcmp(file.data, "\xFE\xFF", 2));
    for (size_t at = 2; utf16 && at < SAMPLE; at += 2)
        utf16 = file.data[at + little] == 0 && file.data[at + !little] != 0;
    return utf16;
}

bool palette_is_text(const char *path, Bytes file)
{
    const char *text = after_bom(file);
    if (find_form(text) != LIST || is_utf16(file) || text_ends_with(path, ".hex") ||
        text_ends_with(path, ".gpl") || text_ends_with(path, ".txt"))
        return true;
    for (size_t at = 0; at < file.size; at++)
        if (!file.data[at] || (file.data[at] < ' ' && !strchr("\t\r\n", file.data[at])))
            return false;
    return text_utf8_prefix((const char *)file.data, file.size) == file.size &&
           file.size > HEX_DIGITS && (strpbrk(text, "\r\n") || text[0] == '#' || strchr(text, ','));
}

/* In a list, # also starts a colour. */
static bool is_comment(const char *text, Form form)
{
    return !text[0] || text[0] == ';' || text_starts_with(text, "//") ||
           (text[0] == '#' && (form == GIMP || strchr(" \t#", text[1])));
}

/* Three numbers up to 255. What follows them is an alpha or a name, where the form has those. */
static bool parse_decimal(const char *text, Form form, Rgba *color)
{
    uint8_t channels[3];
    for (size_t i = 0; i < COUNT_OF(channels); i++) {
        size_t digits = strspn(text, "0123456789");
        long value = strtol(text, NULL, 10);
        if (digits == 0 || digits > 3 || value > UINT8_MAX || !strchr(SEPARATORS, text[digits]))
            return false;
        channels[i] = (uint8_t)value;
        text += digits + strspn(text + digits, SEPARATORS);
    }
    *color = (Rgba){channels[0], channels[1], channels[2], UINT8_MAX};
    return form != LIST || is_comment(text, form);
}

/* Moves `text` past one colour, which may stand in quotes. Paint.NET puts alpha first. */
static bool parse_hex(const char **text, Form form, Rgba *color)
{
    const char *at = *text + (**text == '"');
    at += *at == '#' || *at == '$' ? 1 : text_starts_with(at, "0x") ? 2 : 0;
    size_t digits = strspn(at, HEX);
    if (digits != HEX_DIGITS && !(form == PAINT_NET && digits == HEX_DIGITS + 2))
        return false;
    unsigned long value = strtoul(at, NULL, 16);
    *color = (Rgba){(uint8_t)(value >> 16), (uint8_t)(value >> 8), (uint8_t)value, UINT8_MAX};
    at += digits + (at[digits] == '"');
    *text = at + strspn(at, " \t,;");
    return *text > at || !*at;
}

static bool refuse_line(const PaletteFile *palette, unsigned number, const char *line, Form form)
{
    size_t length = 0;
    while (length < LONGEST_QUOTE && (uint8_t)line[length] >= ' ')
        length++;
    return task_refuse_line(
        palette->task, palette->path, number, "`%.*s` is not a colour; write %s",
        (int)text_utf8_prefix(line, length), line,
        form == GIMP || form == JASC
            ? "red, green and blue, each from 0 to 255"
            : "six hexadecimal digits, such as ff8000, and start a comment with ;");
}

static bool read_line(PaletteFile *palette, unsigned number, const char *line, Form form)
{
    Rgba color;
    if (parse_decimal(line, form, &color))
        return palette_add(palette, color);
    /* A semicolon after a colour starts a comment, unless another colour follows. */
    for (const char *at = line; !is_comment(at, form);) {
        bool commented = memchr(line, ';', (size_t)(at - line));
        if (form == GIMP || form == JASC || !parse_hex(&at, form, &color))
            return commented || refuse_line(palette, number, line, form);
        if (!palette_add(palette, color))
            return false;
    }
    return true;
}

static bool is_gimp_header(const char *line)
{
    return text_starts_with(line, "GIMP Palette") || text_starts_with(line, "Name:") ||
           text_starts_with(line, "Columns:") || text_starts_with(line, "Channels:");
}

bool palette_from_text(PaletteFile *palette, Bytes file)
{
    if (memchr(file.data, 0, file.size))
        return task_refuse(palette->task, palette->path,
                           "is not plain text, and may be UTF-16 (\"Unicode\"); save it as UTF-8");
    const char *text = after_bom(file);
    Form form = find_form(text);
    long promised = 0;
    for (unsigned number = 1, filled = 0; *text; number++) {
        text += strspn(text, BLANKS);
        size_t length = strcspn(text, "\r\n\x1A");
        const char *line = text_copy(&palette->task->arena, text, length);
        text += length + text_starts_with(text + length, "\r\n") + (text[length] != 0);
        if (is_comment(line, form) || (form == GIMP && is_gimp_header(line)))
            continue;
        if (form == JASC && ++filled <= JASC_HEADER_LINES)
            promised = strtol(line, NULL, 10);
        else if (!read_line(palette, number, line, form))
            return false;
    }
    if (form == JASC && promised != palette->count)
        return task_refuse(palette->task, palette->path,
                           "has %u colours, and its third line says %ld; correct that line, or "
                           "save the palette again",
                           palette->count, promised);
    return true;
}
