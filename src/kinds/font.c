/* PLACEHOLDER */
#include "kinds/kind.h"

const Kind KIND_FONT = {.tool = "text", .table = {.name = "font"}, .summary = ""};
