#include "kinds/scene/actors.h"

#include "kinds/animation/keys.h"
#include "snes/tile.h"

enum { TILE_BYTES = 32, ACTOR_SIZE = 32, ACTOR_ROW_SIZE = 16, HEADER_SIZE = 14, NO_ACTOR = -1 };

/* The most that osa_actors_vblank takes in slow ROM, in master clocks. Sending OAM is left out, as
 * VBLANK_CLOCKS allows for that. */
enum { HIDING_CLOCKS = 1100, ACTOR_CLOCKS = 1600, TRANSFER_CLOCKS = 520 };

/* Where a room starts: so many tiles into a claim on the sprites' tiles. */
typedef struct ActorRoom {
    const Member *owner; /* of the claim */
    uint32_t offset;
    int spare_cells; /* after it, in its last band */
} ActorRoom;

#define FOR_EACH_ANIMATION(member, scene)                                                          \
    FOR_EACH_MEMBER (member, scene, SPRITES)                                                       \
        if ((member)->rooms)

static int actor_count(const Member *member)
{
    return member->asset->settings.values[ANIMATION_COUNT].number;
}

static int room_count(const Member *member)
{
    return animation_details(member->product)->streamed ? actor_count(member) : 1;
}

static uint32_t first_tile(const ActorRoom *room)
{
    return room->owner->tiles_claim->start + room->offset;
}

static uint32_t vram_of(const Scene *scene, const ActorRoom *room)
{
    return scene->sprites_claim->start + first_tile(room) * SPRITE_TILE_WORDS;
}

/* The tile that starts a cell, counting cells from the start of a band. */
static uint32_t cell_tile(int cell, int side)
{
    return (uint32_t)((cell / (TILE_ROW / side) * TILE_ROW + cell % (TILE_ROW / side)) * side);
}

/* A room's tile numbers hold wherever it starts a band or lies within one. So a small one can take
 * what an earlier room, of this member or another, has left of its last band. */
static bool share_band(Scene *scene, const Member *member, ActorRoom *room)
{
    const AnimationDetails *details = animation_details(member->product);
    int side = details->sizes.large / TILE_SIDE;
    FOR_EACH_ANIMATION (earlier, scene) {
        if (earlier != member && member->values[SHEET_FIRST_TILE].given)
            continue;
        for (ActorRoom *host = earlier->rooms; host < earlier->rooms + room_count(earlier);
             host++) {
            if (host->spare_cells < details->cells)
                continue;
            uint32_t end =
                host->offset + cell_tile(animation_details(earlier->product)->cells, side);
            *room = (ActorRoom){host->owner, end, host->spare_cells - details->cells};
            host->spare_cells = 0;
            return true;
        }
    }
    return false;
}

bool actors_claim(Scene *scene, Member *member)
{
    Arena *arena = &scene->task->arena;
    const AnimationDetails *details = animation_details(member->product);
    if (member->values[SHEET_FRAME].number >= details->frame_count)
        return scene_refuse(scene, member->values[SHEET_FRAME].line,
                            "%s has %d frames, counted from 0; lower frame", member->asset->path,
                            details->frame_count);
    int side = details->sizes.large / TILE_SIDE, band = TILE_ROW / side, actors = 0;
    int bands = (details->cells + band - 1) / band;
    Claim claim = {text_join(arena, member->name, " tiles"), 0, (uint32_t)(side * TILE_ROW),
                   .high = SPRITE_TILES};
    member->rooms = ARENA_NEW(arena, ActorRoom, (size_t)room_count(member));
    for (ActorRoom *room = member->rooms; room < member->rooms + room_count(member); room++) {
        if (details->cells && share_band(scene, member, room))
            continue;
        *room = (ActorRoom){member, claim.size, bands * band - details->cells};
        claim.size += (uint32_t)MAX(bands, 1) * claim.align;
    }
    if (claim.size)
        member->tiles_claim = memory_claim(&scene->sprite_tiles, claim,
                                           &member->values[SHEET_FIRST_TILE], member->line);
    scene->sprite_tiles.way_out =
        "set stream on a large animation, or lower the count of a streamed "
        "one; set compact and flip on a sheet";
    for (int bank = 0; bank < details->variant_count; bank++)
        colors_note_use(member, (unsigned)bank << SPRITE_BPP);
    FOR_EACH_ANIMATION (other, scene)
        actors += actor_count(other);
    return actors <= ANIMATION_MOST_ACTORS ||
           scene_refuse(scene, member->line,
                        "this makes %d actors, and a scene may have %d; lower a count", actors,
                        ANIMATION_MOST_ACTORS);
}

