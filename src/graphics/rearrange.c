/* The SDK's `rearrange`: first fit, longest list first. quantize/pack/packing.h finds more fits,
 * but games depend on the order of colours that this one gives. */
#include "graphics/steps.h"

/* Distinct indices by first appearance, after index 0. */
typedef struct {
    uint8_t items[LARGEST_BANK];
    unsigned count;
} IndexList;

static unsigned list_position(const IndexList *list, uint8_t index)
{
    unsigned position = 0;
    while (position < list->count && list->items[position] != index)
        position++;
    return position;
}

/* Leaves the list as it was unless all of them fit. */
static bool list_extend(IndexList *list, const uint8_t *indices, size_t count, const uint8_t *same,
                        unsigned room)
{
    IndexList longer = *list;
    for (size_t i = 0; i < count; i++) {
        if (list_position(&longer, same[indices[i]]) < longer.count)
            continue;
        if (longer.count == room)
            return false;
        longer.items[longer.count++] = same[indices[i]];
    }
    *list = longer;
    return true;
}

/* For each index, the lowest of its colour. Index 0 is transparent, and so like no other. */
static void find_same_colors(const Color *entries, uint8_t *same)
{
    same[0] = 0;
    for (unsigned index = 1; index < CGRAM_COLORS; index++) {
        same[index] = 1;
        while (entries[same[index]] != entries[index])
            same[index]++;
    }
}

bool gfx_rearrange(Arena *arena, Gfx *gfx, GfxPalette *palette)
{
    const Grid old = gfx->indices;
    unsigned room = gfx_bank_size(&gfx->rules), bank_count = 0;
    uint8_t same[CGRAM_COLORS];
    find_same_colors(palette->entries, same);
    IndexList *lists = ARENA_NEW(arena, IndexList, old.count), banks[PALETTE_BANKS] = {0};
    for (size_t cell = 0; cell < old.count; cell++) {
        lists[cell].count = 1;
        if (!list_extend(&lists[cell], grid_cell(&old, cell), old.cell_size, same, room))
            return false;
    }

    gfx->indices = grid_of_indices(arena, &old);
    for (unsigned length = room; length > 0; length--)
        for (size_t cell = 0; cell < old.count; cell++) {
            if (lists[cell].count != length)
                continue;
            unsigned bank = 0;
            while (!list_extend(&banks[bank], lists[cell].items, length, same, room))
                if (++bank == gfx_most_banks(gfx))
                    return false;
            bank_count = MAX(bank_count, bank + 1);
            for (size_t i = 0; i < old.cell_size; i++)
                grid_cell(&gfx->indices, cell)[i] =
                    (uint8_t)(bank * room +
                              list_position(&banks[bank], same[grid_cell(&old, cell)[i]]));
        }

    const GfxPalette before = *palette;
    for (unsigned bank = 0; bank < bank_count; bank++)
        for (unsigned i = 0; i < banks[bank].count; i++) {
            palette->entries[bank * room + i] = before.entries[banks[bank].items[i]];
            palette->used = bank * room + i + 1;
        }
    return !gfx->rules.quantize || palette->used <= gfx_most_entries(&gfx->rules);
}
