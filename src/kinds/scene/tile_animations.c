/* The table of runtime/tile_animation.s, and the frames that it sends. */
#include "kinds/scene/levels.h"

enum { STEP_SIZE = 14 };

/* In scene_vblank, as tests/levels measures them. */
enum { BASE_CLOCKS = 650, TRACK_CLOCKS = 1550 };

/* A DMA channel's first two registers. Mode 7 has its tiles in VRAM's high bytes. */
enum { TO_WORDS = PPU_VMDATAL << 8 | 1, TO_HIGH_BYTES = PPU_VMDATAH << 8 };

/* Step n shows frame n + 1, once frame n has had its time. */
static uint32_t add_track(Scene *scene, const Member *member, size_t number, Bytes frames,
                          DataTable *table)
{
    Arena *arena = scene->product->arena;
    const Track *track = &member->plane->tracks.items[number];
    bool ground = member->mode == MODE7;
    size_t tile = tile_size(member->plane->bpp), size = track->tile_count * tile;
    size_t count = track->ticks.count, first = table->bytes.size;
    Blob blob =
        trees_add_data(scene, member, text_printf(arena, "track%zu", number),
                       (Bytes){frames.data + track->first_frame * tile, count * size}, size);
    for (size_t step = 0; step < count; step++) {
        size_t next = (step + 1) % count;
        table_add(table, FIELD_U16, track->ticks.items[step] * TRACK_UNITS_A_TICK);
        table_add(table, FIELD_U16, ground ? TO_HIGH_BYTES : TO_WORDS);
        table_add_address(table, FIELD_POINTER, blob_address(arena, &blob, next * size));
        table_add(table, FIELD_U16, (int32_t)size);
        table_add(
            table, FIELD_U16,
            (int32_t)(member->tiles_claim->start + track->first_tile * tile / (ground ? 1 : 2)));
        table_add(table, FIELD_U16, (int32_t)(first + next * STEP_SIZE));
    }
    return TRACK_CLOCKS + with_refresh((int64_t)size * BYTE_CLOCKS);
}

bool tile_animations_load(Scene *scene)
{
    size_t tracks = 0, steps = 0;
    FOR_EACH_MEMBER (member, scene, BACKGROUNDS) {
        for (size_t i = 0; member->plane && i < member->plane->tracks.count; i++, tracks++) {
            const Track *track = &member->plane->tracks.items[i];
            steps += track->ticks.count;
            if (track->tile_count * tile_size(member->plane->bpp) * BYTE_CLOCKS > VBLANK_CLOCKS)
                return scene_refuse(scene, member->line,
                                    "%u tiles of %s change in one frame, which is more than VBlank "
                                    "has time for; animate fewer",
                                    track->tile_count, member->asset->path);
        }
    }
    if (!tracks)
        return true;
    size_t at = 2 * (1 + tracks);
    if (at + steps * STEP_SIZE > PART_SIZE)
        return scene_refuse(scene, scene->level_member->line,
                            "the tile animations of %s have %zu frames in all; shorten some",
                            scene->level_member->asset->path, steps);
    DataTable *table = product_add_table(scene->product, "tile_animation_table", NULL);
    table_add(table, FIELD_U16, 2 * (int32_t)tracks);
    FOR_EACH_MEMBER (member, scene, BACKGROUNDS) {
        for (size_t i = 0; member->plane && i < member->plane->tracks.count; i++) {
            table_add(table, FIELD_U16, (int32_t)at);
            at += member->plane->tracks.items[i].ticks.count * STEP_SIZE;
        }
    }
    uint32_t clocks = BASE_CLOCKS;
    FOR_EACH_MEMBER (member, scene, BACKGROUNDS) {
        if (!member->plane || !member->plane->tracks.count)
            continue;
        Bytes frames = map_place_pixels(scene->product->arena, member, member->plane->frames);
        for (size_t i = 0; i < member->plane->tracks.count; i++)
            clocks += add_track(scene, member, i, frames, table);
    }
    product_add_routine(scene->product, "tile_animation");
    load_call(scene->list, "osa_tile_animation_start", (Address){table->label});
    scene_spend_vblank(scene, "tile animations", clocks);
    return true;
}
