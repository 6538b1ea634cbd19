#include "glue/headers.h"

#include "glue/packed.h"
#include "glue/routine.h"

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
    if (!product->sdk_loadable || !tiles || tiles->codec || tiles->packed || tiles->tiles.packed ||
        blob_part_count(tiles) > 1 || !product_find(product, ROLE_PALETTE) ||
        is_taken_in_c(arena, name))
        return NULL;
    unsigned colors = 1U << tiles->tiles.bpp;
    if (!map)
        return text_printf(arena, "DECLARE_GFX_ASSET(%s, BG_%uCOLORS);", name, colors);
    if (!blob_goes_to_vram(map) || !map_is_whole_layer(map->map.width, map->map.height))
        return NULL;
    return text_printf(arena, "DECLARE_BG_ASSET(%s, BG_%uCOLORS, SC_%ux%u);", name, colors,
                       map->map.width, map->map.height);
}

static bool is_in_descriptor(const Product *product, const Blob *blob)
{
    return blob->role <= ROLE_PALETTE && blob == product_find(product, blob->role);
}

static void write_loader(Glue *glue, const Blob *blob)
{
    Buffer *out = &glue->out;
    buffer_printf(out, "/* Copies every part to VRAM, from a word address on. */\n");
    buffer_printf(out, "#define %s(vram) do { \\\n",
                  glue_define(glue, "%s_%s_load", glue->name, blob->label));
    for (size_t part = 0; part < blob_part_count(blob); part++) {
        const char *symbol = blob_part_symbol(out->arena, glue->name, blob, part);
        buffer_printf(out, "    dmaCopyVram((u8 *)%s, (vram) + 0x%zX, %s); \\\n", symbol,
                      part * blob_part_size(blob) / 2,
                      part + 1 < blob_part_count(blob)
                          ? text_printf(out->arena, "%zuU", blob_part_size(blob))
                          : text_printf(out->arena, "%s_end - %s", symbol, symbol));
    }
    buffer_add_text(out, "} while (0)\n");
}

static void write_row_loader(Glue *glue, const Blob *blob)
{
    buffer_printf(&glue->out,
                  "/* Fills a layer in VRAM, from a word address on. */\n"
                  "#define %s(vram) %s_%s" CALL_COPY_ROWS "(vram)\n",
                  glue_define(glue, "%s_%s_load", glue->name, blob->label), glue->name,
                  blob->label);
}

static void write_record_access(Glue *glue, const Blob *blob)
{
    Buffer *out = &glue->out;
    const char *symbol = blob_part_symbol(out->arena, glue->name, blob, 0);
    const char *macro = glue_define(glue, "%s_table", symbol);
    if (blob_part_count(blob) == 1) {
        buffer_printf(out, "#define %s(i) (%s + (i) * %uU)\n", macro, symbol, blob->record_size);
        return;
    }
    buffer_printf(out, "static const u8 *const %s[] = {", glue_define(glue, "%s_parts", symbol));
    for (size_t part = 0; part < blob_part_count(blob); part++)
        buffer_printf(out, "%s%s", part ? ", " : "",
                      blob_part_symbol(out->arena, glue->name, blob, part));
    size_t in_part = blob_part_size(blob) / blob->record_size;
    buffer_printf(out, "};\n#define %s(i) (%s_parts[(i) / %zuU] + (i) %% %zuU * %uU)\n", macro,
                  symbol, in_part, in_part, blob->record_size);
}

static void write_blob(Glue *glue, const Blob *blob, bool declared)
{
    if (blob->note)
        buffer_printf(&glue->out, "/* %s_%s: %s */\n", glue->name, blob->label, blob->note);
    for (size_t part = 0; !declared && part < blob_part_count(blob); part++) {
        const char *symbol = blob_part_symbol(glue->out.arena, glue->name, blob, part);
        buffer_printf(&glue->out, "extern const u8 %s[], %s_end[];\n", symbol, symbol);
    }
    if (blob->record_size)
        write_record_access(glue, blob);
    Loading loading = blob_loading(glue->product, blob);
    if (loading)
        (loading == LOADING_BY_ROWS ? write_row_loader : write_loader)(glue, blob);
}

static void write_table(Glue *glue, const DataTable *table)
{
    static const char *const TYPES[] = {"u8 ",  "s8 ",  "u8 ", "u8 ",
                                        "u16 ", "s16 ", "u8 ", "const u8 *"};
    Buffer *out = &glue->out;
    const char *row = glue_define_row(glue, table);
    buffer_printf(out, "\n#ifndef ROW_%s\n#define ROW_%s\ntypedef struct {\n", row, row);
    FOR_EACH (field, table->fields)
        buffer_printf(out, "    %s%s%s;\n", TYPES[field->type], field->name,
                      field->type == FIELD_FAR ? "[3]" : "");
    buffer_printf(out, "} %s;\n#endif\n", row);
    if (table->note)
        buffer_printf(out, "/* %s */\n", table->note);
    buffer_printf(out, "extern const %s %s_%s[];\n", row, glue->name, table->label);
}

