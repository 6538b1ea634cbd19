/* The keys of a scene, and of each list of members. */
#include "kinds/scene/roster.h"

#include "formats/tiled/tiled.h"
#include "kinds/animation/keys.h"
#include "kinds/level/keys.h"
#include "snes/camera.h"
#include "snes/color.h"
#include "snes/video.h"

const Key SCENE_KEYS[] = {
    [SCENE_BASE] = {"base", KEY_PATH, "A scene to build on, whose members keep their places",
                    .optional = true},
    [SCENE_MODE] = {"mode", KEY_INT, "The video mode; 7 under a horizon", .fallback = 1,
                    .max = MODE7},
    [SCENE_BACKDROP] = {"backdrop", KEY_COLOR,
                        "CGRAM's colour 0; that of the rearmost background if not given",
                        .optional = true},
    [SCENE_BG3_IN_FRONT] = {"bg3-in-front", KEY_FLAG,
                            "In Mode 1, BG3's tiles with priority cover everything"},
    [SCENE_SPRITES_AT] = {"sprites-at", KEY_INT, "Pins the sprites' tiles: a word of VRAM",
                          .max = VRAM_WORDS - 1, .optional = true},
    [SCENE_SPRITE_SIZES] = {"sprite-sizes", KEY_INTS, "Pins the two sizes of sprite", .min = 8,
                            .max = 64, .length = 2, .optional = true},
    [SCENE_EYE] = {"eye", KEY_INTS, "Its camera's x and y at the start, and in a preview",
                   .min = -1024, .max = 2048, .length = 2, .optional = true},
    [SCENE_ANGLE] = {"angle", KEY_INT, "Its camera's angle at the start, and in a preview",
                     .max = CAMERA_MOST_ANGLES - 1, .optional = true},
    [SCENE_COMPRESS] = {"compress", KEY_FLAG, "Pack all that the load copies"},
    [KEEP_VRAM] = {"keep-vram", KEY_INTS, "Pairs of first and last words to leave to the game",
                   .max = VRAM_WORDS - 1, .optional = true},
    [KEEP_CGRAM] = {"keep-cgram", KEY_INTS, "Pairs of first and last colours to leave to the game",
                    .max = CGRAM_COLORS - 1, .optional = true},
};

/* clang-format off */
#define MEMBER_KEYS(what)                                                                          \
    [MEMBER_FILE] = {"file", KEY_PATH, what, .required = true},                                    \
    [MEMBER_NAME] = {"name", KEY_TEXT, "Its part of each symbol; the file's name if not given",    \
                     .optional = true}

#define PICTURE_KEYS                                                                               \
    MEMBER_KEYS("The picture, which is converted with its own settings"),                          \
    [MEMBER_SHARE_PALETTE] = {"share-palette", KEY_TEXT,                                           \
                              "The name of an earlier one to have one palette with",               \
                              .optional = true},                                                   \
    [MEMBER_COLORS_AT] = {"colors-at", KEY_INT, "Pins its palette: a colour of CGRAM",             \
                          .max = CGRAM_COLORS - 1, .optional = true},                              \
    [MEMBER_MASKED] = {"masked", KEY_FLAG, "Seen only inside the scene's window, if it has one",   \
                       .fallback = 1}
/* clang-format on */

enum { LARGEST_SCROLL = 1023, LARGEST_FRAME = 65535 };

static const Key BACKGROUND_KEYS[] = {
    PICTURE_KEYS,
    [BG_LAYER] = {"layer", KEY_INT, "BG1 to BG4; the first free one of its depth if not given",
                  .min = 1, .max = LAYER_COUNT, .optional = true},
    [BG_SCROLL] = {"scroll", KEY_INTS, "Its pixel, x and y, at the top left of the screen",
                   .min = -LARGEST_SCROLL, .max = LARGEST_SCROLL, .length = 2, .optional = true},
    [BG_SHARE_TILES] = {"share-tiles", KEY_TEXT,
                        "The name of an earlier one to have one tileset and palette with",
                        .optional = true},
    [BG_TILES_AT] = {"tiles-at", KEY_INT, "Pins its tiles: a word of VRAM", .max = VRAM_WORDS - 1,
                     .optional = true},
    [BG_MAP_AT] = {"map-at", KEY_INT, "Pins its map: a word of VRAM", .max = VRAM_WORDS - 1,
                   .optional = true},
};

static const Key SPRITE_KEYS[] = {
    PICTURE_KEYS,
    [SHEET_AT] = {"at", KEY_INTS,
                  "Shows a sheet's frame from this x and y; previews an actor there",
                  .min = -SCREEN_WIDTH, .max = SCREEN_WIDTH - 1, .length = 2, .optional = true},
    [SHEET_FRAME] = {"frame", KEY_INT, "The metasprite, block or frame that `at` shows",
                     .max = LARGEST_FRAME},
    [SHEET_FIRST_TILE] = {"first-tile", KEY_INT, "Pins its tiles among the sprites'",
                          .max = SPRITE_TILES - 1, .optional = true},
    [SPRITE_CLASS] = {"class", KEY_TEXT,
                      "Refuses a level that has more objects of this class than `count`",
                      .optional = true},
    ANIMATION_SCENE_KEYS(SPRITE_ANIMATION),
};

