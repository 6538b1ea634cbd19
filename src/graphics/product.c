#include "graphics/product.h"

#include "compress/lz77.h"
#include "snes/tally.h"
#include "snes/video.h"

bool gfx_encode_tiles(Task *task, const Gfx *gfx, const Catalog *cells, size_t skipped,
                      size_t count, Blob *tiles)
{
    const GfxRules *rules = &gfx->rules;
    size_t size = gfx_tile_size(rules);
    uint8_t *bytes = arena_alloc(&task->arena, count, size);
    for (size_t i = 0; i < cells->count; i++)
        cell_encode(cells->items + i * cells->item_size, rules->shape, i, rules->bpp, rules->packed,
                    bytes + skipped * size);
    *tiles = gfx_tiles_blob(rules);
    tiles->note = rules->packed ? "a byte a pixel; Mode 7 has them in VRAM's high bytes"
                  : rules->lz   ? "LZ77 tiles, for lzssDecodeVram"
                                : text_printf(&task->arena, "%u bpp tiles, for VRAM", rules->bpp);
    tiles->bytes = (Bytes){bytes, count * size};
    tiles->tiles = (TileGeometry){(uint8_t)rules->bpp, rules->packed, (uint32_t)count, NULL};
    return !tiles->codec || lz77_pack(task, gfx->path, tiles->bytes, &tiles->bytes);
}

void gfx_add_palette(Product *product, const Gfx *gfx, const GfxPalette *palette)
{
    const GfxRules *rules = &gfx->rules;
    if (rules->no_palette)
        return;
    unsigned first = rules->palette_entry * gfx_bank_size(rules) % CGRAM_COLORS;
    if (rules->sprites && rules->bpp == SPRITE_BPP)
        first += SPRITE_FIRST_COLOR;
    const char *note = text_printf(product->arena, "colours, for CGRAM from colour %u", first);
    product_add(product, &BLOB_PALETTE, palette->bytes, note)->palette = (PaletteGeometry){
        (uint16_t)palette->used, palette->has_backdrop, .can_shrink = gfx_takes_what_is_left(rules),
        .own_order = gfx->regrouped && !rules->palette};
}

bool gfx_color_partners(Task *task, const Asset *asset, GfxRules (*rules_of)(const Asset *),
                        Gfx **pictures, GfxPalette *palette)
{
    size_t count = asset->membership.partners + 1;
    *pictures = ARENA_NEW(&task->arena, Gfx, count);
    for (size_t i = 0; i < count; i++) {
        GfxRules rules = rules_of(&asset[i]);
        if ((count > 1 && !gfx_rules_share(task, &asset[i], &rules)) ||
            !gfx_read(task, asset[i].path, &rules, &(*pictures)[i]))
            return false;
    }
    return gfx_color(task, *pictures, count, palette);
}

unsigned gfx_bank_count(const Gfx *gfx, const GfxPalette *palette)
{
    return (palette->used - 1) / gfx_bank_size(&gfx->rules) + 1;
}

void gfx_describe(Product *product, const Gfx *gfx, const GfxPalette *palette, const char *key,
                  const char *start)
{
    Stats *stats = &product->stats, *picture = stats_group(stats, key);
    stats_int(picture, "width", gfx->width);
    stats_int(picture, "height", gfx->height);
    stats_int(picture, "block", gfx->rules.shape.height);
    stats_int(picture, "blocks_x", gfx->source.columns);
    stats_int(picture, "blocks_y", gfx->source.rows);
    unsigned banks = gfx_bank_count(gfx, palette);
    stats_int(stats, "bpp", gfx->rules.bpp);
    stats_int(stats, "palette_colors",
              gfx->rules.no_palette ? 0 : (int64_t)palette->bytes.size / 2);
    stats_int(stats, "palettes", banks);
    stats_flag(stats, "regrouped", gfx->regrouped);

    Buffer summary = {.arena = product->arena};
    buffer_printf(&summary, "%s, %u palette%s", start, banks, banks == 1 ? "" : "s");
    const Blob *tiles = product_find(product, ROLE_TILES);
    if (tiles->codec) {
        size_t unpacked = tiles->tiles.count * gfx_tile_size(&gfx->rules);
        buffer_printf(&summary, ", %zu bytes of tiles %s to %zu by `lz`", unpacked,
                      tiles->bytes.size > unpacked ? "grown" : "packed", tiles->bytes.size);
        product_add_constant(product, "TILES_SIZE", (int32_t)unpacked, "bytes once unpacked");
    }
    if (gfx->regrouped && !gfx->lossy)
        buffer_add_text(&summary, ", regrouped");
    if (palette->has_backdrop) {
        const char *color = color_text(product->arena, palette->entries[0]);
        stats_text(stats, "backdrop", color);
        buffer_printf(&summary, ", %s as the backdrop", color);
    }
    product->summary = buffer_text(&summary);
    if (gfx->lossy)
        product_set_loss(product, gfx->psnr);
    product->sdk_loadable = true;
}

static void count_colors(Arena *arena, Gfx *gfx, Stats *stats)
{
    gfx_list_colors(arena, gfx);
    ColorTally tally = {0};
    unsigned most = 0;
    for (size_t cell = 0; cell < gfx->source.count; cell++) {
        ColorSet set = gfx->sets[cell];
        most = MAX(most, set.count);
        for (size_t i = 0; i < set.count; i++)
            tally_add(&tally, set.colors[i]);
    }
    stats_int(stats, "colors", tally.count);
    stats_int(stats, gfx->rules.sprites ? "most_colors_in_a_block" : "most_colors_in_a_tile", most);
    stats_flag(stats, "transparent", !gfx->opaque);
}

bool gfx_inspect(Task *task, const Asset *asset, const GfxRules *rules, GfxFinish *finish,
                 Stats *stats)
{
    Picture picture;
    if (!picture_read_layers(task, asset->path, rules->layers, rules->layer_count, &picture))
        return false;
    stats_int(stats, "width", picture.width);
    stats_int(stats, "height", picture.height);
    stats_flag(stats, "indexed", picture.indices);

    Gfx gfx;
    GfxPalette palette;
    Plan plan = {0};
    Product product = product_new(&task->arena);
    bool fits =
        asset->kind->plan(task, asset, &plan) && gfx_from_picture(task, &picture, rules, &gfx);
    if (fits)
        count_colors(&task->arena, &gfx, stats);
    fits =
        fits && gfx_color(task, &gfx, 1, &palette) && finish(task, asset, &gfx, &palette, &product);
    stats_flag(stats, "fits", fits);
    if (!fits)
        stats_text(stats, "problem", task->error.text);
    task_clear_error(task);
    if (fits)
        stats_append(stats, &product.stats);
    return true;
}
