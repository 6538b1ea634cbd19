/* A camera's tables in a scene. runtime/camera.s describes the two that it reads. */
#include "kinds/scene/camera.h"

#include "snes/fog.h"
#include "snes/mode7.h"
#include "snes/tile.h"

#include <math.h>

/* A factor of 1 is FACTOR_ONE steps of 4, and a depth of a pixel is DEPTH_STEPS. */
enum { FACTOR_ONE = 8192, DEPTH_STEPS = 16, FULL_TURN = 65536, SKY_ROW_SIZE = 6 };

/* scene_project places a point this far below the screen, where a sprite may still reach up. */
enum { MARGIN = 64 };

/* Measured with a sky of three layers, BG1 among them. */
enum { VBLANK_CLOCKS_GROUND = 2300, VBLANK_CLOCKS_LAYER = 900 };

static const Blob SCROLLS = {"bg1_scroll", .note = "HDMA table: BG1's scroll until scene_vblank",
                             .role = ROLE_HDMA, .hdma = {HDMA_TWO_REGISTERS_TWICE, PPU_BG1HOFS}};

static const CameraRig *rig_of(const Scene *scene)
{
    return product_camera(scene->camera->product);
}

static Viewpoint camera_start(const Scene *scene)
{
    const int32_t *eye = scene->values[SCENE_EYE].numbers;
    return (Viewpoint){eye[0], eye[1], scene->values[SCENE_ANGLE].number};
}

static uint16_t turn_at(const Camera *camera, unsigned angle)
{
    unsigned turn = (FULL_TURN - angle * FULL_TURN / camera->angles) & ~3U;
    return (uint16_t)(turn | camera_view(camera, angle).flips);
}

static int32_t sky_scroll(const Scene *scene, const Member *sky)
{
    unsigned turn = turn_at(&rig_of(scene)->camera, (unsigned)camera_start(scene).angle);
    return background_scroll(sky, 0) + (int32_t)(turn * sky_rate(scene, sky) >> 8);
}

/* Always three entries, since the routine writes into a copy. With no sky on BG1 it is not used. */
static Bytes bg1_table(const Scene *scene)
{
    int32_t scrolls[2][2] = {{0}};
    for (const Member *sky = scene->members; sky < scene->end; sky++) {
        if (is_sky(sky) && sky->layer == 0) {
            scrolls[0][0] = sky_scroll(scene, sky);
            scrolls[0][1] = background_scroll(sky, 1) + SCROLL_TO_TOP;
        }
    }
    camera_ground_scroll(rig_of(scene), camera_start(scene), scrolls[1]);
    unsigned split = rig_of(scene)->camera.split, lines[] = {split / 2, split - split / 2, 1};
    Buffer table = {.arena = &scene->task->arena};
    for (size_t i = 0; i < COUNT_OF(lines); i++) {
        buffer_add_byte(&table, (uint8_t)lines[i]);
        buffer_add_word(&table, (uint16_t)scrolls[i / 2][0]);
        buffer_add_word(&table, (uint16_t)scrolls[i / 2][1]);
    }
    buffer_add_byte(&table, 0);
    return buffer_bytes(&table);
}

static Bytes loaded_bytes(const LoadList *list, unsigned address)
{
    FOR_EACH (step, list->steps)
        if (step->action == LOAD_COPY && step->mode == HDMA_ONE_REGISTER &&
            step->address == address)
            return step->blob.bytes;
    return (Bytes){0};
}

static Fog fog_of(const Scene *scene)
{
    Bytes cells = loaded_bytes(scene->list, PPU_VMDATAL);
    Bytes tiles = loaded_bytes(scene->list, PPU_VMDATAH);
    Bytes colors = loaded_bytes(scene->list, PPU_CGDATA);
    Fog fog = {color_from_hex((int32_t)rig_of(scene)->fog), palette_decode(colors, 0)};
    uint32_t uses[MODE7_MOST_TILES] = {0};
    for (size_t i = 0; i < cells.size; i++)
        uses[cells.data[i]]++;
    for (size_t i = 0; i < tiles.size; i++)
        if (tiles.data[i])
            fog_count_ground(&fog, palette_decode(colors, tiles.data[i]), uses[i / TILE_PIXELS]);
    return fog;
}

bool camera_scrolls_bg1(const Scene *scene)
{
    return scene->horizon && backgrounds_shown(scene, scene->mode) & 1;
}

