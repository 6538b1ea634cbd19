/* PLACEHOLDER */
#include "kinds/kind.h"

const Kind KIND_HICOLOR = {.tool = "image", .table = {.name = "hicolor"}, .summary = ""};
