/* The sprites' 512 tiles are a window on VRAM. A scene takes one block from the window's start. A
 * scene built on it finds the base's backgrounds after that block, and fits its sprites in between.
 */
#include "kinds/scene/layout.h"

static bool is_for_sprites(const Scene *scene, const Claim *claim)
{
    for (size_t i = 0; i < scene->sprite_tiles.count; i++)
        if (text_equal(scene->sprite_tiles.claims[i].owner, claim->owner))
            return true;
    return claim == scene->sprites_claim;
}

static void mark(bool *taken, uint32_t window, const Claim *claim)
{
    for (uint32_t tile = 0; tile < SPRITE_TILES; tile++) {
        uint32_t word = window + tile * SPRITE_TILE_WORDS;
        taken[tile] |= word >= VRAM_WORDS || (word < claim->start + claim->size &&
                                              claim->start < word + SPRITE_TILE_WORDS);
    }
}

static void keep_out_of_others(Scene *scene, unsigned line)
{
    const Scene *base = scene->base;
    bool taken[SPRITE_TILES + 1] = {false};
    for (size_t i = 0; i < scene->vram.count; i++)
        mark(taken, base->sprites_claim->start, &scene->vram.claims[i]);
    for (size_t i = 0; i < base->vram.count; i++)
        if (!is_for_sprites(base, &base->vram.claims[i]))
            mark(taken, base->sprites_claim->start, &base->vram.claims[i]);
    for (uint32_t first = 0, end; first < SPRITE_TILES; first = end + 1) {
        for (end = first; taken[end];)
            end++;
        if (end > first)
            memory_claim(&scene->sprite_tiles,
                         (Claim){"other data", end - first, 1, .high = SPRITE_TILES, .pinned = true,
                                 .start = first},
                         NULL, line);
    }
}

bool sprites_share_out(Scene *scene, unsigned line)
{
    const Claim *claims = scene->sprite_tiles.claims, *end = claims + scene->sprite_tiles.count;
    const Claim *inherited = scene->base ? scene->base->sprites_claim : NULL;
    if (inherited)
        keep_out_of_others(scene, line);
    if (!memory_share_out(scene, &scene->sprite_tiles))
        return false;
    Claim block = {"sprite tiles", inherited ? inherited->size : 0, SPRITE_BASE_STEP,
                   .high = VRAM_WORDS};
    for (const Claim *own = claims; !inherited && own < end; own++)
        block.size = MAX(block.size, (own->start + own->size) * SPRITE_TILE_WORDS);
    scene->sprites_claim =
        memory_claim(&scene->vram, block, &scene->values[SCENE_SPRITES_AT], line);
    /* Even with no ground yet, since a scene built on this one may bring one. */
    if (scene->values[SCENE_MODE].number == MODE7)
        memory_wish(&scene->vram)->low = MODE7_SIDE * MODE7_SIDE;
    for (const Claim *own = claims; inherited && own < end; own++) {
        uint32_t first = MAX(own->start * SPRITE_TILE_WORDS, block.size);
        uint32_t last = (own->start + own->size) * SPRITE_TILE_WORDS;
        if (first < last)
            memory_claim(&scene->vram,
                         (Claim){own->owner, last - first, 1, .high = VRAM_WORDS, .pinned = true,
                                 .start = inherited->start + first},
                         NULL, line);
    }
    return true;
}
