/* [camera]: a pinhole camera over a Mode 7 ground, under a sky. A scene remakes the tables of
 * layers and of fog to suit its pictures. */
#include "kinds/effects/effect.h"
#include "product/camera_rig.h"
#include "snes/fog.h"

#include <math.h>

enum {
    SPLIT,
    HEIGHT,
    FOV,
    ANGLES,
    FOG,
    FOG_RANGE,
    EDGE,
    FULL_SIZE,
    SKY_MODE,
    SKY_REPEATS,
    EYE,
    ANGLE
};
enum { GROUND_SIDE = MODE7_SIDE * 8, FARTHEST = 16384 };

static const char *const EDGES[] = {
    [EDGE_REPEAT] = "repeat", [EDGE_BACKDROP] = "backdrop", [EDGE_CORNER] = "corner", NULL};

static const Key KEYS[] = {
    [SPLIT] = {"split", KEY_INT, "Lines of sky above the horizon", .fallback = 96, .max = 208},
    [HEIGHT] = {"height", KEY_INT, "Of the eye, in pixels of the ground", .fallback = 32, .min = 8,
                .max = 255},
    [FOV] = {"fov", KEY_INT, "Degrees across the screen", .fallback = 60, .min = 20, .max = 120},
    [ANGLES] = {"angles", KEY_INT, "Steps in a full turn: a multiple of 4", .fallback = 256,
                .min = 4, .max = CAMERA_MOST_ANGLES},
    [FOG] = {"fog", KEY_COLOR, "The colour that the far ground blends into", .optional = true},
    [FOG_RANGE] = {"fog-range", KEY_INTS,
                   "The depths where fog starts and hides all; 1 and 6 focal lengths if not given",
                   .min = 1, .max = FARTHEST, .length = 2, .optional = true},
    [EDGE] = {"edge", KEY_WORD,
              "Beyond the ground lies the ground again, the backdrop, or its top left tile",
              .words = EDGES},
    [FULL_SIZE] = {"full-size", KEY_INT,
                   "The depth at which the scale is 100%; the focal length if not given", .min = 16,
                   .max = GROUND_SIDE, .optional = true},
    [SKY_MODE] = {"sky-mode", KEY_INT, "Video mode of the sky", .fallback = 1, .max = 4},
    [SKY_REPEATS] =
        {"sky-repeats", KEY_INTS,
         "How often each picture of the sky passes in a turn; true to `fov` if not given",
         .max = 32, .optional = true},
    [EYE] = {"eye", KEY_INTS, "Its x and y at the start; the middle of the ground if not given",
             .min = -GROUND_SIDE, .max = 2 * GROUND_SIDE, .length = 2, .optional = true},
    [ANGLE] = {"angle", KEY_INT, "Its angle at the start", .max = CAMERA_MOST_ANGLES - 1},
};

static const Blob MATRIX = {"matrix",  "_matrix.hdma",
                            "matrix",  "HDMA tables for M7A and M7B, or for M7C and M7D",
                            ROLE_HDMA, .hdma = {HDMA_TWO_REGISTERS_TWICE, PPU_M7A}};
static const Blob MODES = {"bgmode",  "_bgmode.hdma",
                           "bgmode",  "HDMA table: the sky's mode, then Mode 7",
                           ROLE_HDMA, .hdma = {HDMA_ONE_REGISTER, PPU_BGMODE}};
static const Blob LAYERS = {"tm",      "_tm.hdma",
                            "tm",      "HDMA table: where the ground is shown",
                            ROLE_HDMA, .hdma = {HDMA_ONE_REGISTER, PPU_TM}};
static const Blob MATH = {"fog",     "_fog.hdma",
                          "fog",     "HDMA table for CGADSUB and COLDATA",
                          ROLE_HDMA, .hdma = {HDMA_TWO_REGISTERS_TWICE, PPU_CGADSUB}};

/* Beyond the focal length the screen skips pixels of the ground, which then starts to shimmer.
 * Under a high eye every line does, and the fog starts at the bottom one. */
