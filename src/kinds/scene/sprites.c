/* A scene's sprites: its sheets here, and its animations in actors.c. */
#include "kinds/animation/keys.h"
#include "kinds/scene/actors.h"
#include "product/sprite_tables.h"
#include "snes/tile.h"

static uint32_t side_of(const Member *member)
{
    return product_sprites(member->product)->size;
}

unsigned sprites_shown(const Scene *scene)
{
    return scene->sprites_claim ? 1U << SPRITE_LAYER : 0;
}

unsigned sprites_priority(const Member *member)
{
    const AnimationDetails *details = animation_details(member->product);
    return details ? (unsigned)details->priority : product_sprites(member->product)->priority;
}

/* A copy of its tables. A sheet without metasprites is shown a block at a time. */
static SpriteTables *with_frames(Arena *arena, const Member *member)
{
    Bytes own = sprite_tables_bytes(product_sprites(member->product));
    SpriteTables *tables = memcpy(arena_alloc_raw(arena, 1, own.size), own.data, own.size);
    if (!tables->frame_columns)
        tables->frame_columns = tables->frame_rows = 1;
    return tables;
}

static bool check_sheet(Scene *scene, const Member *member, unsigned *shown)
{
    const char *path = member->asset->path;
    const TileGeometry *tiles = &member->tiles.tiles;
    if (tiles->bpp != SPRITE_BPP || tiles->packed || tiles->count % TILE_ROW)
        return scene_refuse(scene, member->line,
                            "the console's sprites are 4 bpp, in rows of 16 tiles; remove %s from "
                            "the settings of %s",
                            tiles->bpp != SPRITE_BPP ? "bpp"
                            : tiles->packed          ? "pack"
                                                     : "blank",
                            path);
    for (size_t key = SPRITE_ANIMATION; key <= SPRITE_ANIMATION + ANIMATION_SCALES; key++)
        if (member->values[key].given)
            return scene_refuse(scene, member->values[key].line,
                                "%s is for an [animation], and %s is a [sheet]; remove the key, or "
                                "change that table",
                                SCENE_LISTS[SPRITES].keys[key].name, path);
    const SpriteTables *tables = with_frames(&scene->task->arena, member);
    size_t frames = sprite_tables_frame_count(tables);
    if ((size_t)member->values[SHEET_FRAME].number >= frames)
        return scene_refuse(scene, member->values[SHEET_FRAME].line,
                            "%s has %zu frames, counted from 0; lower frame", path, frames);
    if (member->values[SHEET_AT].given)
        *shown += tables->frame_columns * tables->frame_rows;
    return *shown <= SPRITE_COUNT ||
           scene_refuse(scene, member->values[SHEET_AT].line,
                        "this makes %u, and the console has %d sprites; remove an at, or raise "
                        "the size of %s",
                        *shown, SPRITE_COUNT, path);
}

/* A sprite wraps round at tile 256, so a sheet starts on a row of its own blocks. */
static void claim_sheet(Scene *scene, Member *member)
{
    Claim claim = {text_join(&scene->task->arena, member->name, " tiles"),
                   member->tiles.tiles.count, side_of(member) / TILE_SIDE * TILE_ROW,
                   .high = SPRITE_TILES};
    member->tiles_claim =
        memory_claim(&scene->sprite_tiles, claim, &member->values[SHEET_FIRST_TILE], member->line);
    for (size_t tile = 0; tile < claim.size; tile++)
        if (!tiles_are_blank(&member->tiles, (CellShape){TILE_SIDE, TILE_SIDE}, tile))
            colors_note_use(member, (unsigned)member->tiles.tiles.banks[tile] << SPRITE_BPP);
}

bool sprites_claim(Scene *scene)
{
    unsigned shown = 0, line = 0;
    FOR_EACH_MEMBER (member, scene, SPRITES) {
        bool animated = animation_details(member->product);
        if (animated ? !actors_claim(scene, member) : !check_sheet(scene, member, &shown))
            return false;
        if (!animated)
            claim_sheet(scene, member);
        line = member->line;
    }
    if (!scene->sprite_tiles.count)
        return true;
    return sprites_choose_sizes(scene->task, scene->roster, &scene->sprite_sizes) &&
           sprites_share_out(scene, line);
}

