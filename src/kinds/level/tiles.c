/* A plane's tiles: those that stand still, and each track's. Mirror images are stored once. */
#include "kinds/level/draft.h"

#include "snes/grid.h"

enum { TICKS_A_SECOND = 60, MILLISECONDS = 1000 };

typedef ARRAY(Tile) Tiles;

/* A track while its tiles are gathered. An item of the catalog is all the frames of a tile. */
typedef struct {
    Track track;
    Catalog tiles;
} Gathering;

typedef struct {
    Arena *arena;
    bool flips;
    Catalog still;
    ARRAY(Gathering) tracks;
    bool tracks_first;
    uint32_t first_still;
} Store;

/* Frames end on the tick nearest to their time, so errors do not add up. One that gets no tick is
 * left out. */
static Tiles time_frames(Arena *arena, const FlatLook *look, const Tile *frames, Track *track)
{
    Tiles shown = {0};
    uint64_t time = 0, tick = 0;
    for (size_t i = 0; i < look->frame_count; i++) {
        time += look->frames[i].milliseconds;
        uint64_t end = (time * TICKS_A_SECOND + MILLISECONDS / 2) / MILLISECONDS;
        if (end > tick) {
            ARRAY_PUSH(arena, &shown, frames[i]);
            ARRAY_PUSH(arena, &track->ticks, (uint16_t)MIN(end - tick, TRACK_MOST_TICKS));
        }
        tick = end;
    }
    return shown;
}

static size_t find_track(Store *store, const Track *track, size_t most_tiles)
{
    for (size_t i = 0; i < store->tracks.count; i++) {
        const Track *other = &store->tracks.items[i].track;
        if (other->ticks.count == track->ticks.count &&
            !memcmp(other->ticks.items, track->ticks.items, track->ticks.count * sizeof(uint16_t)))
            return i;
    }
    ARRAY_PUSH(store->arena, &store->tracks,
               (Gathering){*track, catalog_new(store->arena, track->ticks.count * sizeof(Tile),
                                               most_tiles)});
    return store->tracks.count - 1;
}

static CellMatch store_moving(const Store *store, Catalog *tiles, Tiles frames)
{
    Tile *mirrored = ARENA_RAW(store->arena, Tile, frames.count);
    for (unsigned way = MAP_FLIP_X; store->flips && way <= (MAP_FLIP_X | MAP_FLIP_Y);
         way += MAP_FLIP_X) {
        size_t changed = (way & MAP_FLIP_X ? TILE_SIDE - 1U : 0) |
                         (way & MAP_FLIP_Y ? (unsigned)(TILE_PIXELS - TILE_SIDE) : 0);
        for (size_t frame = 0; frame < frames.count; frame++)
            for (size_t i = 0; i < TILE_PIXELS; i++)
                mirrored[frame].pixels[i ^ changed] = frames.items[frame].pixels[i];
        uint32_t number = catalog_find(tiles, mirrored);
        if (number != CATALOG_MISSING)
            return (CellMatch){number, (uint16_t)way};
    }
    return (CellMatch){catalog_add(tiles, frames.items), 0};
}

static Bytes encode(Arena *arena, Tiles tiles, unsigned bpp, bool packed)
{
    return tiles_encode(arena, (const uint8_t *)tiles.items, TILE_SIDE, tiles.count * TILE_SIDE,
                        bpp, packed);
}

static void add_still(Store *store, Tiles *tiles)
{
    store->first_still = (uint32_t)tiles->count;
    for (size_t i = 0; i < store->still.count; i++)
        ARRAY_PUSH(store->arena, tiles, ((const Tile *)store->still.items)[i]);
}

