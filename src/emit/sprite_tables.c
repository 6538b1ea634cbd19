/* PLACEHOLDER */
#include "emit/sprite_tables.h"
#pragma GCC diagnostic ignored "-Wunused-parameter"
void sprite_tables_write_ca65(Buffer *out, const char *name, const struct SpriteTables *tables) {}
