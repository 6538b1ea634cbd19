/* A sprite sheet's metasprite and block tables, as source text. */
#include "glue/sprites.h"

#include "base/version.h"
#include "product/sprite_tables.h"

enum { WORDS_A_LINE = 8 };

static void write_c_metasprites(Buffer *out, const char *name, const SpriteTables *tables)
{
    size_t frames = sprite_tables_frame_count(tables);
    buffer_add_text(out, "/* " GENERATED_MARK "; do not edit.\n"
                         " * Defines the sheet's frames, so include it in one C file only. */\n");
    for (size_t frame = 0; frame < frames; frame++) {
        buffer_printf(out, "\nconst t_metasprite %s_metasprite%zu[] = {\n", name, frame);
        for (uint32_t i = 0; i < tables->frame_columns * tables->frame_rows; i++) {
            SpriteItem item = sprite_tables_item(tables, frame, i);
            buffer_printf(out, "    METASPR_ITEM(%u, %u, %u, OBJ_PAL(%u) | OBJ_PRIO(%u)%s%s),\n",
                          item.dx, item.dy, item.block->tile, item.block->bank, tables->priority,
                          item.block->flips & MAP_FLIP_X ? " | OBJ_FLIPX" : "",
                          item.block->flips & MAP_FLIP_Y ? " | OBJ_FLIPY" : "");
        }
        buffer_add_text(out, "    METASPR_TERM\n};\n");
    }
    buffer_printf(out, "\nconst t_metasprite* %s_metasprites[%zu] = {\n", name, frames);
    for (size_t frame = 0; frame < frames; frame++)
        buffer_printf(out, "    %s_metasprite%zu,\n", name, frame);
    buffer_add_text(out, "};\n");
}

static size_t block_count(const SpriteTables *tables)
{
    return (size_t)tables->columns * tables->rows;
}

static void write_block_words(Buffer *out, const SpriteTables *tables, const char *line_start,
                              const char *hex, const char *line_end)
{
    for (size_t i = 0, count = block_count(tables); i < count; i++)
        buffer_printf(out, "%s%s%04X%s", i % WORDS_A_LINE ? ", " : line_start, hex,
                      tables->blocks[i].stored | tables->blocks[i].flips,
                      (i + 1) % WORDS_A_LINE && i + 1 < count ? "" : line_end);
}

#define BLOCK_WORDS                                                                                \
    "For each block of the sheet: the stored block, and its mirrors in bits 14 and 15."

static void write_c_blocks(Buffer *out, const char *name, const SpriteTables *tables)
{
    buffer_printf(out,
                  "/* " GENERATED_MARK "; do not edit.\n"
                  " * Defines a table, so include it in one C file only. */\n\n"
                  "#define %s_BLOCKS %zu\n#define %s_STORED_BLOCKS %u\n\n"
                  "/* " BLOCK_WORDS " */\nconst unsigned short %s_blocks[%zu] = {\n",
                  name, block_count(tables), name, tables->stored_count, name, block_count(tables));
    write_block_words(out, tables, "    ", "0x", ",\n");
    buffer_add_text(out, "};\n");
}

static void write_ca65_metasprites(Buffer *out, const char *name, const SpriteTables *tables)
{
    size_t frames = sprite_tables_frame_count(tables);
    buffer_printf(
        out,
        "\n%s_METASPRITES = %zu\n"
        "; Expands to each frame's items, then to the frames' addresses. An item is four\n"
        "; words: dx, dy, tile and OAM attributes. A dx of $FF80 ends the frame.\n"
        ".macro %s_metasprite_tables\n",
        text_upper(out->arena, name), frames, name);
    for (size_t frame = 0; frame < frames; frame++) {
        buffer_printf(out, "%s_metasprite%zu:\n", name, frame);
        for (uint32_t i = 0; i < tables->frame_columns * tables->frame_rows; i++) {
            SpriteItem item = sprite_tables_item(tables, frame, i);
            buffer_printf(out, "    .word %u, %u, %u, $%02X\n", item.dx, item.dy, item.block->tile,
                          item.attributes);
        }
        buffer_add_text(out, "    .word $FF80, 0, 0, 0\n");
    }
    buffer_printf(out, "%s_metasprites:\n", name);
    for (size_t frame = 0; frame < frames; frame++)
        buffer_printf(out, "    .word .loword(%s_metasprite%zu)\n", name, frame);
    buffer_add_text(out, ".endmacro\n");
}

static void write_ca65_blocks(Buffer *out, const char *name, const SpriteTables *tables)
{
    buffer_printf(out,
                  "\n%s_BLOCKS = %zu\n%s_STORED_BLOCKS = %u\n; " BLOCK_WORDS "\n"
                  ".macro %s_block_table\n%s_blocks:\n",
                  name, block_count(tables), name, tables->stored_count, name, name);
    write_block_words(out, tables, "    .word ", "$", "\n");
    buffer_add_text(out, ".endmacro\n");
}

static void define_names(Glue *glue, const char *name, const Blob *blob)
{
    const SpriteTables *tables = (const void *)blob->bytes.data;
    bool blocks = blob->role == ROLE_BLOCKS;
    if (!blocks && !tables->frame_columns)
        return;
    Texts ends = text_split(
        glue->out.arena,
        blocks ? "BLOCKS STORED_BLOCKS blocks block_table" : "metasprites metasprite_tables", " ");
    FOR_EACH (end, ends)
        glue_define(glue, "%s_%s", name, *end);
    for (size_t frame = 0; !blocks && frame < sprite_tables_frame_count(tables); frame++)
        glue_define(glue, "%s_metasprite%zu", name, frame);
}

bool sprites_write_c(Buffer *out, const char *name, const Blob *blob)
{
    if (blob->role != ROLE_METASPRITES && blob->role != ROLE_BLOCKS)
        return false;
    (blob->role == ROLE_BLOCKS ? write_c_blocks : write_c_metasprites)(
        out, label_symbol(out->arena, name, blob->label), (const void *)blob->bytes.data);
    return true;
}

void sprites_write_ca65(Glue *glue, const Blob *blob)
{
    const SpriteTables *tables = (const void *)blob->bytes.data;
    if (blob->role != ROLE_METASPRITES && blob->role != ROLE_BLOCKS)
        return;
    const char *name = label_symbol(glue->out.arena, glue->name, blob->label);
    define_names(glue, name, blob);
    if (blob->role == ROLE_BLOCKS)
        write_ca65_blocks(&glue->out, name, tables);
    else if (tables->frame_columns)
        write_ca65_metasprites(&glue->out, name, tables);
}
