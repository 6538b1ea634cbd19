/* PLACEHOLDER */
#include "kinds/kind.h"

const Kind KIND_GRADIENT = {.tool = "image", .table = {.name = "gradient"}, .summary = ""};