static const SpriteTables *move_tables(Arena *arena, const Member *member)
{
    SpriteTables *tables = with_frames(arena, member);
    for (size_t i = 0; i < (size_t)tables->columns * tables->rows; i++) {
        SpriteBlock *block = &tables->blocks[i];
        unsigned bank = member->tiles.tiles.banks[block->tile];
        block->bank = (uint8_t)((bank + (unsigned)colors_shift(member)) % PALETTE_BANKS);
        block->tile += member->tiles_claim->start;
    }
    return tables;
}

static void show_frame(Oam *oam, const Member *member, const SpriteTables *tables, bool large)
{
    const int32_t *at = member->values[SHEET_AT].numbers;
    for (uint32_t i = 0; i < tables->frame_columns * tables->frame_rows; i++) {
        SpriteItem item = sprite_tables_item(tables, (size_t)member->values[SHEET_FRAME].number, i);
        oam_add(oam, at[0] + (int32_t)item.dx, at[1] + (int32_t)item.dy, (int32_t)tables->size,
                large, item.block->tile | (uint32_t)item.attributes << 8);
    }
}

static void load_sheet(Scene *scene, const Member *member, Oam *oam)
{
    uint32_t first = member->tiles_claim->start;
    uint32_t tiles_at = scene->sprites_claim->start + first * SPRITE_TILE_WORDS;
    Blob tiles = scene_add_blob(scene, member, member->tiles);
    load_vram(scene->list, &tiles, tiles_at);
    const SpriteTables *tables = move_tables(&scene->task->arena, member);
    FOR_EACH (own, member->product->blobs) {
        Blob blob = *own;
        blob.bytes = sprite_tables_bytes(tables);
        if (blob.role == ROLE_METASPRITES || blob.role == ROLE_BLOCKS)
            scene_add_blob(scene, member, blob);
    }

    if (!product_sprites(member->product)->frame_columns &&
        member->end_color - member->first_color > 1U << SPRITE_BPP)
        sprite_tables_add_palettes(scene->product,
                                   text_join(&scene->task->arena, member->name, "_"), tables);

    bool large = video_sprite_side(scene->sprite_sizes, true) == tables->size;
    scene_add_hex(scene, member, "TILES_AT", tiles_at, "in VRAM, in words");
    scene_add_number(scene, member, "FIRST_TILE", first, "its number in OAM");
    scene_add_number(scene, member, "LARGE", large, "its size bit in OAM");
    scene_add_number(scene, member, "WIDTH", tables->frame_columns * tables->size, "of a frame");
    scene_add_number(scene, member, "HEIGHT", tables->frame_rows * tables->size, NULL);
    scene_add_number(scene, member, "SPRITES", tables->frame_columns * tables->frame_rows,
                     "in a frame");
    if (!member->values[SHEET_AT].given)
        return;
    scene_add_number(scene, member, "X", member->values[SHEET_AT].numbers[0], "where it starts");
    scene_add_number(scene, member, "Y", member->values[SHEET_AT].numbers[1], NULL);
    show_frame(oam, member, tables, large);
}

bool sprites_load(Scene *scene)
{
    if (!scene->sprites_claim)
        return true;
    uint32_t base = scene->sprites_claim->start;
    scene_add_hex(scene, NULL, "SPRITES_AT", base, "in VRAM, in words");
    scene_set_register(scene, PPU_OBSEL,
                       scene->sprite_sizes << OBSEL_SIZE_SHIFT | base / SPRITE_BASE_STEP);
    Oam oam = oam_empty();
    FOR_EACH_MEMBER (member, scene, SPRITES) {
        if (!member->rooms)
            load_sheet(scene, member, &oam);
    }
    Bytes bytes = {memcpy(ARENA_RAW(&scene->task->arena, uint8_t, OAM_SIZE), oam.bytes, OAM_SIZE),
                   OAM_SIZE};
    Blob first = *product_add(scene->product, &SCENE_OAM, bytes, NULL);
    load_oam(scene->list, &first);
    return actors_load(scene, &oam, &first);
}
