/* PLACEHOLDER */
#include "kinds/kind.h"

const Kind KIND_SHEET = {.tool = "sprite", .table = {.name = "sheet"}, .summary = ""};
