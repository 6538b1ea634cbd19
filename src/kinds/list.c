#include "kinds/list.h"

/* clang-format off */
#define EVERY_KIND(X) \
    X(KIND_TILESET) \
    X(KIND_SHEET) \
    X(KIND_ANIMATION) \
    X(KIND_HICOLOR) \
    X(KIND_PERSPECTIVE) \
    X(KIND_HORIZON) \
    X(KIND_CAMERA) \
    X(KIND_GRADIENT) \
    X(KIND_WINDOW) \
    X(KIND_WAVE) \
    X(KIND_FONT) \
    X(KIND_STRINGS) \
    X(KIND_PALETTE_PLAN) \
    X(KIND_PALETTE_QUANTIZE) \
    X(KIND_SCENE) \
    X(KIND_SCENE_LEVEL) \
    X(KIND_BINARY) \
    X(KIND_SAMPLE) \
    X(KIND_SOUNDS) \
    X(KIND_ANIM) \
    X(KIND_SDK_MAP) \
    X(KIND_MUSIC) \
    X(KIND_TILERING)
/* clang-format on */

#define DECLARE(kind) extern const Kind kind;
#define LIST(kind) &(kind),
EVERY_KIND(DECLARE)
const Kind *const KINDS[] = {EVERY_KIND(LIST) NULL};
