/* PLACEHOLDER */
#include "kinds/kind.h"

const Kind KIND_WINDOW = {.tool = "image", .table = {.name = "window"}, .summary = ""};
