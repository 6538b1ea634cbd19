/* PLACEHOLDER */
#include "kinds/kind.h"

const Kind KIND_WAVE = {.tool = "image", .table = {.name = "wave"}, .summary = ""};
