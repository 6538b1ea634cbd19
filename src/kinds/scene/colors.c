/* A scene's CGRAM. Each palette is moved as one piece, from the first bank that it uses to the
 * last, so its colours keep their order. */
#include "kinds/scene/rank.h"
#include "snes/tile.h"

/* An 8 bpp picture has no banks: its pixels are renumbered, so it can start at any colour. */
static unsigned step_of(const Member *member)
{
    return member->tiles.tiles.bpp == 8 ? 1 : 1U << member->tiles.tiles.bpp;
}

static const Blob *palette_of(const Member *member)
{
    return product_find(member->product, ROLE_PALETTE);
}

/* Where the member's bank 0 is in CGRAM. */
static unsigned origin_of(const Member *member)
{
    return member->list == SPRITES ? SPRITE_FIRST_COLOR
                                   : video_first_color(member->mode, member->layer);
}

void colors_note_use(Member *member, unsigned first)
{
    member->first_color = member->end_color ? MIN(member->first_color, first) : first;
    member->end_color = MAX(member->end_color, first + step_of(member));
}

static unsigned reach_of(const Member *member)
{
    return step_of(member) == 1 ? CGRAM_COLORS
                                : origin_of(member) + PALETTE_BANKS * step_of(member);
}

#define FOR_EACH_SHARER(member, scene, owner)                                                      \
    for (Member * (member) = (owner); (member) < (scene)->end; (member)++)                         \
        if ((member)->palette_owner == (owner))

/* With `colors`, a picture may have more colours than its palette, or than its banks reach. */
static bool check_palette(Scene *scene, Member *owner)
{
    const Blob *palette = palette_of(owner);
    size_t reach = 0;
    FOR_EACH_SHARER (member, scene, owner)
        reach = MAX(reach, reach_of(member) - origin_of(member));
    reach = MIN(reach, palette->bytes.size / 2);
    return palette->palette.used <= reach ||
           scene_refuse(scene, owner->line,
                        "%s uses %u colours, and its palette gives it %zu; set colors = \"auto\" "
                        "in its settings",
                        owner->asset->path, palette->palette.used, reach);
}

/* Those that share it may differ in depth: it moves by whole banks of each, and stays where each
 * can reach its own part. */
static void claim_palette(Scene *scene, Member *owner)
{
    unsigned first = CGRAM_COLORS, end = 0;
    Claim claim = {text_join(&scene->task->arena, owner->name, " colours"), .align = 1,
                   .high = CGRAM_COLORS};
    FOR_EACH_SHARER (member, scene, owner) {
        if (!member->end_color) /* all is transparent */
            colors_note_use(member, step_of(member) == 1);
        first = MIN(first, member->first_color);
        end = MAX(end, member->end_color);
        claim.align = MAX(claim.align, step_of(member));
    }
    owner->first_loaded = first - first % claim.align;
    claim.size = end - owner->first_loaded;
    claim.low = origin_of(owner);
    FOR_EACH_SHARER (member, scene, owner) {
        claim.high = MIN(claim.high, reach_of(member) + end - member->end_color);
        if (step_of(member) == 1 && member->first_color == owner->first_loaded)
            claim.low = 1; /* colour 0 would be transparent */
    }
    owner->colors_claim =
        memory_claim(&scene->cgram, claim, &owner->values[MEMBER_COLORS_AT], owner->line);
}

/* The shallower a picture is, the less of CGRAM it can reach, so its palette chooses first. */
static void claim_palettes(Scene *scene, size_t kept)
{
    scene->cgram.count = kept;
    for (Member *member = scene->members; member < scene->end; member++)
        member->colors_claim = NULL;
    for (unsigned bpp = 2; bpp <= 8; bpp *= 2)
        for (Member *member = scene->members; member < scene->end; member++)
            if (member->tiles.tiles.bpp == bpp && !member->palette_owner->colors_claim)
                claim_palette(scene, member->palette_owner);
}

/* Of the bytes that are renumbered when its palette moves. */
static size_t weight_of(const Member *member)
{
    return step_of(member) == 1 ? member->tiles.bytes.size
                                : (size_t)member->columns * member->rows * 2;
}

/* Other scenes can share a picture's bytes only if its colours are in the same place. So the one
 * with by far the most keeps its own numbers or else takes the top, whatever the others need. */
static bool place_heaviest(Scene *scene)
{
    const Member *heaviest = NULL;
    size_t most = 0;
    FOR_EACH_MEMBER (member, scene, BACKGROUNDS) {
        if (weight_of(member) >= most)
            heaviest = weight_of(member) > most ? member->palette_owner : NULL;
        most = MAX(most, weight_of(member));
    }
    if (!heaviest || heaviest->colors_claim->pinned)
        return false;
    const Claim *claim = heaviest->colors_claim;
    Claim *wish = &scene->cgram.wishes[claim - scene->cgram.claims];
    uint32_t starts[] = {origin_of(heaviest) + heaviest->first_loaded,
                         SPRITE_FIRST_COLOR - claim->size, claim->high - claim->size};
    for (size_t i = 0; i < COUNT_OF(starts); i++) {
        wish->pinned = true;
        wish->start = starts[i] - starts[i] % claim->align;
        if (wish->start < CGRAM_COLORS && memory_grant_wishes(&scene->cgram))
            return true;
    }
    *wish = *claim;
    return false;
}

