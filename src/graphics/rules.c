#include "graphics/rules.h"

#include "product/packing.h"

const int32_t GFX_DEPTHS[] = {2, 4, 8, -1};
const char *const GFX_COLORS_WORDS[] = {"auto", NULL};

GfxRules gfx_rules(const Asset *asset)
{
    const Value *values = asset->settings.values;
    return (GfxRules){
        .bpp = (unsigned)values[GFX_BPP].number,
        .colors = values[GFX_COLORS].number,
        .colors_given = values[GFX_COLORS].given && values[GFX_COLORS].number != COLORS_AUTO,
        .no_palette = values[GFX_NO_PALETTE].number,
        .palette = values[GFX_PALETTE].text,
        .palette_entry = (unsigned)values[GFX_PALETTE_ENTRY].number,
        .palettes = (unsigned)values[GFX_PALETTES].number,
        .palettes_given = values[GFX_PALETTES].given,
        .layers = values[GFX_LAYERS].texts,
        .layer_count = values[GFX_LAYERS].count,
        .has_key = values[GFX_TRANSPARENT].given,
        .key = rgba_from_hex(values[GFX_TRANSPARENT].number),
        /* With a `palette-entry`, word 0 is not loaded as the backdrop. */
        .no_backdrop = values[GFX_PALETTE_ENTRY].number != 0 || asset->membership.no_backdrop,
        .room = asset->membership.room,
        .quantize = values[GFX_QUANTIZE].number,
        .dither = (Dither)values[GFX_DITHER].number,
        .round = values[GFX_ROUND].number,
        .lz = values[GFX_LZ].number,
        .packed = values[GFX_PACK].number,
    };
}

Blob gfx_tiles_blob(const GfxRules *rules)
{
    Blob blob = BLOB_TILES;
    blob.suffix = rules->packed ? ".pc7" : blob.suffix;
    blob.codec = gfx_compressed(rules) ? CODEC_LZ77 : CODEC_NONE;
    return blob;
}

bool gfx_plan(Task *task, const Asset *asset, const GfxRules *rules, Plan *plan)
{
    if (rules->dither != DITHER_NONE && !rules->quantize)
        return gfx_refuse_key(task, asset, GFX_DITHER,
                              "`dither` only acts on lost colours; add `quantize = true`, or "
                              "remove it");
    Blob tiles = gfx_tiles_blob(rules);
    plan_add(task, plan, &tiles);
    if (!rules->no_palette)
        plan_add(task, plan, &BLOB_PALETTE);
    if (gfx_compressed(rules))
        plan->module = "lzss";
    plan->obstacle = tiles.codec ? "lz" : rules->no_palette ? "no-palette" : NULL;
    return packing_plan(task, asset, GFX_COMPRESS, rules->lz, plan);
}

bool gfx_rules_share(Task *task, const Asset *asset, GfxRules *rules)
{
    if (rules->palette)
        return gfx_refuse_key(task, asset, GFX_PALETTE,
                              "a picture that shares its palette in a scene cannot have a "
                              "`palette` of its own; remove the key, or do not share");
    rules->colors = COLORS_AUTO;
    rules->colors_given = rules->no_palette = rules->rearrange = false;
    rules->palette_entry = 0;
    return true;
}
