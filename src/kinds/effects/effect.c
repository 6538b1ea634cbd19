#include "kinds/effects/effect.h"

#include <string.h>

static const Blob TABLE = {"hdma", ".hdma", "hdma", .role = ROLE_HDMA};

void effect_plan(Task *task, Plan *plan)
{
    plan_add(task, plan, &TABLE);
}

Bytes effect_join_tables(Arena *arena, const Bytes *tables, size_t count, uint32_t *stride)
{
    size_t longest = 0;
    for (size_t i = 0; i < count; i++)
        longest = MAX(longest, tables[i].size);
    uint8_t *joined = ARENA_NEW(arena, uint8_t, count * longest);
    for (size_t i = 0; i < count; i++)
        memcpy(joined + i * longest, tables[i].data, tables[i].size);
    *stride = (uint32_t)longest;
    return (Bytes){joined, count * longest};
}

void effect_add_table(Product *product, Bytes bytes, uint32_t record_size, HdmaMode mode,
                      unsigned address, const char *note)
{
    Blob *table = product_add(product, &TABLE, bytes, note);
    table->record_size = record_size;
    table->hdma = (HdmaGeometry){(uint8_t)mode, (uint8_t)address};
    ARRAY_PUSH(product->arena, &product->usage,
               "Point an HDMA channel at the table and enable it during VBlank, or list this");
    ARRAY_PUSH(product->arena, &product->usage, "asset as an [[effect]] of a scene.");
    product_add_constant(product, "HDMA_MODE", (int32_t)mode, "for DMAPx");
    ARRAY_PUSH(product->arena, &product->constants,
               (Constant){"HDMA_REGISTER", (int32_t)address,
                          text_join(product->arena, "for BBADx: ", video_register_name(address)),
                          .hex = true});
    stats_int(&product->stats, "hdma_mode", mode);
    stats_text(&product->stats, "register", video_register_name(address));
    stats_int(&product->stats, "rom_bytes", (int64_t)bytes.size);
}
