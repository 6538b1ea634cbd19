#include "kinds/art_product.h"

#include "snes/lz77.h"
#include "snes/tally.h"
#include "snes/video.h"

bool art_encode_tiles(Task *task, const Art *art, const Catalog *cells, size_t skipped,
                      size_t count, Blob *tiles)
{
    const ArtRules *rules = &art->rules;
    size_t size = art_tile_size(rules);
    uint8_t *bytes = arena_alloc(&task->arena, count, size);
    for (size_t i = 0; i < cells->count; i++)
        cell_encode(cells->items + i * cells->item_size, rules->shape, i, rules->bpp, rules->packed,
                    bytes + skipped * size);
    *tiles = (Blob){.label = "tiles",
                    .suffix = art_tiles_suffix(rules),
                    .kind = "tiles",
                    .note = rules->packed ? "a byte a pixel; Mode 7 has them in VRAM's high bytes"
                            : rules->lz
                                ? "LZ77 tiles, for lzssDecodeVram"
                                : text_printf(&task->arena, "%u bpp tiles, for VRAM", rules->bpp),
                    .role = ROLE_TILES,
                    .bytes = {bytes, count * size},
                    .compressed = art_compressed(rules),
                    .tiles = {(uint8_t)rules->bpp, rules->packed, (uint32_t)count, NULL}};
    return !tiles->compressed || lz77_pack(task, art->path, tiles->bytes, &tiles->bytes);
}

void art_add_palette(Product *product, const Art *art, const ArtPalette *palette)
{
    const ArtRules *rules = &art->rules;
    if (rules->no_palette)
        return;
    unsigned first = rules->palette_entry * art_bank_size(rules) % CGRAM_COLORS;
    if (rules->sprites && rules->bpp == SPRITE_BPP)
        first += SPRITE_FIRST_COLOR;
    product_add_blob(
        product,
        (Blob){.label = "pal",
               .suffix = ".pal",
               .kind = "palette",
               .note = text_printf(product->arena, "colours, for CGRAM from colour %u", first),
               .role = ROLE_PALETTE,
               .bytes = palette->bytes,
               .palette = {(uint16_t)palette->used, palette->has_backdrop, false}});
}

unsigned art_bank_count(const Art *art, const ArtPalette *palette)
{
    return (palette->used - 1) / art_bank_size(&art->rules) + 1;
}

void art_describe(Product *product, const Art *art, const ArtPalette *palette, const char *key,
                  const char *start)
{
    Facts *facts = &product->facts, *picture = facts_group(facts, key);
    facts_int(picture, "width", art->width);
    facts_int(picture, "height", art->height);
    facts_int(picture, "block", art->rules.shape.height);
    facts_int(picture, "blocks_x", art->source.columns);
    facts_int(picture, "blocks_y", art->source.rows);
    unsigned banks = art_bank_count(art, palette);
    facts_int(facts, "bpp", art->rules.bpp);
    facts_int(facts, "palette_colors",
              art->rules.no_palette ? 0 : (int64_t)palette->bytes.size / 2);
    facts_int(facts, "palettes", banks);
    facts_flag(facts, "regrouped", art->regrouped);

    Buffer summary = {.arena = product->arena};
    buffer_printf(&summary, "%s, %u palette%s", start, banks, banks == 1 ? "" : "s");
    if (art->regrouped && !art->lossy)
        buffer_add_text(&summary, ", regrouped");
    if (palette->has_backdrop) {
        const char *color = color_text(product->arena, palette->entries[0]);
        facts_text(facts, "backdrop", color);
        buffer_printf(&summary, ", %s as the backdrop", color);
    }
    if (art->lossy) {
        facts_real(facts, "psnr", art->psnr);
        buffer_printf(&summary, ", PSNR %.2f dB", art->psnr);
    }
    product->summary = buffer_text(&summary);
    product->sdk_loadable = true;
}

static void count_colors(Arena *arena, Art *art, Facts *facts)
{
    art_list_colors(arena, art);
    ColorTally tally = {0};
    unsigned most = 0;
    for (size_t cell = 0; cell < art->source.count; cell++) {
        ColorSet set = art->sets[cell];
        most = MAX(most, set.count);
        for (size_t i = 0; i < set.count; i++)
            tally_add(&tally, set.colors[i]);
    }
    facts_int(facts, "colors", tally.count);
    facts_int(facts, art->rules.sprites ? "most_colors_in_a_block" : "most_colors_in_a_tile", most);
    facts_flag(facts, "transparent", !art->opaque);
}

bool art_inspect(Task *task, const Asset *asset, const ArtRules *rules, ArtFinish *finish,
                 Facts *facts)
{
    Picture picture;
    if (!picture_read(task, asset->path, &picture))
        return false;
    facts_int(facts, "width", picture.width);
    facts_int(facts, "height", picture.height);
    facts_flag(facts, "indexed", picture.indices);

    Art art;
    ArtPalette palette;
    Plan plan = {0};
    Product product = product_new(&task->arena);
    bool fits =
        asset->kind->plan(task, asset, &plan) && art_from_picture(task, &picture, rules, &art);
    if (fits)
        count_colors(&task->arena, &art, facts);
    fits =
        fits && art_color(task, &art, 1, &palette) && finish(task, asset, &art, &palette, &product);
    facts_flag(facts, "fits", fits);
    if (!fits)
        facts_text(facts, "problem", task->error.text);
    task_forgive(task);
    if (fits)
        facts_append(facts, &product.facts);
    return true;
}
