#include "kinds/art_rules.h"

const int32_t ART_DEPTHS[] = {2, 4, 8, -1};
const char *const ART_COLORS_WORDS[] = {"auto", NULL};

ArtRules art_rules(const Asset *asset)
{
    const Value *values = asset->settings.values;
    int32_t key = values[ART_TRANSPARENT].number;
    return (ArtRules){
        .bpp = (unsigned)values[ART_BPP].number,
        .colors = values[ART_COLORS].number,
        .colors_given = values[ART_COLORS].given && values[ART_COLORS].number != COLORS_AUTO,
        .no_palette = values[ART_NO_PALETTE].number,
        .palette = values[ART_PALETTE].text,
        .palette_entry = (unsigned)values[ART_PALETTE_ENTRY].number,
        .palettes = (unsigned)values[ART_PALETTES].number,
        .palettes_given = values[ART_PALETTES].given,
        .has_key = values[ART_TRANSPARENT].given,
        .key = {(uint8_t)(key >> 16), (uint8_t)(key >> 8), (uint8_t)key, UINT8_MAX},
        /* With a `palette-entry`, word 0 is not loaded as the backdrop. */
        .no_backdrop = values[ART_PALETTE_ENTRY].number != 0,
        .quantize = values[ART_QUANTIZE].number,
        .dither = (Dither)values[ART_DITHER].number,
        .round = values[ART_ROUND].number,
        .lz = values[ART_LZ].number,
        .packed = values[ART_PACK].number,
    };
}

bool art_plan(Task *task, const Asset *asset, const ArtRules *rules, Plan *plan)
{
    if (rules->dither != DITHER_NONE && !rules->quantize)
        return art_refuse_key(task, asset, ART_DITHER,
                              "`dither` only acts on lost colours; add `quantize = true`, or "
                              "remove it");
    plan_add(task, plan, art_tiles_suffix(rules));
    if (!rules->no_palette)
        plan_add(task, plan, ".pal");
    if (art_compressed(rules))
        plan->module = "lzss";
    return true;
}

bool art_rules_share(Task *task, const Asset *asset, ArtRules *rules)
{
    if (rules->palette)
        return art_refuse_key(task, asset, ART_PALETTE,
                              "a picture that shares its palette in a scene cannot have a "
                              "`palette` of its own; remove the key, or do not share");
    rules->colors = COLORS_AUTO;
    rules->colors_given = rules->no_palette = rules->rearrange = false;
    rules->palette_entry = 0;
    return true;
}