static size_t lay_out(Store *store, Plane *plane, bool packed)
{
    Arena *arena = store->arena;
    Tiles tiles = {0}, frames = {0};
    if (!store->tracks_first)
        add_still(store, &tiles);
    FOR_EACH (each, store->tracks) {
        Track *track = &each->track;
        track->first_tile = (uint32_t)tiles.count;
        track->tile_count = each->tiles.count;
        track->first_frame = (uint32_t)frames.count;
        for (size_t frame = 0; frame < track->ticks.count; frame++)
            for (size_t i = 0; i < track->tile_count; i++) {
                const Tile *tile = (const Tile *)each->tiles.items + i * track->ticks.count + frame;
                ARRAY_PUSH(arena, &frames, *tile);
                if (!frame)
                    ARRAY_PUSH(arena, &tiles, *tile);
            }
        ARRAY_PUSH(arena, &plane->tracks, *track);
    }
    if (store->tracks_first)
        add_still(store, &tiles);
    plane->tiles = encode(arena, tiles, plane->bpp, packed);
    if (frames.count)
        plane->frames = encode(arena, frames, plane->bpp, packed);
    return tiles.count;
}

static bool uses_blank(const Flat *flat)
{
    for (size_t place = 0; place < (size_t)flat->area.columns * flat->area.rows; place++)
        if (!flat->places[place])
            return true;
    return false;
}

bool level_store_tiles(LevelDraft *draft, size_t index, uint16_t **words)
{
    Arena *arena = &draft->task->arena;
    const PlaneDraft *own = &draft->planes[index];
    Plane *plane = &draft->level.planes.items[index];
    bool ground = draft->level.is_ground;
    size_t count = own->flat.looks.count, tracks_before = 0;
    for (size_t i = 0; i < index; i++)
        tracks_before += draft->level.planes.items[i].tracks.count;
    Store store = {arena, !ground, catalog_new(arena, sizeof(Tile), count)};
    CellMatch *matches = ARENA_NEW(arena, CellMatch, count);
    size_t *track_of = ARENA_NEW(arena, size_t, count); /* from 1 */
    for (size_t i = !uses_blank(&own->flat); i < count; i++) {
        Track track = {0};
        Tiles frames = time_frames(arena, &own->flat.looks.items[i], own->looks[i].frames, &track);
        if (frames.count < 2) {
            matches[i] = cell_store(&store.still,
                                    (frames.count ? frames.items : own->looks[i].frames)->pixels,
                                    (CellShape){TILE_SIDE, TILE_SIDE}, store.flips);
            continue;
        }
        track_of[i] = find_track(&store, &track, count) + 1;
        if (tracks_before + store.tracks.count > LEVEL_MOST_TRACKS)
            return task_refuse(draft->task, draft->map->path,
                               "its animated tiles keep more than %d different times; give more of "
                               "them the same durations",
                               LEVEL_MOST_TRACKS);
        matches[i] = store_moving(&store, &store.tracks.items[track_of[i] - 1].tiles, frames);
    }
    /* A camera may swap the top left tile with tile 0, which must not move an animated one. */
    store.tracks_first = track_of[own->flat.places[0]];
    size_t tiles = lay_out(&store, plane, ground);
    unsigned most = ground ? MODE7_MOST_TILES : MAP_MOST_TILES;
    if (tiles > most)
        return task_refuse(draft->task, draft->map->path,
                           "layer \"%s\"%s has %zu different 8x8 tiles, and %s holds %u; use fewer "
                           "tiles, or fewer ways of laying one over another",
                           own->layers.items[0]->name,
                           own->layers.count > 1 ? ", with those that move with it," : "", tiles,
                           ground ? "Mode 7" : "a background", most);
    *words = ARENA_RAW(arena, uint16_t, count);
    for (size_t i = 0; i < count; i++) {
        uint32_t first =
            track_of[i] ? plane->tracks.items[track_of[i] - 1].first_tile : store.first_still;
        (*words)[i] = (uint16_t)((first + matches[i].number) | matches[i].flips |
                                 own->looks[i].bank << MAP_BANK_SHIFT);
    }
    return true;
}
