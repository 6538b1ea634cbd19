/* PLACEHOLDER */
#include "kinds/kind.h"

const Kind KIND_PALETTE_QUANTIZE = {.tool = "palette", .table = {.name = "quantize"}, .summary = ""};