/* Copies a room's whole bands at once, and the rest by rows, since that band may be shared. The
 * scene links what is copied, unless only a preview needs it. */
static void load_room(Scene *scene, const Member *member, Bytes image)
{
    Arena *arena = &scene->task->arena;
    const AnimationDetails *details = animation_details(member->product);
    int side = details->sizes.large / TILE_SIDE, band = TILE_ROW / side;
    size_t whole = (size_t)(details->cells / band * side * TILE_ROW * TILE_BYTES);
    size_t rest = (size_t)(details->cells % band * side * TILE_BYTES);
    for (int row = -1; row < (rest ? side : 0); row++) {
        Blob blob = member->tiles;
        size_t start = row < 0 ? 0 : whole + (size_t)row * TILE_ROW * TILE_BYTES;
        blob.bytes = (Bytes){image.data + start, row < 0 ? whole : rest};
        blob.tiles.count = (uint32_t)(blob.bytes.size / TILE_BYTES);
        if (row >= 0) {
            blob.label = text_printf(arena, "row%d", row);
            blob.suffix = NULL;
        }
        if (!scene->list->preview_only)
            blob = scene_add_blob(scene, member, blob);
        if (blob.bytes.size)
            load_vram(scene->list, &blob, vram_of(scene, member->rooms) + (uint32_t)start / 2);
    }
}

/* What is added to each sprite's tile and attributes. */
static int32_t base_of(const Member *member, const ActorRoom *room)
{
    int attributes = colors_shift(member) << OAM_BANK_SHIFT |
                     animation_details(member->product)->priority << OAM_PRIORITY_SHIFT;
    return (int32_t)first_tile(room) + (attributes << 8);
}

/* Shows the first actor where `at` says. */
static void preview_actor(Scene *scene, const Member *member, Oam *oam)
{
    Arena *arena = &scene->task->arena;
    const AnimationDetails *details = animation_details(member->product);
    const int32_t *at = member->values[SHEET_AT].numbers;
    size_t frame = (size_t)member->values[SHEET_FRAME].number;
    scene_add_number(scene, member, "X", at[0], "its `at`");
    scene_add_number(scene, member, "Y", at[1], NULL);
    scene->list->preview_only = true;
    if (details->streamed)
        load_room(scene, member, animation_room(arena, member->product, frame));
    ActorSprites sprites = animation_sprites(arena, member->product, frame);
    FOR_EACH (sprite, sprites)
        oam_add(oam, at[0] + sprite->x, at[1] + sprite->y, sprite->side,
                sprite->side == details->pair[1],
                (uint32_t)(base_of(member, member->rooms) + sprite->tile +
                           sprite->flips * (OAM_FLIP_X << 8)));
    Blob blob = SCENE_OAM;
    blob.bytes =
        (Bytes){memcpy(ARENA_RAW(arena, uint8_t, OAM_SIZE), oam->bytes, OAM_SIZE), OAM_SIZE};
    load_oam(scene->list, &blob);
    scene->list->preview_only = false;
}

/* The scene's table, as runtime/actors.s reads it: a header, a row for each actor, and the address
 * of each part of the streamed tiles. */
typedef struct {
    DataTable *table;
    int actors, all_actors, last_streamed; /* those so far, and the last of them that is streamed */
    ARRAY(Address) parts;
} Cast;