static void write_constant(Glue *glue, const Constant *constant)
{
    Buffer *out = &glue->out;
    const char *symbol = glue_define_constant(glue, constant);
    if (constant->hidden)
        return;
    if (constant->shared)
        buffer_printf(out, "#undef %s\n", symbol);
    buffer_printf(out, "#define %s ", symbol);
    if (constant->hex)
        buffer_printf(out, "0x%02X", (unsigned)constant->value);
    else
        buffer_printf(out, constant->value < 0 ? "(%d)" : "%d", constant->value);
    if (constant->note)
        buffer_printf(out, " /* %s */", constant->note);
    buffer_add_byte(out, '\n');
}

/* PVSnesLib's compiler pushes the last argument first, so it gets them the other way round. */
static void write_call(Buffer *out, const char *symbol, const Call *call)
{
    Parameters parameters = glue_parameters(out->arena, call);
    Buffer forward = {.arena = out->arena}, backward = forward, declared = forward;
    for (size_t i = 0; i < parameters.count; i++) {
        const Parameter *mirrored = &parameters.items[parameters.count - 1 - i];
        buffer_printf(&forward, "%s%s", i ? ", " : "", parameters.items[i].name);
        buffer_printf(&backward, "%s%s", i ? ", " : "", mirrored->name);
        buffer_printf(&declared, "%s%s", i ? ", " : "", mirrored->declaration);
    }
    buffer_printf(out, "\n/* %s */\n", call->note);
    /* Without the brackets tcc would expand a call twice where it is another's argument. */
    if (parameters.count > 1)
        buffer_printf(out, "#ifdef __TINYC__\n%s %s(%s);\n#define %s(%s) (%s)(%s)\n#else\n",
                      call->result, symbol, buffer_text(&declared), symbol, buffer_text(&forward),
                      symbol, buffer_text(&backward));
    buffer_printf(out, "%s %s(%s);\n%s", call->result, symbol,
                  parameters.count ? call->parameters : "void",
                  parameters.count > 1 ? "#endif\n" : "");
}

static void write_calls(Glue *glue)
{
    Buffer *out = &glue->out;
    FOR_EACH (call, glue->product->calls)
        write_call(out, label_symbol(out->arena, glue->name, call->label), call);
    Routines routines = routines_find(out->arena, &glue->product->routines);
    FOR_EACH (routine, routines) {
        if (!routine->calls.count)
            continue;
        buffer_printf(out, "\n#ifndef OSA_%s_H\n#define OSA_%s_H\n", routine->name, routine->name);
        FOR_EACH (call, routine->calls)
            if (call->parameters)
                write_call(out, call->label, call);
            else
                buffer_printf(out, "\n/* %s */\nextern %s %s;\n", call->note, call->result,
                              call->label);
        buffer_add_text(out, "#endif\n");
    }
}

static void write_declarations(Glue *glue)
{
    Buffer *out = &glue->out;
    const Product *product = glue->product;
    buffer_printf(out, "#include <%s>\n\n", product->sdk_loadable ? "snes/asset.h" : "snes.h");
    buffer_add_text(out, "#ifdef __TINYC__ /* PVSnesLib's functions take no const pointers */\n"
                         "#define const\n#endif\n\n");
    const char *described = descriptor(out->arena, glue->name, product);
    FOR_EACH (blob, product->blobs)
        if (blob_part_count(blob) && blob->suffix)
            write_blob(glue, blob, described && is_in_descriptor(product, blob));
    if (described) {
        buffer_printf(out, "%s\n", described);
        ARRAY_PUSH(out->arena, &glue->names, glue->name);
    }
    FOR_EACH (table, product->tables)
        if ((*table)->fields.count)
            write_table(glue, *table);
    write_calls(glue);
    packed_write_c(glue);
    buffer_printf(out, "\n#ifdef __TINYC__\n#undef const\n#endif\n%s",
                  product->constants.count ? "\n" : "");
}

void header_write_c(Glue *glue)
{
    Buffer *out = &glue->out;
    const Product *product = glue->product;
    for (size_t i = 0; i < product->usage.count; i++)
        buffer_printf(out, "%s%s%s\n", i ? " * " : "\n/* ", product->usage.items[i],
                      i + 1 == product->usage.count ? " */" : "");
    const char *guard = glue_define(glue, "ASSET_%s_INC", glue->name);
    buffer_printf(out, "\n#ifndef %s\n#define %s\n\n", guard, guard);
    if (product_links(product))
        write_declarations(glue);
    FOR_EACH (constant, product->constants)
        write_constant(glue, constant);
    buffer_add_text(out, "\n#endif\n");
}
