/* PLACEHOLDER */
#include "kinds/kind.h"

const Kind KIND_TILESET = {.tool = "tileset", .table = {.name = "convert"}, .summary = ""};
