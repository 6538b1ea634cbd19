/* PLACEHOLDER */
#include "emit/screen.h"
#pragma GCC diagnostic ignored "-Wunused-parameter"
bool screen_can_draw(const Product *product) { return product->load_list || product_find(product, ROLE_HDMA); }
Picture screen_draw(Arena *arena, const Product *product, const Product *ground) { return (Picture){.width = 256, .height = 224, .pixels = ARENA_NEW(arena, Rgba, 256 * 224)}; }
ScreenUses screen_uses(Arena *arena, const Product *product, ScreenMemory memory) { return (ScreenUses){0}; }
