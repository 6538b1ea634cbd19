#include "quantize/cell_list.h"

#include "quantize/merge_kernel.h"

#include <string.h>

void cell_copy(const MergeInput *input, uint8_t *to, size_t to_stride, const uint8_t *from,
               size_t from_stride, unsigned flip)
{
    for (size_t y = 0; y < input->cell_height; y++) {
        const uint8_t *row = from + (flip & FLIP_Y ? input->cell_height - 1 - y : y) * from_stride;
        for (size_t x = 0; x < input->cell_width; x += sizeof(uint64_t)) {
            uint64_t run;
            memcpy(&run, row + (flip & FLIP_X ? input->cell_width - sizeof run - x : x),
                   sizeof run);
            run = flip & FLIP_X ? __builtin_bswap64(run) : run;
            memcpy(to + y * to_stride + x, &run, sizeof run);
        }
    }
}

CellList cell_list_collect(Arena *arena, const MergeInput *input)
{
    uint32_t width = input->cell_width, size = width * input->cell_height;
    uint32_t count = input->width * input->height / size, columns = input->width / width;
    unsigned flips = input->flips ? VECTOR_PARTS : 1;
    size_t slot_count = 1;
    while (slot_count < 2 * (size_t)count)
        slot_count *= 2;
    struct {
        uint32_t check, distinct; /* part of the hash; the number + 1, or 0 if free */
    } *slots = arena_alloc(arena, slot_count, sizeof *slots);
    CellList list = {ARENA_RAW(arena, DistinctCell, count), 0, ARENA_RAW(arena, CellUse, count),
                     count};

    for (uint32_t cell = 0; cell < count; cell++) {
        uint32_t corner = cell / columns * columns * size + cell % columns * width;
        uint8_t images[VECTOR_PARTS][MOST_CELL_PIXELS], known[MOST_CELL_PIXELS];
        uint64_t hash = 0; /* a sum, so that mirror images share it */
        for (unsigned flip = 0; flip < flips; flip++) {
            cell_copy(input, images[flip], width, input->indices + corner, input->width, flip);
            hash += bytes_hash(images[flip], size);
        }
        uint32_t check = (uint32_t)hash;
        unsigned flip = flips;
        size_t slot = (hash >> 32) & (slot_count - 1);
        for (; slots[slot].distinct != 0; slot = (slot + 1) & (slot_count - 1)) {
            if (slots[slot].check != check)
                continue;
            uint32_t first = list.distinct[slots[slot].distinct - 1].corner;
            cell_copy(input, known, width, input->indices + first, input->width, 0);
            for (flip = 0; flip < flips && memcmp(images[flip], known, size) != 0;)
                flip++;
            if (flip < flips)
                break;
        }
        if (flip == flips) {
            list.distinct[list.distinct_count++] = (DistinctCell){corner, 0};
            slots[slot].check = check;
            slots[slot].distinct = list.distinct_count;
            flip = 0;
        }
        list.distinct[slots[slot].distinct - 1].uses++;
        list.uses[cell] = (CellUse){corner, slots[slot].distinct - 1, flip};
    }
    return list;
}
