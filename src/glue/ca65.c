#include "glue/glue.h"

#include "base/version.h"
#include "product/load_list.h"
#include "product/sprite_tables.h"

static void write_record_addresses(Buffer *out, const char *name, const Blob *blob)
{
    buffer_printf(out, "; Expands to the far address of each table in turn.\n");
    buffer_printf(out, ".macro %s_%s_addresses\n", name, blob->label);
    for (size_t part = 0; part < blob_part_count(blob); part++)
        buffer_printf(out,
                      "    .repeat %zu, table\n        .faraddr %s + table * %u\n    .endrepeat\n",
                      blob_part_length(blob, part) / blob->record_size,
                      blob_part_symbol(out->arena, name, blob, part), blob->record_size);
    buffer_add_text(out, ".endmacro\n");
}

/* The lengths come from the labels, so that a few more tiles do not change this file. */
static void write_loader(Buffer *out, const char *name, const Blob *blob)
{
    buffer_printf(out, "; Copies every part to VRAM, from a word address on. Needs snes.i65.\n");
    buffer_printf(out, ".macro %s_%s_load vram\n", name, blob->label);
    for (size_t part = 0; part < blob_part_count(blob); part++) {
        const char *symbol = blob_part_symbol(out->arena, name, blob, part);
        buffer_printf(out, "    dma_to_vram (vram) + $%zX, %s, %s_end - %s\n",
                      part * blob_part_size(blob) / 2, symbol, symbol, symbol);
    }
    buffer_add_text(out, ".endmacro\n");
}

void glue_write_ca65(Buffer *out, const char *name, const Product *product)
{
    buffer_printf(out, "; " GENERATED_MARK "; do not edit.\n\n");
    /* ca65 takes far addresses only when it assembles for the 65816. */
    buffer_printf(out, ".ifndef ASSET_%s_I65\nASSET_%s_I65 = 1\n.pushcpu\n.p816\n\n", name, name);
    for (size_t i = 0; i < product->blobs.count; i++) {
        const Blob *blob = &product->blobs.items[i];
        if (blob->note && blob->role != ROLE_FILE)
            buffer_printf(out, "; %s\n", blob->note);
        for (size_t part = 0; part < blob_part_count(blob); part++) {
            const char *symbol = blob_part_symbol(out->arena, name, blob, part);
            buffer_printf(out, ".global %s: far, %s_end: far\n", symbol, symbol);
        }
        if (blob->record_size)
            write_record_addresses(out, name, blob);
        if (!product->load_list && blob_goes_to_vram(blob))
            write_loader(out, name, blob);
    }
    for (size_t i = 0; i < product->constants.count; i++) {
        const Constant *constant = &product->constants.items[i];
        buffer_printf(out, "%s%s = ", i ? "" : "\n", constant_symbol(out->arena, name, constant));
        if (constant->hex)
            buffer_printf(out, "$%02X", (unsigned)constant->value);
        else
            buffer_printf(out, "%d", constant->value);
        buffer_printf(out, "%s%s\n", constant->note ? " ; " : "",
                      constant->note ? constant->note : "");
    }
    if (product->sprites)
        sprite_tables_write_ca65(out, name, product->sprites);
    if (product->load_list)
        load_list_write_ca65(out, name, product);
    buffer_add_text(out, "\n.popcpu\n.endif\n");
}
