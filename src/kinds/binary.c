/* PLACEHOLDER */
#include "kinds/kind.h"

const Kind KIND_BINARY = {.tool = "assets", .table = {.name = "binary"}, .summary = ""};
