/* The call that loads a scene. Every step, DMA included, comes down to bytes written to registers,
 * so the list is three bytes a write (address, value), and the loader is one short loop. Address 0
 * ends the list, and its value is HDMAEN's. The loader reaches everything by long addresses: it
 * runs from any bank, on any cartridge, whatever the caller's data bank and direct page. */
#include "product/load_list.h"
#include "product/sprite_tables.h"

enum { MDMAEN = 0x420B, HDMAEN = 0x420C };
enum { DMAP = 0x4300, BBAD, A1TL, A1TH, A1B, DASL, DASH, CHANNEL_STRIDE = 0x10 };
enum { FORCED_BLANK = 0x80, COPY_CHANNEL = 0 };

/* What differs between the assemblers. */
typedef struct {
    const char *bytes, *bank_of;
    const char *long_suffix, *long_prefix; /* either makes an operand a long address */
} Syntax;

static const Syntax WLA = {".db", ":", ".l", ""};
static const Syntax CA65 = {".byte", "^", "", "f:"};

typedef struct {
    Buffer *out;
    const Syntax *syntax;
    const char *name;
} Writer;

static void write_note(const Writer *writer, const char *note)
{
    buffer_printf(writer->out, "    ; %s\n", note);
}

static void write_text(const Writer *writer, unsigned address, const char *prefix, const char *text)
{
    buffer_printf(writer->out, "    %s $%02X,$%02X, %s%s\n", writer->syntax->bytes, address & 255,
                  address >> 8, prefix, text);
}

static void write_byte(const Writer *writer, unsigned address, size_t value)
{
    write_text(writer, address, "$", text_printf(writer->out->arena, "%02zX", value & 255));
}

static void point_channel(const Writer *writer, const LoadStep *step, unsigned channel, size_t part)
{
    Arena *arena = writer->out->arena;
    const char *symbol = blob_part_symbol(arena, writer->name, &step->blob, part);
    unsigned offset = channel * CHANNEL_STRIDE;
    write_note(writer, text_printf(arena, "%s to %s, on channel %u", symbol,
                                   video_register_name(step->address), channel));
    write_byte(writer, DMAP + offset, step->mode);
    write_byte(writer, BBAD + offset, step->address);
    write_text(writer, A1TL + offset, "<", symbol);
    write_text(writer, A1TH + offset, ">", symbol);
    write_text(writer, A1B + offset, writer->syntax->bank_of, symbol);
}

/* Left to the linker, so that the header stays as it is when a picture gains a tile. */
static void write_length(const Writer *writer, const Blob *blob, size_t part)
{
    Arena *arena = writer->out->arena;
    const char *symbol = blob_part_symbol(arena, writer->name, blob, part);
    const char *length = text_printf(arena, "(%s_end - %s)", symbol, symbol);
    write_text(writer, DASL, "<", length);
    write_text(writer, DASH, ">", length);
}

static void write_step(const Writer *writer, const LoadStep *step)
{
    switch (step->action) {
    case LOAD_BYTE:
    case LOAD_WORD:
        write_note(writer, video_register_name(step->address));
        write_byte(writer, PPU_PAGE + step->address, step->value);
        if (step->action == LOAD_WORD)
            write_byte(writer, PPU_PAGE + step->address, step->value >> 8);
        break;
    case LOAD_COPY:
        for (size_t part = 0; part < blob_part_count(&step->blob); part++) {
            point_channel(writer, step, COPY_CHANNEL, part);
            write_length(writer, &step->blob, part);
            write_byte(writer, MDMAEN, 1 << COPY_CHANNEL);
        }
        break;
    case LOAD_STREAM:
        point_channel(writer, step, step->value, 0);
        break;
    }
}

static void write_list(const Writer *writer, const LoadList *list)
{
    buffer_printf(writer->out, "%s_load_list:\n", writer->name);
    write_note(writer, "forced blank, and no HDMA");
    write_byte(writer, PPU_PAGE + PPU_INIDISP, FORCED_BLANK);
    write_byte(writer, HDMAEN, 0);
    for (size_t i = 0; i < list->steps.count; i++)
        write_step(writer, &list->steps.items[i]);
    write_note(writer, "the end, and the channels to start");
    write_byte(writer, 0, list->channels);
}

