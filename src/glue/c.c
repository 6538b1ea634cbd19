#include "glue/glue.h"

#include "product/load_list.h"

#include <string.h>

/* The SDK's descriptor macros define an object named as the asset, which these cannot be. */
static bool is_taken_in_c(Arena *arena, const char *name)
{
    static const char TAKEN[] =
        " asm auto bool break case char const continue default do double else enum extern false"
        " float for goto if inline int long main register restrict return short signed sizeof"
        " static struct switch true typedef union unsigned void volatile while ";
    return strstr(TAKEN, text_printf(arena, " %s ", name)) != NULL;
}

/* The call of DECLARE_BG_ASSET or DECLARE_GFX_ASSET, or NULL where neither fits. */
static const char *descriptor(Arena *arena, const char *name, const Product *product)
{
    const Blob *tiles = product_find(product, ROLE_TILES), *map = product_find(product, ROLE_MAP);
    if (!product->sdk_loadable || !tiles || tiles->compressed || tiles->tiles.packed ||
        blob_part_count(tiles) > 1 || !product_find(product, ROLE_PALETTE) ||
        is_taken_in_c(arena, name))
        return NULL;
    unsigned colors = 1U << tiles->tiles.bpp;
    if (!map)
        return text_printf(arena, "DECLARE_GFX_ASSET(%s, BG_%uCOLORS);", name, colors);
    if (!text_equal(map->label, "map") || !map_is_whole_layer(map->map.width, map->map.height))
        return NULL;
    return text_printf(arena, "DECLARE_BG_ASSET(%s, BG_%uCOLORS, SC_%ux%u);", name, colors,
                       map->map.width, map->map.height);
}

static bool is_in_descriptor(const Blob *blob)
{
    return text_equal(blob->label, "tiles") || text_equal(blob->label, "pal") ||
           text_equal(blob->label, "map");
}

static void write_loader(Buffer *out, const char *name, const Blob *blob)
{
    buffer_printf(out, "/* Copies every part to VRAM, from a word address on. */\n");
    buffer_printf(out, "#define %s_%s_load(vram) do { \\\n", name, blob->label);
    for (size_t part = 0; part < blob_part_count(blob); part++) {
        const char *symbol = blob_part_symbol(out->arena, name, blob, part);
        buffer_printf(out, "    dmaCopyVram((u8 *)%s, (vram) + 0x%zX, %s); \\\n", symbol,
                      part * blob_part_size(blob) / 2,
                      part + 1 < blob_part_count(blob)
                          ? text_printf(out->arena, "%zuU", blob_part_size(blob))
                          : text_printf(out->arena, "%s_end - %s", symbol, symbol));
    }
    buffer_add_text(out, "} while (0)\n");
}

static void write_record_access(Buffer *out, const char *name, const Blob *blob)
{
    const char *symbol = blob_part_symbol(out->arena, name, blob, 0);
    if (blob_part_count(blob) == 1) {
        buffer_printf(out, "#define %s_table(i) (%s + (i) * %uU)\n", symbol, symbol,
                      blob->record_size);
        return;
    }
    buffer_printf(out, "static const u8 *const %s_parts[] = {", symbol);
    for (size_t part = 0; part < blob_part_count(blob); part++)
        buffer_printf(out, "%s%s", part ? ", " : "",
                      blob_part_symbol(out->arena, name, blob, part));
    size_t in_part = blob_part_size(blob) / blob->record_size;
    buffer_printf(out, "};\n#define %s_table(i) (%s_parts[(i) / %zuU] + (i) %% %zuU * %uU)\n",
                  symbol, symbol, in_part, in_part, blob->record_size);
}

static void write_blob(Buffer *out, const char *name, const Blob *blob)
{
    for (size_t part = 0; part < blob_part_count(blob); part++) {
        const char *symbol = blob_part_symbol(out->arena, name, blob, part);
        buffer_printf(out, "extern const u8 %s[], %s_end[];\n", symbol, symbol);
    }
    if (blob->record_size)
        write_record_access(out, name, blob);
}

static void write_constant(Buffer *out, const char *name, const Constant *constant)
{
    buffer_printf(out, "#define %s ", constant_symbol(out->arena, name, constant));
    if (constant->hex)
        buffer_printf(out, "0x%02X", (unsigned)constant->value);
    else
        buffer_printf(out, constant->value < 0 ? "(%d)" : "%d", constant->value);
    if (constant->note)
        buffer_printf(out, " /* %s */", constant->note);
    buffer_add_byte(out, '\n');
}

void glue_write_c(Buffer *out, const char *name, const Product *product)
{
    for (size_t i = 0; i < product->usage.count; i++)
        buffer_printf(out, "%s%s%s\n", i ? " * " : "\n/* ", product->usage.items[i],
                      i + 1 == product->usage.count ? " */" : "");
    buffer_printf(out, "\n#ifndef ASSET_%s_INC\n#define ASSET_%s_INC\n\n", name, name);
    if (product_links(product)) {
        buffer_printf(out, "#include <%s>\n\n", product->sdk_loadable ? "snes/asset.h" : "snes.h");
        buffer_add_text(out, "#ifdef __TINYC__ /* PVSnesLib's functions take no const pointers */\n"
                             "#define const\n#endif\n\n");
    }

    const char *described = descriptor(out->arena, name, product);
    for (size_t i = 0; i < product->blobs.count; i++) {
        const Blob *blob = &product->blobs.items[i];
        if (blob->role == ROLE_FILE)
            continue;
        if (blob->note)
            buffer_printf(out, "/* %s_%s: %s */\n", name, blob->label, blob->note);
        if (!described || !is_in_descriptor(blob))
            write_blob(out, name, blob);
        if (!product->load_list && blob_goes_to_vram(blob))
            write_loader(out, name, blob);
    }
    if (described)
        buffer_printf(out, "%s\n", described);
    if (product_links(product))
        buffer_add_text(out, "\n#ifdef __TINYC__\n#undef const\n#endif\n");

    if (product->constants.count && product_links(product))
        buffer_add_byte(out, '\n');
    for (size_t i = 0; i < product->constants.count; i++)
        write_constant(out, name, &product->constants.items[i]);
    if (product->load_list)
        load_list_write_c(out, name);
    buffer_add_text(out, "\n#endif\n");
}