static void choose_fog_range(Camera *camera)
{
    double start = MAX(camera_focal_length(camera), camera_depth(camera, SCREEN_HEIGHT - 1));
    camera->fog_from = (uint32_t)lround(start);
    camera->fog_to = (uint32_t)lround(6 * start);
}

static CameraRig read_rig(const Value *values)
{
    CameraRig rig = {
        .camera = {(uint32_t)values[SPLIT].number, (uint32_t)values[HEIGHT].number,
                   (uint32_t)values[FOV].number, (uint32_t)values[ANGLES].number},
        .edge = (uint32_t)values[EDGE].number,
        .fog = (uint32_t)values[FOG].number,
        .full_size = values[FULL_SIZE].given ? (uint32_t)values[FULL_SIZE].number : 0,
        .start = {GROUND_SIDE / 2, GROUND_SIDE / 2, values[ANGLE].number},
        .has_eye = values[EYE].given,
    };
    if (values[FOG_RANGE].given) {
        rig.camera.fog_from = (uint32_t)values[FOG_RANGE].numbers[0];
        rig.camera.fog_to = (uint32_t)values[FOG_RANGE].numbers[1];
    } else if (values[FOG].given) {
        choose_fog_range(&rig.camera);
    }
    rig.sky_repeats_given = MIN(values[SKY_REPEATS].count, LAYER_COUNT);
    for (size_t i = 0; i < rig.sky_repeats_given; i++)
        rig.sky_repeats[i] = (uint32_t)values[SKY_REPEATS].numbers[i];
    if (rig.has_eye)
        rig.start = (Viewpoint){values[EYE].numbers[0], values[EYE].numbers[1], rig.start.angle};
    return rig;
}

#define refuse(key, ...)                                                                           \
    task_refuse_line(task, asset_settings_place(asset), values[key].line, __VA_ARGS__)

static bool check_camera(Task *task, const Asset *asset, const Camera *camera)
{
    const Value *values = asset->settings.values;
    double nearest = camera_depth(camera, SCREEN_HEIGHT - 1);
    if (camera->angles % 4)
        return refuse(ANGLES, "a quarter turn must be a whole number of angles; give %u or %u",
                      camera->angles / 4 * 4, camera->angles / 4 * 4 + 4);
    if (values[ANGLE].number >= values[ANGLES].number)
        return refuse(ANGLE, "there are %u angles; give an angle from 0 to %u", camera->angles,
                      camera->angles - 1);
    if (camera->split == 1)
        return refuse(SPLIT, "a sky has at least 2 lines; give more, or 0 for none");
    if (values[SKY_REPEATS].count > LAYER_COUNT)
        return refuse(SKY_REPEATS, "a sky has at most %d pictures; give a number for each",
                      LAYER_COUNT);
    if (nearest > GROUND_SIDE)
        return refuse(HEIGHT,
                      "the bottom line would look %.0f pixels ahead, past a whole ground; lower "
                      "height or split, or widen fov",
                      nearest);
    if (!values[FOG_RANGE].given)
        return true;
    if (!values[FOG].given)
        return refuse(FOG_RANGE, "the fog has no colour; add one, as in fog = \"#d0f0ff\"");
    if (camera->fog_from >= camera->fog_to)
        return refuse(FOG_RANGE,
                      "the fog must start before it hides all; give the nearer depth first");
    return camera->fog_to > nearest ||
           refuse(FOG_RANGE,
                  "the fog would hide all the ground, which starts %.0f pixels ahead; "
                  "end it farther away",
                  nearest);
}

static bool plan_camera(Task *task, const Asset *asset, Plan *plan)
{
    Camera camera = read_rig(asset->settings.values).camera;
    if (!check_camera(task, asset, &camera))
        return false;
    plan_add(task, plan, &MATRIX);
    if (camera.split)
        plan_add(task, plan, &MODES);
    if (camera.split || camera.fog_to)
        plan_add(task, plan, &LAYERS);
    if (camera.fog_to)
        plan_add(task, plan, &MATH);
    plan->sets_colors = true;
    return true;
}

