/* The keys of [animation] and of its [[clip]] list. */
#ifndef KINDS_ANIMATION_KEYS_H
#define KINDS_ANIMATION_KEYS_H

#include "product/kind.h"

/* A scene's entry may set those up to ANIMATION_FRAME too. */
enum {
    ANIMATION_COUNT,
    ANIMATION_STREAM,
    ANIMATION_VARIANTS,
    ANIMATION_ORIGIN,
    ANIMATION_SIZES,
    ANIMATION_SCALES,
    ANIMATION_LAYERS,
    ANIMATION_PRIORITY,
    ANIMATION_TRANSPARENT,
    ANIMATION_QUANTIZE,
    ANIMATION_FRAME,
    ANIMATION_DURATION,
    ANIMATION_PALETTE,
    ANIMATION_DITHER
};

enum { CLIP_NAME, CLIP_FRAMES, CLIP_DURATION, CLIP_DURATIONS, CLIP_DIRECTION, CLIP_REPEAT };

enum { ANIMATION_MOST_ACTORS = 128, ANIMATION_FARTHEST = 4096 /* pixels from the origin */ };

/* clang-format off */
#define ANIMATION_SCENE_KEYS(first)                                                                \
    [(first) + ANIMATION_COUNT] = {"count", KEY_INT, "How many actors show the animation",         \
                                   1, 1, ANIMATION_MOST_ACTORS},                                   \
    [(first) + ANIMATION_STREAM] = {"stream", KEY_FLAG,                                            \
                                    "Each actor has only its present frame in VRAM"},              \
    [(first) + ANIMATION_VARIANTS] = {"variants", KEY_PATHS,                                       \
                                      "Recoloured copies or palettes, for scene_variant",          \
                                      .optional = true},                                           \
    [(first) + ANIMATION_ORIGIN] = {"origin", KEY_INTS,                                            \
                                    "The x and y in a frame that is placed and mirrored about",    \
                                    .min = -ANIMATION_FARTHEST, .max = ANIMATION_FARTHEST,         \
                                    .length = 2, .optional = true},                                \
    [(first) + ANIMATION_SIZES] = {"sizes", KEY_INTS,                                              \
                                   "The two sizes of sprite; the scene's, or 8 and 16",            \
                                   .min = 8, .max = 64, .length = 2, .optional = true},            \
    [(first) + ANIMATION_SCALES] = {"scales", KEY_INTS,                                            \
                                    "Percentages at which to make copies, largest first",          \
                                    .min = 1, .max = 100, .optional = true},                       \
    [(first) + ANIMATION_LAYERS] = {"layers", KEY_TEXTS,                                           \
                                    "The Aseprite layers to show; the visible ones if not given",  \
                                    .optional = true},                                             \
    [(first) + ANIMATION_PRIORITY] = {"priority", KEY_INT,                                         \
                                      "Of its sprites; 2 is behind tiles that have priority",      \
                                      2, 0, 3},                                                    \
    [(first) + ANIMATION_TRANSPARENT] = {"transparent", KEY_COLOR,                                 \
                                         "A colour that stands for transparency",                  \
                                         .optional = true},                                        \
    [(first) + ANIMATION_QUANTIZE] = {"quantize", KEY_FLAG,                                        \
                                      "Give up colours if they do not all fit"}
/* clang-format on */

#define animation_refuse_key(task, asset, value, ...)                                              \
    task_refuse_line(task, asset_settings_place(asset), (value)->line, __VA_ARGS__)

#endif
