/* What the kinds that make one HDMA table have in common. */
#ifndef KINDS_EFFECTS_EFFECT_H
#define KINDS_EFFECTS_EFFECT_H

#include "product/kind.h"
#include "snes/video.h"

/* The plan of an effect: <stem>.hdma. */
void effect_plan(Task *task, Plan *plan);

/* Tables end to end, each padded to the length of the longest, which is the `stride`. */
Bytes effect_join_tables(Arena *arena, const Bytes *tables, size_t count, uint32_t *stride);

/* Adds N_hdma. `record_size` is 0 for a single table. */
void effect_add_table(Product *product, Bytes bytes, uint32_t record_size, HdmaMode mode,
                      unsigned address, const char *note);

#endif
