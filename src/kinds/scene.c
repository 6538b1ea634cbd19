/* PLACEHOLDER */
#include "kinds/kind.h"

const Kind KIND_SCENE = {.tool = "assets", .table = {.name = "scene"}, .summary = ""};