/* With 16-bit registers and X at 0. A channel that is enabled in mid frame runs on from wherever it
 * last was, and sends rubbish, hence the wait. */
static void write_loop(const Writer *writer)
{
    const char *name = writer->name;
    const char *suffix = writer->syntax->long_suffix, *prefix = writer->syntax->long_prefix;
    Buffer *out = writer->out;
    buffer_printf(out, "%s_load_next:\n", name);
    buffer_printf(out, "    lda%s %s%s_load_list+2,x\n    tay\n", suffix, prefix, name);
    buffer_printf(out, "    lda%s %s%s_load_list,x\n", suffix, prefix, name);
    buffer_printf(out, "    beq %s_load_end\n", name);
    buffer_add_text(out, "    phx\n    tax\n    tya\n    sep #$20\n");
    buffer_printf(out, "    sta%s %s$000000,x\n", suffix, prefix);
    buffer_add_text(out, "    rep #$20\n    plx\n    inx\n    inx\n    inx\n");
    buffer_printf(out, "    bra %s_load_next\n", name);
    buffer_printf(out, "%s_load_end:\n    sep #$20\n", name);
    buffer_printf(out, "    lda%s %s$004212 ; HVBJOY: wait for VBlank to begin\n", suffix, prefix);
    buffer_printf(out, "    bmi %s_load_end\n%s_load_wait:\n", name, name);
    buffer_printf(out, "    lda%s %s$004212\n    bpl %s_load_wait\n", suffix, prefix, name);
    buffer_printf(out, "    tya\n    sta%s %s$%06X ; HDMAEN\n    plp\n", suffix, prefix, HDMAEN);
}

void load_list_write_c(Buffer *out, const char *name)
{
    buffer_printf(out,
                  "\n/* Blanks the screen, loads the scene, and returns at the start of a VBlank. "
                  "*/\nvoid %s_load(void);\n",
                  name);
}

void load_list_write_wla(Buffer *out, const char *name, const Product *product)
{
    Writer writer = {out, &WLA, name};
    buffer_printf(out, "ASSET_SECTION \"%s_load\"\n%s_load:\n", name, name);
    buffer_add_text(out, "    php\n    rep #$30\n    ldx.w #0\n");
    write_loop(&writer);
    buffer_add_text(out, "    rtl\n");
    write_list(&writer, product->load_list);
    buffer_add_text(out, ".ENDS\n\n");
}

/* ca65 takes rep and sep to change the registers' sizes, but not plp to change them back. */
static void restore_size(Buffer *out, const char *name, char registers)
{
    buffer_printf(out, "    .if %s_load_%c = 8\n    .%c8\n    .else\n    .%c16\n    .endif\n", name,
                  registers, registers, registers);
}

void load_list_write_ca65(Buffer *out, const char *name, const Product *product)
{
    const LoadList *list = product->load_list;
    Writer writer = {out, &CA65, name};
    for (size_t i = 0; i < list->sheets.count; i++)
        sprite_tables_write_ca65(out, list->sheets.items[i].name, list->sheets.items[i].tables);

    buffer_printf(out,
                  "\n; Blanks the screen, loads the scene, and ends at the start of a VBlank.\n"
                  "; Changes A, X and Y, but not their sizes.\n.macro %s_load\n",
                  name);
    static const char *const LOCALS[] = {"a", "i", "next", "end", "wait", "list", "done"};
    for (size_t i = 0; i < COUNT_OF(LOCALS); i++)
        buffer_printf(out, "    .local %s_load_%s\n", name, LOCALS[i]);
    buffer_printf(out, "    %s_load_a = .asize\n    %s_load_i = .isize\n", name, name);
    buffer_add_text(out, "    php\n    rep #$30\n    .i16\n    ldx #0\n");
    write_loop(&writer);
    buffer_printf(out, "    brl %s_load_done\n", name);
    write_list(&writer, list);
    buffer_printf(out, "%s_load_done:\n", name);
    restore_size(out, name, 'a');
    restore_size(out, name, 'i');
    buffer_add_text(out, ".endmacro\n");
}