static void add_actors(Scene *scene, const Member *member, Cast *cast)
{
    Arena *arena = &scene->task->arena;
    const AnimationDetails *details = animation_details(member->product);
    scene_add_number(scene, member, "ACTOR", cast->actors,
                     actor_count(member) > 1 ? "the first" : NULL);
    scene_add_number(scene, member, "COUNT", actor_count(member), "of actors");
    FOR_EACH (constant, member->product->constants)
        scene_add_number(scene, member, constant->name, constant->value, constant->note);
    Blob frames =
        scene_add_blob(scene, member, *product_blob(member->product, ANIMATION_TABLE.label));
    int32_t parts =
        HEADER_SIZE + cast->all_actors * ACTOR_ROW_SIZE + 4 * (int32_t)cast->parts.count;
    if (details->streamed) {
        Blob tiles = member->tiles;
        tiles.role = ROLE_DATA;
        tiles = scene_add_blob(scene, member, tiles);
        for (size_t part = 0; part < blob_part_count(&tiles); part++)
            ARRAY_PUSH(arena, &cast->parts, blob_address(arena, &tiles, part * PART_SIZE));
        scene_spend_vblank(scene, member->name,
                           with_refresh(actor_count(member) *
                                        (ACTOR_CLOCKS + details->most_transfers * TRANSFER_CLOCKS +
                                         details->most_bytes * BYTE_CLOCKS)));
    } else {
        load_room(scene, member, member->tiles.bytes);
    }
    for (int i = 0; i < actor_count(member); i++, cast->actors++) {
        const ActorRoom *room = &member->rooms[details->streamed ? i : 0];
        table_add_address(cast->table, FIELD_POINTER, blob_address(arena, &frames, 0));
        const int32_t words[] = {base_of(member, room),
                                 base_of(member, room),
                                 details->variant_count,
                                 (int32_t)vram_of(scene, room),
                                 parts,
                                 cast->last_streamed};
        for (size_t word = 0; word < COUNT_OF(words); word++)
            table_add(cast->table, FIELD_U16, words[word]);
        if (details->streamed)
            cast->last_streamed = cast->actors * ACTOR_SIZE;
    }
}

bool actors_load(Scene *scene, Oam *oam, const Blob *first_oam)
{
    Arena *arena = &scene->task->arena;
    Cast cast = {.last_streamed = NO_ACTOR};
    int sprites = 0, last_streamed = NO_ACTOR;
    FOR_EACH_ANIMATION (member, scene) {
        const AnimationDetails *details = animation_details(member->product);
        cast.all_actors += actor_count(member);
        sprites += actor_count(member) * details->most_sprites;
        if (details->streamed)
            last_streamed = (cast.all_actors - 1) * ACTOR_SIZE;
        if (details->most_sprites + (int)oam->count > SPRITE_COUNT)
            return scene_refuse(
                scene, member->line,
                "a frame of %s needs %d sprites, and the sheets leave %d; remove an at",
                member->asset->path, details->most_sprites, SPRITE_COUNT - (int)oam->count);
    }
    if (!cast.all_actors)
        return true;
    /* The actors have the end of OAM, so the game's own sprites are in front. */
    int own = MAX(SPRITE_COUNT - sprites, (int)oam->count);
    scene_add_number(scene, NULL, "ACTORS", cast.all_actors, NULL);
    scene_add_number(scene, NULL, "OWN_SPRITES", own, "the first so many of OAM are the game's");
    scene_spend_vblank(
        scene, "hiding sprites",
        with_refresh(HIDING_CLOCKS + (SPRITE_COUNT - own) * OAM_ENTRY_SIZE * BYTE_CLOCKS));

    cast.table = product_add_table(scene->product, "actor_table", NULL);
    const int32_t header[] = {cast.all_actors, own * OAM_ENTRY_SIZE,
                              1 - (int32_t)video_sprite_side(scene->sprite_sizes, false),
                              1 - (int32_t)video_sprite_side(scene->sprite_sizes, true),
                              last_streamed};
    for (size_t i = 0; i < COUNT_OF(header); i++)
        table_add(cast.table, FIELD_U16, header[i]);
    table_add_address(cast.table, FIELD_POINTER, blob_address(arena, first_oam, 0));
    FOR_EACH_ANIMATION (member, scene) {
        add_actors(scene, member, &cast);
        if (member->values[SHEET_AT].given)
            preview_actor(scene, member, oam);
    }
    FOR_EACH (part, cast.parts)
        table_add_address(cast.table, FIELD_POINTER, *part);
    load_call(scene->list, "osa_actors_start", (Address){cast.table->label});
    product_add_routine(scene->product, "actors");
    product_reserve(scene->product, "OSA_ACTORS_MOST", (uint32_t)cast.all_actors);
    return true;
}

bool actors_describe(Scene *scene)
{
    Product *product = scene->product;
    Stats *animations = NULL;
    FOR_EACH_ANIMATION (member, scene) {
        animations = animations ? animations : stats_list(&product->stats, "animations");
        Stats *stats = stats_group(animations, NULL);
        stats_text(stats, "name", member->name);
        stats_append(stats, &member->product->stats);
        if (!member->inherited)
            product->summary = text_printf(product->arena, "%s; %s: %s", product->summary,
                                           member->name, member->product->summary);
    }
    return true;
}