void camera_match_tables(Scene *scene, Product *matched)
{
    Arena *arena = &scene->task->arena;
    const Camera *camera = &rig_of(scene)->camera;
    bool hidden[SCREEN_HEIGHT] = {false};
    Fog fog = fog_of(scene);
    Bytes math = camera->fog_to ? fog_table(arena, camera, &fog, hidden) : (Bytes){0};
    uint8_t modes[SCREEN_HEIGHT], layers[SCREEN_HEIGHT];
    for (unsigned row = 0; row < SCREEN_HEIGHT; row++) {
        unsigned mode = row < camera->split ? scene->mode : MODE7;
        modes[row] = (uint8_t)backgrounds_bgmode(scene, mode);
        layers[row] =
            (uint8_t)((hidden[row] ? 0 : backgrounds_shown(scene, mode)) | sprites_shown(scene));
    }
    FOR_EACH (own, scene->camera->product->blobs) {
        if (own->role != ROLE_HDMA)
            continue;
        Blob table = *own;
        if (table.hdma.address == PPU_CGADSUB)
            table.bytes = math;
        else if (table.hdma.address != PPU_M7A)
            table.bytes = hdma_table(arena, HDMA_ONE_REGISTER,
                                     table.hdma.address == PPU_TM ? layers : modes, SCREEN_HEIGHT);
        product_add_blob(matched, table);
    }
    if (camera_scrolls_bg1(scene))
        product_add(matched, &SCROLLS, bg1_table(scene), NULL);
}

/* The routine measures so that the edge of the screen is as far to the side as it is deep, by
 * shrinking one of the two. */
static double depth_factor(const Camera *camera)
{
    return MIN(SCREEN_WIDTH / 2.0 / camera_focal_length(camera), 1);
}

static double side_factor(const Camera *camera)
{
    return MIN(camera_focal_length(camera) / (SCREEN_WIDTH / 2.0), 1);
}

static int32_t encode_factor(double factor)
{
    return 4 * (int32_t)MIN(lround((factor + 1) * FACTOR_ONE), 2 * FACTOR_ONE - 1);
}

static double full_size(const CameraRig *rig)
{
    return rig->full_size ? rig->full_size : camera_focal_length(&rig->camera);
}

/* The greatest depth that has a place on the screen: there the scale falls to 0, if the fog has not
 * hidden the point by then. */
static double reach(const CameraRig *rig)
{
    const Camera *camera = &rig->camera;
    double depth = MIN(98 * full_size(rig), INT16_MAX / (DEPTH_STEPS * depth_factor(camera)));
    return camera->fog_to ? MIN(depth, camera_sight(camera)) : depth;
}

/* The view, with its margins, is a wedge whose sides bend at the depth of full size and at four
 * times that. */
static void add_bounds(DataTable *table, const CameraRig *rig, unsigned angle)
{
    enum { STEP = 8, MIDDLE = 128 };
    const Camera *camera = &rig->camera;
    double sine = mode7_sine(angle, camera->angles), cosine = mode7_cosine(angle, camera->angles);
    double depths[] = {full_size(rig), 4 * full_size(rig), reach(rig)}, least = 0, most = 0;
    for (size_t i = 0; i < COUNT_OF(depths); i++) {
        double depth = MIN(depths[i], reach(rig));
        double margin = MAX(MIN(depth, full_size(rig)) / 2, depth / 8);
        double side = fabs(cosine) * (depth + margin) * depth_factor(camera) / side_factor(camera);
        least = MIN(least, depth * sine - side);
        most = MAX(most, depth * sine + side);
    }
    /* A step more each way, since the routine's comparisons take in the byte before each. */
    table_add(table, FIELD_U8, MAX(MIDDLE + (int32_t)floor(least / STEP) - 1, 0));
    table_add(table, FIELD_U8, MIN(MIDDLE + (int32_t)floor(most / STEP) + 1, UINT8_MAX));
}

static DataTable *add_table(Scene *scene, const char *label, const char *note)
{
    return product_add_table(scene->product,
                             label_symbol(&scene->task->arena, scene->camera->name, label), note);
}

