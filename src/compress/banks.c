#include "compress/banks.h"

#include "base/cpu.h"
#include "compress/indices.h"
#include "snes/video.h"

uint8_t *reordering_add(Reordering *work, Bytes planes)
{
    size_t count = planes.size / tile_size(work->bpp);
    ShownTiles set = {count, ARENA_RAW(work->arena, Tile, count),
                      ARENA_NEW(work->arena, uint8_t, count)};
    for (size_t i = 0; i < count; i++)
        set.tiles[i] = tiles_decode(planes, i, work->bpp, false);
    ARRAY_PUSH(work->arena, &work->sets, set);
    return set.banks;
}

/* Banks that show one tile must be reordered alike. Gives those that are so tied to `banks`. */
static unsigned tied_banks(const Reordering *work, unsigned banks)
{
    for (unsigned before = 0; before != banks;) {
        before = banks;
        FOR_EACH (set, work->sets)
            for (size_t i = 0; i < set->count; i++)
                if (set->banks[i] & banks)
                    banks |= set->banks[i];
    }
    return banks;
}

static void move_colors(Reordering *work, size_t first, const uint8_t *new_index, uint8_t *palette)
{
    for (size_t index = 0; index < 1U << work->bpp; index++) {
        size_t from = first + index, to = first + new_index[index];
        if (from == to)
            continue;
        memcpy(palette + 2 * to, work->palette.data + 2 * from, 2);
        work->used = MAX(work->used, (unsigned)to + 1);
    }
}

/* Banks that are tied, and the order that is chosen for them. */
typedef struct {
    unsigned banks, bpp;
    ARRAY(Tile) tiles;
    bool movable[MOST_INDICES];
    uint8_t new_index[MOST_INDICES];
} Group;

/* A bank may be filled to its end; a picture of 8 bpp keeps to the colours that it has. */
static void start_group(const Reordering *work, unsigned banks, Group *group)
{
    *group = (Group){banks, work->bpp};
    FOR_EACH (set, work->sets)
        for (size_t i = 0; i < set->count; i++)
            if (set->banks[i] & banks)
                ARRAY_PUSH(work->arena, &group->tiles, set->tiles[i]);
    size_t lowest = (size_t)__builtin_ctz(banks) << work->bpp;
    size_t highest = (size_t)(31 - __builtin_clz(banks)) << work->bpp;
    size_t end = work->bpp == 8 ? work->used : work->palette.size / 2;
    for (size_t index = 0; index < MOST_INDICES; index++)
        group->movable[index] =
            index > 0 && lowest + index >= work->pinned && highest + index < end;
}

static void choose_order(void *groups, size_t index, unsigned worker)
{
    (void)worker;
    Group *group = (Group *)groups + index;
    indices_choose(group->tiles.items, group->tiles.count, group->bpp, group->movable,
                   group->new_index);
}

static void apply_order(Reordering *work, const Group *group, uint8_t *palette)
{
    FOR_EACH (set, work->sets)
        for (size_t i = 0; i < set->count; i++)
            for (size_t pixel = 0; set->banks[i] & group->banks && pixel < TILE_PIXELS; pixel++)
                set->tiles[i].pixels[pixel] = group->new_index[set->tiles[i].pixels[pixel]];
    for (size_t bank = 0; bank < PALETTE_BANKS; bank++)
        if (group->banks >> bank & 1)
            move_colors(work, bank << work->bpp, group->new_index, palette);
}

void reordering_run(Reordering *work, unsigned threads)
{
    /* A blank tile is the same in any order, so it ties no banks. At 8 bpp there is only one. */
    static const Tile BLANK;
    FOR_EACH (set, work->sets)
        for (size_t i = 0; i < set->count; i++)
            if (memcmp(set->tiles[i].pixels, BLANK.pixels, TILE_PIXELS) == 0)
                set->banks[i] = 0;
            else if (work->bpp == 8)
                set->banks[i] = 1;

    uint8_t *palette = memcpy(ARENA_RAW(work->arena, uint8_t, work->palette.size),
                              work->palette.data, work->palette.size);
    Group groups[PALETTE_BANKS];
    size_t count = 0, with_tiles = 0;
    for (unsigned bank = 0, done = 0; bank < (work->bpp == 8 ? 1U : PALETTE_BANKS); bank++) {
        if (done >> bank & 1)
            continue;
        unsigned banks = tied_banks(work, 1U << bank);
        start_group(work, banks, &groups[count]);
        with_tiles += groups[count++].tiles.count > 0;
        done |= banks;
    }
    cpu_for_each(MIN(threads, (unsigned)with_tiles), count, choose_order, groups);
    for (size_t i = 0; i < count; i++)
        apply_order(work, &groups[i], palette);
    work->palette.data = palette;
}

Bytes reordering_planes(const Reordering *work, size_t set)
{
    const ShownTiles *shown = &work->sets.items[set];
    size_t size = tile_size(work->bpp);
    uint8_t *planes = ARENA_RAW(work->arena, uint8_t, shown->count * size);
    for (size_t i = 0; i < shown->count; i++)
        tile_encode(&shown->tiles[i], work->bpp, planes + i * size);
    return (Bytes){planes, shown->count * size};
}
