#include "glue/wla_dialect.h"

#include <string.h>

/* The slots are those of both SDKs' memory maps. PVSnesLib's heap is all of bank $7F after its
 * variables, so ours come before them. rules/pvsneslib.mk says why it may choose bank $7E's slot.
 */
static const struct {
    const char *name, *place;
} SEGMENTS[] = {{"\"CODE\""},
                {"\"ZEROPAGE\""},
                {"\"BSS\"", "\"osa_low\" BANK 0 SLOT 1"},
                {"\"BSS7E\"", "\"osa_7e\" BANK $7E SLOT OSA_SLOT_7E"},
                {"\"BSS7F\"", "\"osa_7f\" BANK $7F SLOT 3 ORGA 0 FORCE"}};

/* NULL drops the line. */
static const char *const DIRECTIVES[][2] = {
    {".a8", ".ACCU 8"},      {".a16", ".ACCU 16"}, {".i8", ".INDEX 8"}, {".i16", ".INDEX 16"},
    {".byte", ".db"},        {".word", ".dw"},     {".addr", ".dw"},    {".endmacro", ".ENDM"},
    {".endrepeat", ".ENDR"}, {".assert", NULL},    {".export", NULL}};

/* The instructions whose operand may have more than one size. */
static const char SIZED[] = " adc and asl bit cmp cpx cpy dec eor inc lda ldx ldy lsr ora rol ror"
                            " sbc sta stx sty stz trb tsb jmp jsr pea ";

static void write_operand(Buffer *out, const char *text)
{
    static const char *const WORDS[][2] = {
        {".loword", "loword"}, {":+", "_f"}, {":-", "_b"}, {"^", ":"}, {" = ", " == "}};
    while (*text) {
        size_t plain = strcspn(text, ".:^ "), i = 0; /* up to where one of them may start */
        buffer_add(out, text, plain);
        text += plain;
        while (i < COUNT_OF(WORDS) && !text_starts_with(text, WORDS[i][0]))
            i++;
        buffer_add_text(out, i < COUNT_OF(WORDS) ? WORDS[i][1] : (char[]){*text, 0});
        text += i < COUNT_OF(WORDS) ? strlen(WORDS[i][0]) : *text != 0;
    }
}

/* WLA-DX takes an address's size after the instruction, and would otherwise guess. */
static void write_instruction(Buffer *out, const char *word, const char *operand)
{
    const char *size = "";
    if (operand[0] && strchr("afz", operand[0]) && operand[1] == ':') {
        size = operand[0] == 'f' ? ".l" : operand[0] == 'a' ? ".w" : ".b";
        operand += 2;
    } else if (strstr(SIZED, text_printf(out->arena, " %s ", word)) && !strchr("#([", operand[0]) &&
               !text_equal(operand, "a") && !text_ends_with(operand, ",s")) {
        size = text_starts_with(operand, "z_") ? ".b" : ".w";
    }
    buffer_printf(out, "    %s%s ", word, size);
    write_operand(out, operand);
}

static void write_statement(Buffer *out, const char *word, const char *rest, bool in_ram)
{
    size_t first = strcspn(rest, " ,");
    const char *others = rest + first + strspn(rest + first, " ,");
    for (size_t i = 0; i < COUNT_OF(DIRECTIVES) && *word == '.'; i++)
        if (text_equal(word, DIRECTIVES[i][0]) && !(word = DIRECTIVES[i][1]))
            return;
    if (text_equal(word, ".res"))
        buffer_printf(out, in_ram ? "dsb %s" : strchr(rest, ',') ? ".dsb %s" : ".dsb %s, 0", rest);
    else if (text_equal(word, ".macro"))
        buffer_printf(out, ".MACRO %.*s%s%s", (int)first, rest, *others ? " ARGS " : "", others);
    else if (text_equal(word, ".repeat") && strchr(rest, ','))
        buffer_printf(out, ".REPEAT %.*s INDEX%s", (int)strcspn(rest, ","), rest,
                      strchr(rest, ',') + 1);
    else
        write_instruction(out, word, rest);
}

void wla_dialect_write(Buffer *out, const Texts *lines)
{
    Arena *arena = out->arena;
    Buffer bodies[COUNT_OF(SEGMENTS)];
    size_t segment = 0;
    for (size_t i = 0; i < COUNT_OF(SEGMENTS); i++)
        bodies[i] = (Buffer){.arena = arena};
    FOR_EACH (source, *lines) {
        size_t length = strcspn(*source, ";");
        while (length && (*source)[length - 1] == ' ')
            length--;
        const char *line = text_copy(arena, *source, length);
        size_t label = strspn(line, SYMBOL_CHARACTERS "@");
        label = line[label] == ':' ? label + 1 : 0;
        const char *start = line + label + strspn(line + label, " ");
        const char *word = text_copy(arena, start, strcspn(start, " "));
        const char *rest = start + strlen(word) + strspn(start + strlen(word), " ");
        if (text_equal(word, ".segment")) {
            for (segment = COUNT_OF(SEGMENTS) - 1;
                 segment && !text_equal(rest, SEGMENTS[segment].name);)
                segment--;
            continue;
        }
        Buffer *body = &bodies[*rest == '=' ? 0 : segment];
        if (label)
            buffer_printf(body, "%.*s%s", label == 1 ? 2 : (int)label, label == 1 ? "__" : line,
                          segment ? " " : "\n");
        if (*word)
            write_statement(body, word, rest, segment);
        buffer_add_byte(body, '\n');
    }
    buffer_printf(out, "ASSET_SECTION \"osa_routines\"\n%s.ENDS\n", buffer_text(&bodies[0]));
    buffer_add_text(out, "\n.IFNDEF OSA_SLOT_7E\n.DEFINE OSA_SLOT_7E 2\n.ENDIF\n");
    for (size_t i = 0; i < COUNT_OF(SEGMENTS); i++)
        if (SEGMENTS[i].place && bodies[i].size)
            buffer_printf(out, "\n.RAMSECTION %s BASE 0\n%s.ENDS\n", SEGMENTS[i].place,
                          buffer_text(&bodies[i]));
}
