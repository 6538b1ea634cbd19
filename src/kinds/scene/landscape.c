/* The sky and the ground of a scene with a camera. */
#include "kinds/scene/camera.h"
#include "snes/tile.h"

#include <math.h>

/* A picture passes a whole number of times, by default about as fast as the far ground does. A
 * layer with text holds still. */
unsigned sky_rate(const Scene *scene, const Member *sky)
{
    const CameraRig *rig = product_camera(scene->camera->product);
    const MapGeometry *map = background_geometry(sky);
    unsigned width = MAX(map->width * map->cell_width, SCREEN_WIDTH), index = 0;
    double repeats = MAX(2 * M_PI * camera_focal_length(&rig->camera) / width, 1);
    for (const Member *other = scene->members; other < scene->end; other++) {
        index += other < sky && is_sky(other) && other->host != other;
        repeats = other->host == sky ? 0 : repeats;
    }
    if (index < rig->sky_repeats_given && sky->host != sky)
        repeats = rig->sky_repeats[index];
    return (unsigned)lround(repeats) * width / SCREEN_WIDTH;
}

/* BG1 is the last layer that a sky is given, and yet the foremost. Where the sky needs it, the
 * pictures of its depth each move one layer forward, back into the order of the list. */
static void order_sky(Scene *scene)
{
    for (Member *front = scene->members; front < scene->end; front++) {
        for (Member *back = front + 1; is_sky(front) && back < scene->end; back++) {
            if (!is_sky(back) || back->layer > front->layer || front->inherited ||
                front->values[BG_LAYER].given || back->values[BG_LAYER].given ||
                back->tiles.tiles.bpp != front->tiles.tiles.bpp)
                continue;
            unsigned layer = front->layer;
            front->layer = back->layer;
            back->layer = layer;
        }
    }
}

static bool repeat_sky(Scene *scene, Member *sky)
{
    const MapGeometry *map = background_geometry(sky);
    if (!sky->cells || sky->columns % map->width)
        return scene_refuse(scene, sky->line,
                            "%s is %u pixels wide, and would show a seam as the sky turns; make it "
                            "64, 128, 256 or 512 wide, or hold it still with a 0 in sky-repeats",
                            sky->asset->path, map->width * map->cell_width);
    for (size_t y = 0; y < sky->rows; y++)
        for (size_t x = map->width; x < sky->columns; x++)
            sky->cells[map_position(MAP_SCREENS, sky->columns, sky->rows, x, y)] =
                sky->cells[map_position(MAP_SCREENS, sky->columns, sky->rows, x % map->width, y)];
    return true;
}

/* The hardware ends the plane at 1024 pixels, and can show tile 0 beyond it. So the tile that is to
 * lie beyond fills the rest of the plane, and if it is the corner it becomes tile 0. */
static bool bound_ground(Scene *scene, Member *ground, GroundEdge edge)
{
    Arena *arena = &scene->task->arena;
    Blob map = *product_find(ground->product, ROLE_MAP);
    Bytes repeated =
        video_mode7_plane(arena, map.bytes, map.map.width, map.map.height, map.map.tile_offset);
    size_t beyond = edge == EDGE_CORNER ? repeated.data[0] : 0, count = ground->tiles.tiles.count;
    if (edge == EDGE_BACKDROP && map.map.width == MODE7_SIDE && map.map.height == MODE7_SIDE)
        return true;
    while (edge == EDGE_BACKDROP &&
           !tiles_are_blank(&ground->tiles, (CellShape){TILE_SIDE, TILE_SIDE}, beyond))
        beyond++;
    if (beyond == MODE7_MOST_TILES)
        return scene_refuse(scene, ground->line,
                            "%s has all %d tiles, and needs a blank one beyond its edge; make it "
                            "1024x1024, or set max-tiles lower",
                            ground->asset->path, MODE7_MOST_TILES);
    count = MAX(count, beyond + 1);
    uint8_t *tiles = ARENA_NEW(arena, uint8_t, count * TILE_PIXELS);
    uint8_t *cells = ARENA_RAW(arena, uint8_t, repeated.size);
    size_t swapped = edge == EDGE_CORNER ? beyond : 0;
    for (size_t i = 0; i < ground->tiles.bytes.size; i++)
        tiles[i] = ground->tiles.bytes.data[i < TILE_PIXELS              ? swapped * TILE_PIXELS + i
                                            : i / TILE_PIXELS == swapped ? i % TILE_PIXELS
                                                                         : i];
    for (size_t i = 0; i < repeated.size; i++) {
        bool inside = i % MODE7_SIDE < map.map.width && i / MODE7_SIDE < map.map.height;
        size_t tile = inside ? repeated.data[i] : beyond;
        cells[i] = (uint8_t)(tile == swapped ? 0 : tile == 0 ? swapped : tile);
    }
    ground->tiles.bytes = (Bytes){tiles, count * TILE_PIXELS};
    ground->tiles.tiles.count = (uint32_t)count;
    map.bytes = (Bytes){cells, repeated.size};
    map.map.width = map.map.height = MODE7_SIDE;
    map.map.tile_offset = 0;

    Product *bounded = ARENA_NEW(arena, Product, 1);
    *bounded = *ground->product;
    bounded->blobs = (Blobs){0};
    FOR_EACH (blob, ground->product->blobs)
        ARRAY_PUSH(arena, &bounded->blobs, blob->role == ROLE_MAP ? map : *blob);
    ground->product = bounded;
    return true;
}

