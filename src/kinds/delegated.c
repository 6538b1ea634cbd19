/* PLACEHOLDER */
#include "kinds/kind.h"

const Kind KIND_ANIM = {.tool = "sprite", .table = {.name = "anim"}, .summary = ""};
const Kind KIND_LEVEL = {.tool = "level", .table = {.name = "convert"}, .summary = ""};
const Kind KIND_SAMPLE = {.tool = "sample", .table = {.name = "encode"}, .summary = ""};
const Kind KIND_MUSIC = {.tool = "music", .table = {.name = "bank"}, .summary = ""};
const Kind KIND_TILERING = {.tool = "tilering", .table = {.name = "convert"}, .summary = ""};