static void add_matrix(Product *product, const Camera *camera)
{
    Bytes *tables = ARENA_RAW(product->arena, Bytes, camera_table_count(camera));
    for (unsigned i = 0; i < camera_table_count(camera); i++)
        tables[i] = camera_table(product->arena, camera, i);
    uint32_t stride;
    Bytes joined = effect_join_tables(product->arena, tables, camera_table_count(camera), &stride);
    product_add(product, &MATRIX, joined, NULL)->record_size = stride;
}

/* With no ground at hand, the fog is made for one that has every level as often. */
static void add_screen_tables(Product *product, const CameraRig *rig, uint8_t sky_mode)
{
    Arena *arena = product->arena;
    const Camera *camera = &rig->camera;
    bool hidden[SCREEN_HEIGHT] = {false};
    Fog fog = {color_from_hex((int32_t)rig->fog), color_from_hex((int32_t)rig->fog)};
    for (unsigned level = 0; level <= CHANNEL_MAX; level++)
        fog_count_ground(&fog, (Color)(level | level << CHANNEL_BITS | level << 2 * CHANNEL_BITS),
                         1);
    Bytes math = camera->fog_to ? fog_table(arena, camera, &fog, hidden) : (Bytes){0};

    uint8_t modes[SCREEN_HEIGHT], layers[SCREEN_HEIGHT];
    for (unsigned row = 0; row < SCREEN_HEIGHT; row++) {
        modes[row] = row < camera->split ? sky_mode : MODE7;
        layers[row] = row >= camera->split && !hidden[row];
    }
    if (camera->split)
        product_add(product, &MODES, hdma_table(arena, HDMA_ONE_REGISTER, modes, SCREEN_HEIGHT),
                    NULL);
    if (camera->split || camera->fog_to)
        product_add(product, &LAYERS, hdma_table(arena, HDMA_ONE_REGISTER, layers, SCREEN_HEIGHT),
                    NULL);
    if (camera->fog_to)
        product_add(product, &MATH, math, NULL);
}

static bool convert_camera(Task *task, const Asset *asset, Product *product)
{
    CameraRig rig = read_rig(asset->settings.values);
    const Camera *camera = &rig.camera;
    add_matrix(product, camera);
    add_screen_tables(product, &rig, (uint8_t)asset->settings.values[SKY_MODE].number);
    size_t size = 0;
    FOR_EACH (blob, product->blobs)
        size += blob->bytes.size;
    product_add_camera(product, &rig);

    int32_t nearest = (int32_t)lround(camera_depth(camera, SCREEN_HEIGHT - 1));
    product_add_constant(product, "ANGLES", (int32_t)camera->angles, "steps in a full turn");
    product_add_constant(product, "SPLIT", (int32_t)camera->split, "lines of sky");
    product_add_constant(product, "NEAREST", nearest, "how far ahead the bottom line looks");
    ARRAY_PUSH(&task->arena, &product->usage,
               "List this asset as an [[effect]] of a scene, and call scene_camera.");
    stats_int(&product->stats, "angles", camera->angles);
    stats_int(&product->stats, "split", camera->split);
    stats_int(&product->stats, "focal_length", lround(camera_focal_length(camera)));
    stats_int(&product->stats, "nearest", nearest);
    stats_int(&product->stats, "rom_bytes", (int64_t)size);
    product->summary = text_printf(&task->arena, "%u angles of %u lines, from %d pixels ahead",
                                   camera->angles, SCREEN_HEIGHT - camera->split, nearest);
    return true;
}

const Kind KIND_CAMERA = {
    .tool = "image",
    .table = {.name = "camera", .keys = KEYS, .key_count = COUNT_OF(KEYS)},
    .summary = "A camera that moves and turns over a Mode 7 ground, under a sky",
    .scene_list = "effect",
    .plan = plan_camera,
    .convert = convert_camera,
};