static const Key EFFECT_KEYS[] = {
    MEMBER_KEYS("The effect's picture, or its settings file if it has none"),
    [EFFECT_CHANNEL] = {"channel", KEY_INT, "Pins its HDMA channel, or the first of its several",
                        .max = HDMA_CHANNELS - 1, .optional = true},
};

static const Key TEXT_KEYS[] = {
    MEMBER_KEYS("A file of [strings], or a font's picture"),
    [TEXT_ON] = {"on", KEY_TEXT,
                 "The name of a background to print on, in place of a layer of its own",
                 .optional = true},
    [MEMBER_COLORS_AT] = {"colors-at", KEY_INT, "Pins its font's palette: a colour of CGRAM",
                          .max = CGRAM_COLORS - 1, .optional = true},
    [MEMBER_MASKED] = {"masked", KEY_FLAG, "Its own layer is seen only inside the scene's window",
                       .fallback = 1},
    [TEXT_LAYER] = {"layer", KEY_INT, "BG1 to BG4; the first free one of its depth if not given",
                    .min = 1, .max = LAYER_COUNT, .optional = true},
    [TEXT_ROWS] = {"rows-per-frame", KEY_INT,
                   "The most changed rows to send in a VBlank; all that fit if not given", .min = 1,
                   .max = SCREEN_SIDE, .optional = true},
};

extern const Kind KIND_FONT, KIND_STRINGS;
static const Key LEVEL_ENTRY_KEYS[] = {
    MEMBER_KEYS("The Tiled map, which needs no settings of its own"),
    [LEVEL_START] = {"start", KEY_INTS, "Its pixel, x and y, at the screen's top left when loaded",
                     .max = TILED_LONGEST_SIDE - 1, .length = 2, .optional = true},
    [LEVEL_LAYER] = {"layer", KEY_INT,
                     "BG1 to BG4, for its first background; the others lie behind", .min = 1,
                     .max = LAYER_COUNT, .optional = true},
    [LEVEL_COLORS_AT] = {"colors-at", KEY_INT, "Pins its palette: a colour of CGRAM",
                         .max = CGRAM_COLORS - 1, .optional = true},
    [LEVEL_MASKED] = {"masked", KEY_FLAG, "Seen only inside the scene's window, if it has one",
                      .fallback = 1},
    [LEVEL_NEEDS] = {"needs", KEY_TEXTS, "Classes that the map must have an object of",
                     .optional = true},
    LEVEL_KEYS(LEVEL_OWN),
};

extern const Kind KIND_SCENE_LEVEL;
extern const Kind KIND_TILESET, KIND_SHEET, KIND_ANIMATION, KIND_GRADIENT, KIND_WAVE, KIND_WINDOW,
    KIND_HORIZON, KIND_PERSPECTIVE, KIND_CAMERA;

#define OWN_TABLES(...)                                                                            \
    .own_tables = (const KeyTable *const[])                                                        \
    {                                                                                              \
        __VA_ARGS__, NULL                                                                          \
    }

static const Key CYCLE_KEYS[] = {
    [CYCLE_COLORS] = {"colors", KEY_COLORS, "Each moves on to where the next one was",
                      .required = true},
    [CYCLE_MILLISECONDS] = {"milliseconds", KEY_INT, "Between two steps", .fallback = 100,
                            .min = 17, .max = 60000},
    [CYCLE_IN] = {"in", KEY_TEXT,
                  "The name of the one member to cycle; else each that has all the colours",
                  .optional = true},
};

const KeyTable SCENE_LISTS[] = {
    [CYCLES] = {"cycle", CYCLE_KEYS, .key_count = COUNT_OF(CYCLE_KEYS)},
    [BACKGROUNDS] = {"background", BACKGROUND_KEYS, .key_count = COUNT_OF(BACKGROUND_KEYS),
                     OWN_TABLES(&KIND_TILESET.table)},
    [SPRITES] = {"sprite", SPRITE_KEYS, .key_count = COUNT_OF(SPRITE_KEYS),
                 OWN_TABLES(&KIND_SHEET.table, &KIND_ANIMATION.table)},
    [TEXTS] = {"text", TEXT_KEYS, .key_count = COUNT_OF(TEXT_KEYS),
               OWN_TABLES(&KIND_STRINGS.table, &KIND_FONT.table)},
    [LEVELS] = {"level", LEVEL_ENTRY_KEYS, .key_count = COUNT_OF(LEVEL_ENTRY_KEYS),
                OWN_TABLES(&KIND_SCENE_LEVEL.table)},
    [EFFECTS] = {"effect", EFFECT_KEYS, .key_count = COUNT_OF(EFFECT_KEYS),
                 OWN_TABLES(&KIND_GRADIENT.table, &KIND_WAVE.table, &KIND_WINDOW.table,
                            &KIND_HORIZON.table, &KIND_PERSPECTIVE.table, &KIND_CAMERA.table)},
};
