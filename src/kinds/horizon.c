/* PLACEHOLDER */
#include "kinds/kind.h"

const Kind KIND_HORIZON = {.tool = "image", .table = {.name = "horizon"}, .summary = ""};
