/* The order of a level's colours, for a scene that packs it. */
#include "base/cache.h"
#include "compress/banks.h"
#include "kinds/level/draft.h"

enum { REORDERED_BPP = 4 };

/* Adds the plane's tiles, and then its frames, each in the banks of the tile that it replaces. */
static void add_plane(Reordering *work, const Plane *plane, const PlaneDraft *draft)
{
    uint8_t *banks = reordering_add(work, plane->tiles);
    uint8_t *frame_banks = reordering_add(work, plane->frames);
    for (size_t i = 0; i < draft->flat.looks.count; i++)
        if ((draft->words[i] & MAP_TILE_MASK) < plane->tiles.size / tile_size(plane->bpp))
            banks[draft->words[i] & MAP_TILE_MASK] |=
                (uint8_t)(1U << map_word_bank(draft->words[i]));
    FOR_EACH (track, plane->tracks)
        for (size_t i = 0; i < track->ticks.count * track->tile_count; i++)
            frame_banks[track->first_frame + i] |= banks[track->first_tile + i % track->tile_count];
}

static uint64_t key_of(const Reordering *work)
{
    Buffer all = {.arena = work->arena};
    buffer_add(&all, work->palette.data, work->palette.size);
    buffer_printf(&all, "%u %u", work->used, work->pinned);
    FOR_EACH (set, work->sets) {
        buffer_printf(&all, " %zu ", set->count);
        if (set->count) {
            buffer_add(&all, set->tiles, set->count * sizeof *set->tiles);
            buffer_add(&all, set->banks, set->count);
        }
    }
    return bytes_hash(all.data, all.size);
}

/* The search takes longer than the rest of a level, and most edits of a map leave its tiles alone.
 */
static void reorder_once(const LevelDraft *draft, Reordering *work)
{
    const char *place = text_join(work->arena, "colour order of ", draft->map->path);
    CacheEntry entry =
        cache_open(draft->task, (Bytes){(const uint8_t *)place, strlen(place)}, key_of(work));
    if (!entry.archive.in)
        reordering_run(work, draft->task->cpu.threads);
    archive_bytes(&entry.archive, &work->palette);
    ARCHIVE_VALUE(&entry.archive, work->used);
    FOR_EACH (set, work->sets)
        if (set->count)
            archive_value(&entry.archive, set->tiles, set->count * sizeof *set->tiles);
    cache_close(&entry);
}

/* Outside Mode 0, which has no such planes, all share the first one's palette. */
void level_reorder(LevelDraft *draft)
{
    Plane *planes = draft->level.planes.items;
    if (!draft->level.planes.count)
        return;
    Reordering work = {&draft->task->arena, REORDERED_BPP, planes->palette,
                       .used = planes->palette_used};
    FOR_EACH (plane, draft->level.planes) {
        if (plane->bpp == REORDERED_BPP)
            add_plane(&work, plane, &draft->planes[plane - planes]);
        else
            work.pinned = MAX(work.pinned, plane->last_color + 1);
    }
    reorder_once(draft, &work);
    planes->palette = work.palette;
    planes->palette_used = work.used;
    size_t set = 0;
    FOR_EACH (plane, draft->level.planes)
        if (plane->bpp == REORDERED_BPP) {
            plane->tiles = reordering_planes(&work, set++);
            plane->frames = reordering_planes(&work, set++);
        }
}
