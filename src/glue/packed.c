#include "glue/packed.h"

static bool loads_to_vram(const Product *product, const Blob *blob)
{
    return blob_fits_vram(product, blob) &&
           (blob->role != ROLE_MAP || blob->map.layout == MAP_BYTES ||
            blob->map.layout <= MAP_SCREENS);
}

static bool has_calls(const Product *product, const Blob *blob)
{
    return blob->packed && !product->load_list;
}

static bool uses_buffer(const Product *product)
{
    return texts_contain(&product->routines, "unpack") ||
           texts_contain(&product->routines, "unpack_calls");
}

void packed_write_c(Glue *glue)
{
    Buffer *out = &glue->out;
    FOR_EACH (blob, glue->product->blobs) {
        if (!has_calls(glue->product, blob))
            continue;
        const char *symbol = label_symbol(out->arena, glue->name, blob->label);
        buffer_printf(out, "\n/* %s is packed; these unpack it. */\n", symbol);
        buffer_printf(out, "extern const u8 %s" PACKED_SUFFIX "[];\n", symbol);
        if (loads_to_vram(glue->product, blob))
            buffer_printf(out, "#define %s(vram) unpack_to_vram(%s" PACKED_SUFFIX ", vram)\n",
                          glue_define(glue, "%s_load", symbol), symbol);
        buffer_printf(out, "#define %s(ram) unpack_to_ram(%s" PACKED_SUFFIX ", (u8 *)(ram))\n",
                      glue_define(glue, "%s_unpack", symbol), symbol);
    }
    if (uses_buffer(glue->product))
        buffer_add_text(out, "\n/* Work RAM that is the game's between loads. */\n"
                             "extern u8 unpack_buffer[], unpack_buffer_end[];\n");
}

void packed_write_ca65(Glue *glue)
{
    Buffer *out = &glue->out;
    FOR_EACH (blob, glue->product->blobs) {
        if (!has_calls(glue->product, blob))
            continue;
        const char *symbol = label_symbol(out->arena, glue->name, blob->label);
        buffer_printf(out, "\n; %s is packed; these unpack it.\n", symbol);
        buffer_printf(out, ".global %s" PACKED_SUFFIX ": far\n", symbol);
        if (loads_to_vram(glue->product, blob))
            buffer_printf(
                out, ".macro %s vram\n    unpack_to_vram %s" PACKED_SUFFIX ", #(vram)\n.endmacro\n",
                glue_define(glue, "%s_load", symbol), symbol);
        buffer_printf(out, ".macro %s ram\n    unpack_to_ram %s" PACKED_SUFFIX ", ram\n.endmacro\n",
                      glue_define(glue, "%s_unpack", symbol), symbol);
    }
    if (uses_buffer(glue->product))
        buffer_add_text(out, "\n; Work RAM that is the game's between loads.\n"
                             ".global unpack_buffer: far, unpack_buffer_end: far\n");
}