/* The scene's own settings, with the camera's fog and start where it gives none. */
static void fill_in_settings(Scene *scene, const CameraRig *rig, const MapGeometry *ground)
{
    Value *values = values_copy(&scene->task->arena, scene->values, SCENE_KEY_COUNT);
    if (rig->camera.fog_to && !values[SCENE_BACKDROP].given)
        values[SCENE_BACKDROP] = (Value){(int32_t)rig->fog, .given = true};
    if (!values[SCENE_ANGLE].given)
        values[SCENE_ANGLE].number = rig->start.angle;
    if (!values[SCENE_EYE].given) {
        int32_t *eye = values[SCENE_EYE].numbers = ARENA_RAW(&scene->task->arena, int32_t, 2);
        eye[0] = rig->has_eye ? rig->start.x : (int32_t)ground->width * TILE_SIDE / 2;
        eye[1] = rig->has_eye ? rig->start.y : (int32_t)ground->height * TILE_SIDE / 2;
    }
    scene->values = values;
}

static bool check_others(Scene *scene, const CameraRig *rig)
{
    const Value *angle = &scene->values[SCENE_ANGLE];
    if (angle->given && (uint32_t)angle->number >= rig->camera.angles)
        return scene_refuse(scene, angle->line, "%s has %u angles; give an angle from 0 to %u",
                            scene->camera->name, rig->camera.angles, rig->camera.angles - 1);
    /* The scrolls across all layers, and down BG1, which is the ground's. */
    for (unsigned address = PPU_BG1HOFS; address <= PPU_BG4VOFS; address++) {
        const Member *wave = effects_find(scene, address);
        if (wave && (address == PPU_BG1VOFS || (address - PPU_BG1HOFS) % 2 == 0))
            return scene_refuse(scene, wave->line, "%s and %s both drive %s; remove one",
                                scene->camera->name, wave->name, video_register_name(address));
    }
    return true;
}

bool landscape_fit(Scene *scene)
{
    if (!scene->camera) {
        const Value *key = &scene->values[scene->values[SCENE_EYE].given ? SCENE_EYE : SCENE_ANGLE];
        return !key->given ||
               scene_refuse(scene, key->line,
                            "eye and angle place a camera, and the scene has none; list a [camera] "
                            "as an [[effect]]");
    }
    const CameraRig *rig = product_camera(scene->camera->product);
    Member *ground = NULL;
    FOR_EACH_MEMBER (member, scene, BACKGROUNDS) {
        if (!is_sky(member))
            ground = member;
    }
    if (!ground)
        return scene_refuse(scene, scene->camera->line,
                            "%s has no ground to look at; list a [[level]], or a [[background]] "
                            "whose own settings have `mode = 7` under [convert]",
                            scene->camera->asset->path);
    FOR_EACH_MEMBER (member, scene, BACKGROUNDS) {
        if (is_sky(member) && sky_rate(scene, member) && !repeat_sky(scene, member))
            return false;
    }
    if (!check_others(scene, rig))
        return false;
    order_sky(scene);
    fill_in_settings(scene, rig, background_geometry(ground));
    return rig->edge == EDGE_REPEAT || bound_ground(scene, ground, (GroundEdge)rig->edge);
}
