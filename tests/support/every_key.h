/* A table with a key of each type, for the settings reader's tests and its fuzzer. */
#ifndef SUPPORT_EVERY_KEY_H
#define SUPPORT_EVERY_KEY_H

#include "settings/settings.h"

enum {
    FLIP,
    BPP,
    COLORS,
    SCALE,
    DITHER,
    PREFIX,
    PALETTE,
    BG,
    METASPRITE,
    TRANSPARENT,
    STOPS,
    LAYERS
};

static const Key ALL_KEYS[] = {
    [FLIP] = {"flip", .type = KEY_FLAG},
    [BPP] = {"bpp", KEY_INT, .fallback = 4, .min = 2, .max = 8,
             .allowed = (const int32_t[]){2, 4, 8, -1}, .why = "the console has no other"},
    [COLORS] = {"colors", KEY_INT, .fallback = 256, .max = 256,
                .words = (const char *const[]){"auto", NULL}},
    [SCALE] = {"scale", KEY_REAL, .fallback = 1500, .min = -8, .max = 8},
    [DITHER] = {"dither", KEY_WORD, .words = (const char *const[]){"none", "ordered", NULL}},
    [PREFIX] = {"prefix", .type = KEY_TEXT},
    [PALETTE] = {"palette", .type = KEY_PATH},
    [BG] = {"bg", .type = KEY_PATHS},
    [METASPRITE] = {"metasprite", KEY_INTS, .min = 1, .max = 128, .length = 2},
    [TRANSPARENT] = {"transparent", KEY_COLOR, .optional = true},
    [STOPS] = {"stops", .type = KEY_COLORS},
    [LAYERS] = {"layers", .type = KEY_TEXTS},
};

static const Key LAYER_KEYS[] = {
    {"file", KEY_PATH, .required = true},
    {"x", KEY_INT, .fallback = 7, .min = -9, .max = 9},
};
static const KeyTable LAYER = {"layer", LAYER_KEYS, .key_count = COUNT_OF(LAYER_KEYS)};
static const KeyTable EVERY_KEY = {"all", ALL_KEYS, COUNT_OF(ALL_KEYS), &LAYER, 1};

#endif
