/* The keys of [map] that a scene's [[level]] has too. */
#ifndef KINDS_LEVEL_KEYS_H
#define KINDS_LEVEL_KEYS_H

#include "settings/settings.h"
#include "snes/color.h"

enum {
    LEVEL_FLAGS,
    LEVEL_NUMBERS,
    LEVEL_FRONT,
    LEVEL_BPP,
    LEVEL_PALETTES,
    LEVEL_QUANTIZE,
    LEVEL_KEY_COUNT
};

/* clang-format off */
#define LEVEL_KEYS(first)                                                                          \
    [(first) + LEVEL_FLAGS] = {"flags", KEY_TEXTS,                                                 \
        "Tiles' properties or classes, for scene_cell's bits from bit 0", .optional = true},       \
    [(first) + LEVEL_NUMBERS] = {"numbers", KEY_TEXTS,                                             \
        "Tiles' number properties, for scene_cell_number", .optional = true},                      \
    [(first) + LEVEL_FRONT] = {"front", KEY_TEXT,                                                  \
        "The lowest layer that lies in front of sprites", .optional = true},                       \
    [(first) + LEVEL_BPP] = {"bpp", KEY_INTS,                                                      \
        "Bits per pixel of its backgrounds from the front; those of BG1 on if not given",          \
        .min = 2, .max = 8, .optional = true},                                                     \
    [(first) + LEVEL_PALETTES] = {"palettes", KEY_INT,                                             \
        "The most palette banks for each of its backgrounds", PALETTE_BANKS, 1, PALETTE_BANKS},    \
    [(first) + LEVEL_QUANTIZE] = {"quantize", KEY_FLAG, "Give up colours if they do not all fit"}
/* clang-format on */

#endif