static Address add_views(Scene *scene, const Blob *matrix)
{
    const Camera *camera = &rig_of(scene)->camera;
    DataTable *table = add_table(scene, "views", "for scene_camera: a record for each angle");
    for (unsigned angle = 0; angle < camera->angles; angle++) {
        CameraView view = camera_view(camera, angle);
        double sine = mode7_sine(angle, camera->angles);
        for (size_t i = 0; i < COUNT_OF(view.tables); i++)
            table_add_address(table, FIELD_FAR,
                              blob_address(&scene->task->arena, matrix,
                                           (size_t)view.tables[i] * matrix->record_size));
        table_add(table, FIELD_U16, turn_at(camera, angle));
        add_bounds(table, rig_of(scene), angle);
        table_add(table, FIELD_S16, (int32_t)lround(sine * MODE7_ONE));
        table_add(table, FIELD_U16, encode_factor(sine * depth_factor(camera)));
        table_add(table, FIELD_U16, encode_factor(sine * side_factor(camera)));
    }
    return (Address){table->label};
}

static void add_lens(DataTable *table, const CameraRig *rig)
{
    const Camera *camera = &rig->camera;
    double unit = DEPTH_STEPS * depth_factor(camera);
    int32_t near = (int32_t)lround(camera_depth(camera, SCREEN_HEIGHT + MARGIN) * unit);
    table_add(table, FIELD_U16, (int32_t)camera->angles);
    table_add(table, FIELD_U16,
              camera->angles & (camera->angles - 1) ? UINT16_MAX : (int32_t)camera->angles - 1);
    table_add(table, FIELD_U16, (int32_t)camera->split);
    table_add(table, FIELD_U16,
              (int32_t)lround(camera->height * side_factor(camera) * DEPTH_STEPS / 2));
    table_add(table, FIELD_U16, near);
    table_add(table, FIELD_U16, MAX((int32_t)(reach(rig) * unit) - near, 0));
    table_add(table, FIELD_U16, (int32_t)lround(full_size(rig) * unit * 100 / 256));
    table_add(table, FIELD_U16, (int32_t)lround(full_size(rig) * unit / 2));
    table_add(table, FIELD_U16, camera_edge_bits(rig));
}

static unsigned add_sky(Scene *scene, DataTable *table)
{
    unsigned count = 0;
    for (const Member *sky = scene->members; sky < scene->end; sky++)
        count += is_sky(sky);
    table_add(table, FIELD_U16, (int32_t)count * SKY_ROW_SIZE);
    for (const Member *sky = scene->members; sky < scene->end; sky++) {
        if (!is_sky(sky))
            continue;
        table_add(table, FIELD_U16, (int32_t)(PPU_PAGE + PPU_BG1HOFS + 2 * sky->layer));
        table_add(table, FIELD_S16, background_scroll(sky, 0));
        table_add(table, FIELD_U16, (int32_t)sky_rate(scene, sky));
        load_word(scene->list, PPU_BG1HOFS + 2 * sky->layer, sky_scroll(scene, sky));
    }
    for (unsigned i = count * SKY_ROW_SIZE; i < LAYER_COUNT * SKY_ROW_SIZE; i++)
        table_add(table, FIELD_U8, 0);
    return count;
}

/* Of the registers of the channel that sends to `address`, from channel 0's. */
static int32_t channel_offset(const Scene *scene, const Streams *streams, unsigned address)
{
    size_t i = 0;
    while (i + 1 < streams->count && streams->items[i].address != address)
        i++;
    return (int32_t)(scene->camera->channels_claim->start + i) * 16;
}

void camera_load(Scene *scene, Streams *streams)
{
    Viewpoint start = camera_start(scene);
    Address views = add_views(scene, streams->items[0].blob);
    DataTable *table = add_table(scene, "setup", NULL);
    table_add_address(table, FIELD_POINTER, views);
    add_lens(table, rig_of(scene));
    table_add(table, FIELD_U16, channel_offset(scene, streams, PPU_M7A));
    table_add(table, FIELD_U16, channel_offset(scene, streams, PPU_BG1HOFS));
    unsigned layers = add_sky(scene, table);
    Bytes scrolls = bg1_table(scene);
    buffer_add(&table->bytes, scrolls.data, scrolls.size);
    table_add(table, FIELD_S16, start.x);
    table_add(table, FIELD_S16, start.y);
    table_add(table, FIELD_U16, start.angle);

    load_camera_view(scene->list, rig_of(scene), start, streams);
    load_call(scene->list, "osa_camera_start", (Address){table->label});
    product_add_routine(scene->product, "project");
    FOR_EACH_MEMBER (member, scene, SPRITES) {
        if (member->rooms)
            product_add_routine(scene->product, "stand");
    }
    scene_spend_vblank(scene, scene->camera->name,
                       VBLANK_CLOCKS_GROUND + layers * VBLANK_CLOCKS_LAYER);
}
