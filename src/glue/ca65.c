#include "glue/headers.h"

#include "base/version.h"
#include "glue/packed.h"
#include "glue/routine.h"
#include "glue/sprites.h"

static void write_record_addresses(Glue *glue, const Blob *blob)
{
    Buffer *out = &glue->out;
    buffer_printf(out, "; Expands to the far address of each table in turn.\n.macro %s\n",
                  glue_define(glue, "%s_%s_addresses", glue->name, blob->label));
    for (size_t part = 0; part < blob_part_count(blob); part++)
        buffer_printf(out,
                      "    .repeat %zu, table\n        .faraddr %s + table * %u\n    .endrepeat\n",
                      blob_part_length(blob, part) / blob->record_size,
                      blob_part_symbol(out->arena, glue->name, blob, part), blob->record_size);
    buffer_add_text(out, ".endmacro\n");
}

/* The lengths come from the labels, so that a few more tiles do not change this file. */
static void write_loader(Glue *glue, const Blob *blob)
{
    Buffer *out = &glue->out;
    buffer_printf(out, "; Copies every part to VRAM, from a word address on. Needs snes.i65.\n");
    buffer_printf(out, ".macro %s vram\n",
                  glue_define(glue, "%s_%s_load", glue->name, blob->label));
    for (size_t part = 0; part < blob_part_count(blob); part++) {
        const char *symbol = blob_part_symbol(out->arena, glue->name, blob, part);
        buffer_printf(out, "    dma_to_vram (vram) + $%zX, %s, %s_end - %s\n",
                      part * blob_part_size(blob) / 2, symbol, symbol, symbol);
    }
    buffer_add_text(out, ".endmacro\n");
}

static void write_row_loader(Glue *glue, const Blob *blob)
{
    buffer_printf(&glue->out,
                  "; Fills a layer in VRAM, from a word address on.\n"
                  ".macro %s vram\n    %s_%s" CALL_COPY_ROWS " #(vram)\n.endmacro\n",
                  glue_define(glue, "%s_%s_load", glue->name, blob->label), glue->name,
                  blob->label);
}

static void write_blob(Glue *glue, const Blob *blob)
{
    if (blob->note)
        buffer_printf(&glue->out, "; %s\n", blob->note);
    for (size_t part = 0; part < blob_part_count(blob); part++) {
        const char *symbol = blob_part_symbol(glue->out.arena, glue->name, blob, part);
        buffer_printf(&glue->out, ".global %s: far, %s_end: far\n", symbol, symbol);
    }
    if (blob->record_size)
        write_record_addresses(glue, blob);
    Loading loading = blob_loading(glue->product, blob);
    if (loading)
        (loading == LOADING_BY_ROWS ? write_row_loader : write_loader)(glue, blob);
}

/* A field's offset is ROW::name, and a row's size .sizeof(ROW). ca65 keeps a, f, s, x, y and z for
 * itself, so a name of one letter gets a _ after it. */
static void write_table(Glue *glue, const DataTable *table)
{
    Buffer *out = &glue->out;
    const char *row = glue_define_row(glue, table);
    buffer_printf(out, "\n.ifndef ROW_%s\nROW_%s = 1\n.struct %s\n", row, row, row);
    FOR_EACH (field, table->fields)
        buffer_printf(out, "    %s%s .res %zu\n", field->name, field->name[1] ? "" : "_",
                      field_size(field->type));
    buffer_printf(out, ".endstruct\n.endif\n; %s\n.global %s_%s: far\n",
                  table->note ? table->note : "", glue->name, table->label);
}

static void write_constant(Glue *glue, const Constant *constant)
{
    Buffer *out = &glue->out;
    const char *symbol = glue_define_constant(glue, constant);
    if (constant->hidden)
        return;
    if (constant->shared)
        buffer_printf(out, ".ifndef %s\n", symbol);
    if (constant->hex)
        buffer_printf(out, "%s = $%02X", symbol, (unsigned)constant->value);
    else
        buffer_printf(out, "%s = %d", symbol, constant->value);
    buffer_printf(out, "%s%s\n%s", constant->note ? " ; " : "",
                  constant->note ? constant->note : "", constant->shared ? ".endif\n" : "");
}

