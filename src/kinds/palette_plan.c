/* PLACEHOLDER */
#include "kinds/kind.h"

const Kind KIND_PALETTE_PLAN = {.tool = "palette", .table = {.name = "plan"}, .summary = ""};
