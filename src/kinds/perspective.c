/* PLACEHOLDER */
#include "kinds/kind.h"

const Kind KIND_PERSPECTIVE = {.tool = "image", .table = {.name = "perspective"}, .summary = ""};