/* A plain `lda #-8` is a range error. */
static const char PUSH_MACRO[] = "\n.ifndef OSA_PUSH_I65\nOSA_PUSH_I65 = 1\n"
                                 ".macro osa_push value\n"
                                 "  .if .match(.left(1, {value}), #)\n"
                                 "    lda #.loword(.right(.tcount({value}) - 1, {value}))\n"
                                 "  .else\n"
                                 "    lda value\n"
                                 "  .endif\n"
                                 "    pha\n"
                                 ".endmacro\n.endif\n";

/* The macro leaves A as wide as it was. A wide one gets the result too. */
static void write_call(Buffer *out, const char *symbol, const Call *call)
{
    Parameters parameters = glue_parameters(out->arena, call);
    Buffer pushes = {.arena = out->arena}, pulls = pushes;
    buffer_printf(out, "\n; %s\n.global %s: far\n.macro %s", call->note, symbol, symbol);
    FOR_EACH (parameter, parameters) {
        const char *name = parameter->name;
        buffer_printf(out, "%s the_%s", parameter == parameters.items ? "" : ",", name);
        if (parameter->pointer)
            buffer_printf(&pushes, "    pea ^(the_%s)\n    pea .loword(the_%s)\n", name, name);
        else
            buffer_printf(&pushes, "    osa_push {the_%s}\n", name);
        buffer_add_text(&pulls, parameter->pointer ? "    pla\n    pla\n" : "    pla\n");
    }
    const char *jump = text_printf(out->arena, "%s    jsl %s\n%s", buffer_text(&pushes), symbol,
                                   buffer_text(&pulls));
    const char *result = text_equal(call->result, "void") ? "" : "    txa\n";
    buffer_printf(out, "\n  .if .asize = 16\n%s%s  .else\n", jump, result);
    if (parameters.count)
        buffer_printf(out, "    rep #$20\n    .a16\n%s    sep #$20\n    .a8\n  .endif", jump);
    else
        buffer_printf(out, "%s  .endif", jump);
    buffer_add_text(out, "\n.endmacro\n");
}

static void write_calls(Glue *glue)
{
    Buffer *out = &glue->out;
    if (glue->product->calls.count || glue->product->routines.count)
        buffer_add_text(out, PUSH_MACRO);
    FOR_EACH (call, glue->product->calls)
        write_call(out, label_symbol(out->arena, glue->name, call->label), call);
    Routines routines = routines_find(out->arena, &glue->product->routines);
    FOR_EACH (routine, routines) {
        if (!routine->calls.count)
            continue;
        buffer_printf(out, "\n.ifndef OSA_%s_I65\nOSA_%s_I65 = 1\n", routine->name, routine->name);
        FOR_EACH (call, routine->calls)
            if (call->parameters)
                write_call(out, call->label, call);
            else
                buffer_printf(out, "\n; %s\n.global %s: absolute\n", call->note, call->label);
        buffer_add_text(out, ".endif\n");
    }
}

void header_write_ca65(Glue *glue)
{
    Buffer *out = &glue->out;
    const Product *product = glue->product;
    buffer_printf(out, "; " GENERATED_MARK "; do not edit.\n\n");
    /* ca65 takes far addresses only when it assembles for the 65816. */
    buffer_printf(out, ".ifndef ASSET_%s_I65\nASSET_%s_I65 = 1\n.pushcpu\n.p816\n\n", glue->name,
                  glue->name);
    FOR_EACH (blob, product->blobs)
        if (blob_part_count(blob) && blob->suffix)
            write_blob(glue, blob);
    FOR_EACH (table, product->tables)
        if ((*table)->fields.count)
            write_table(glue, *table);
    buffer_add_text(out, product->constants.count ? "\n" : "");
    FOR_EACH (constant, product->constants)
        write_constant(glue, constant);
    FOR_EACH (blob, product->blobs)
        sprites_write_ca65(glue, blob);
    write_calls(glue);
    packed_write_ca65(glue);
    buffer_add_text(out, "\n.popcpu\n.endif\n");
}