static bool takes_what_is_left(const Member *member)
{
    return palette_of(member)->palette.can_shrink && !member->inherited;
}

/* Cuts the spans of the pictures that allow it, and with `all` of any at 8 bpp, until everything
 * fits. Gives the entries that each may then have, or 0. */
static unsigned squeeze(Scene *scene, size_t kept, bool all)
{
    for (unsigned entries = CGRAM_COLORS - 1; entries > 1; entries--) {
        bool cut = false;
        FOR_EACH_MEMBER (member, scene, BACKGROUNDS) {
            unsigned step = step_of(member);
            if (member->end_color > entries && entries >= step &&
                ((all && step == 1) || takes_what_is_left(member))) {
                member->first_color = step == 1;
                member->end_color = entries - entries % step;
                cut = true;
            }
        }
        claim_palettes(scene, kept);
        if (cut && placement_solve(scene->cgram.claims, scene->cgram.count).verdict == PLACED)
            return entries;
    }
    return 0;
}

bool colors_share_out(Scene *scene)
{
    for (Member *member = scene->members; member < scene->end; member++)
        if (member->palette_owner == member && !check_palette(scene, member))
            return false;
    size_t kept = scene->cgram.count;
    claim_palettes(scene, kept);
    Memory asked = scene->cgram;
    if (place_heaviest(scene) || memory_share_out(scene, &scene->cgram))
        return true;

    const Member *widest = NULL;
    FOR_EACH_MEMBER (member, scene, BACKGROUNDS) {
        if (step_of(member) == 1 && !takes_what_is_left(member) &&
            (!widest || member->end_color > widest->end_color))
            widest = member;
    }
    scene->room = squeeze(scene, kept, false);
    if (scene->room || !widest || !squeeze(scene, kept, true))
        return false;
    asked.way_out =
        text_printf(&scene->task->arena,
                    "give %s `quantize = true` and no `colors`, and it takes the room that is left",
                    widest->asset->settings.path);
    return memory_share_out(scene, &asked);
}

int colors_shift(const Member *member)
{
    const Member *owner = member->palette_owner;
    return ((int)(owner->colors_claim->start - origin_of(member)) - (int)owner->first_loaded) /
           (int)step_of(member);
}

static Color choose_backdrop(const Scene *scene)
{
    if (scene->values[SCENE_BACKDROP].given)
        return color_from_hex(scene->values[SCENE_BACKDROP].number);
    const Member *chosen = NULL;
    FOR_EACH_MEMBER (member, scene, BACKGROUNDS) {
        if (!chosen || palette_of(member)->palette.needs_backdrop ||
            (background_rank(scene, member) < background_rank(scene, chosen) &&
             !palette_of(chosen)->palette.needs_backdrop))
            chosen = member;
    }
    if (scene->level && scene->level->has_background &&
        !(chosen && palette_of(chosen)->palette.needs_backdrop))
        return scene->level->background;
    return chosen ? palette_decode(palette_of(chosen)->bytes, 0) : 0;
}

static bool check_backdrop(Scene *scene, const Member *member)
{
    if (member->inherited && palette_of(member)->palette.needs_backdrop &&
        (choose_backdrop(scene) != palette_decode(palette_of(member)->bytes, 0) ||
         effects_find(scene, PPU_CGADD)))
        return scene_refuse(scene, member->line,
                            "%s leaves one of its colours to the backdrop, which is not the base's "
                            "alone; set `backdrop` in %s",
                            member->asset->path, scene->base->path);
    FOR_EACH_MEMBER (other, scene, BACKGROUNDS) {
        if (palette_of(member)->palette.needs_backdrop && other->mode == member->mode &&
            background_rank(scene, other) < background_rank(scene, member))
            return scene_refuse(scene, member->line,
                                "%s leaves one of its colours to the backdrop, and %s would show "
                                "there; list the backgrounds from front to back",
                                member->asset->path, other->name);
    }
    return true;
}

static void add_constants(Scene *scene, const Member *member)
{
    const Claim *claim = member->palette_owner->colors_claim;
    scene_add_number(scene, member, "COLORS_AT", claim->start, "in CGRAM");
    scene_add_number(scene, member, "COLORS", claim->size, NULL);
    if (step_of(member) > 1)
        scene_add_number(scene, member, "PALETTE",
                         (int)(member->first_color / step_of(member)) + colors_shift(member),
                         "its first bank");
}

bool colors_load(Scene *scene)
{
    Color cgram[CGRAM_COLORS] = {0};
    for (const Member *member = scene->members; member < scene->end; member++) {
        if (member->list == BACKGROUNDS && !check_backdrop(scene, member))
            return false;
        if (member->palette_owner)
            add_constants(scene, member);
        for (unsigned i = 0; member->colors_claim && i < member->colors_claim->size; i++)
            cgram[member->colors_claim->start + i] =
                palette_decode(palette_of(member)->bytes, member->first_loaded + i);
    }
    cgram[0] = choose_backdrop(scene);
    Blob *blob =
        product_add(scene->product, &BLOB_PALETTE,
                    palette_encode(&scene->task->arena, cgram, CGRAM_COLORS), "all of CGRAM");
    blob->palette.used = CGRAM_COLORS;
    load_cgram(scene->list, blob);
    return true;
}
