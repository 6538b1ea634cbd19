#include "kinds/text/wrap.h"

#include <string.h>

enum { NO_BREAK_SPACE = 0xA0, NARROW_NO_BREAK_SPACE = 0x202F, FIRST_EAST_ASIAN = 0x2E80 };
enum { FIRST_HANGUL = 0xAC00, LAST_HANGUL = 0xD7AF };

typedef struct {
    uint32_t code;
    unsigned glyph;
    size_t at; /* in the text */
} Character;

typedef ARRAY(Character) Characters;

static bool refuse_character(Task *task, const TextBox *box, size_t at)
{
    const char *text = box->text->text + at;
    uint32_t code = character_code(text);
    char plain[sizeof code + 1] = {0};
    bool accent_apart = character_length(text) > (size_t)(text_write_utf8(plain, code) - plain);
    return task_refuse_line(
        task, box->path, character_line(box->text, at),
        "%s has `%.*s` (U+%04X%s), and %s has no such glyph; draw one and add it to the font's "
        "`chars`, or change the text",
        box->name, code < ' ' ? 0 : (int)character_length(text), text, code,
        accent_apart ? " and a combining mark" : "", box->font_path);
}

static bool find_glyphs(Task *task, const TextBox *box, Characters *characters)
{
    const char *text = box->text->text;
    for (size_t at = 0; text[at]; at += character_length(text + at)) {
        uint32_t code = character_code(text + at);
        int glyph = charset_find(box->charset, text + at);
        if (code == '\n' || code == NO_BREAK_SPACE || code == NARROW_NO_BREAK_SPACE)
            glyph = charset_find(box->charset, " ");
        if (glyph == NO_GLYPH)
            return refuse_character(task, box, at);
        /* The line end before the closing quotes starts no line. */
        if (code != '\n' || text[at + 1])
            ARRAY_PUSH(&task->arena, characters, (Character){code, (unsigned)glyph, at});
    }
    return true;
}

static bool is_among(uint32_t code, const char *characters)
{
    for (; *characters; characters += character_length(characters))
        if (character_code(characters) == code)
            return true;
    return false;
}

/* Chinese and Japanese have no spaces between words. */
static bool stands_alone(uint32_t code)
{
    return code >= FIRST_EAST_ASIAN && (code < FIRST_HANGUL || code > LAST_HANGUL);
}

/* Whether a line may end with `last`, and the next start with `next`, dropping the spaces between.
 * French sets a space before some marks, which still belong to the word before. */
static bool may_break(const Character *last, const Character *next)
{
    if (last->code == ' ' || is_among(last->code, "\u00AB\u300C\u300E\uFF08") ||
        is_among(next->code, "!?:;\u00BB\u3001\u3002\u300D\u300F\u30FC\uFF01\uFF09\uFF0C\uFF1F"))
        return false;
    return next > last + 1 || last->code == '-' || stands_alone(last->code) ||
           stands_alone(next->code);
}

/* The end of the line that starts at `start`, and where the next one starts. NULL if a word does
 * not fit. `stop` is the end of the paragraph. */
static const Character *end_line(const Character *start, const Character *stop, unsigned width,
                                 const Character **next)
{
    *next = stop;
    if ((size_t)(stop - start) <= width)
        return stop;
    for (const Character *end = start + width; end > start; end--) {
        for (*next = end; *next < stop && (*next)->code == ' ';)
            ++*next;
        if (*next == stop || may_break(end - 1, *next))
            return end;
    }
    return NULL;
}

static void add_line(Buffer *out, const Character *start, const Character *end)
{
    for (; start < end; start++) {
        if (start->glyph >= TEXT_LONG)
            buffer_add_byte(out, (uint8_t)(TEXT_LONG + (start->glyph >> 8)));
        buffer_add_byte(out, (uint8_t)start->glyph);
    }
}

bool text_wrap(Task *task, const TextBox *box, Buffer *out)
{
    Characters characters = {0};
    if (!find_glyphs(task, box, &characters))
        return false;
    size_t length = strlen(box->text->text);
    ARRAY_PUSH(&task->arena, &characters, (Character){'\n', 0, length - (length > 0)});
    const Character *start = characters.items, *stop = start, *overflow = NULL;
    unsigned lines = 0;
    for (; start < characters.items + characters.count; lines++) {
        for (stop = MAX(stop, start); stop->code != '\n';)
            stop++;
        const Character *next, *end = end_line(start, stop, box->width, &next);
        if (!end)
            return task_refuse_line(task, box->path, character_line(box->text, start->at),
                                    "%s has a word that is wider than its box of %u characters, "
                                    "starting `%.*s`; break it, or raise `width`",
                                    box->name, box->width, (int)(start[box->width].at - start->at),
                                    box->text->text + start->at);
        overflow = lines == box->height ? start : overflow;
        add_line(out, start, end);
        buffer_add_byte(out, TEXT_NEW_LINE);
        start = next + (next == stop);
    }
    out->data[out->size - 1] = TEXT_END;
    if (overflow)
        return task_refuse_line(task, box->path, character_line(box->text, overflow->at),
                                "%s takes %u lines of %u characters, and its box has %u; shorten "
                                "it, or raise `width` or `height`",
                                box->name, lines, box->width, box->height);
    return true;
}
