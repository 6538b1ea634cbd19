#include "quantize/merge/cell_list.h"

#include "quantize/merge/merge_kernel.h"
#include "snes/grid.h"

CellList cell_list_collect(Arena *arena, const MergeInput *input)
{
    CellShape shape = {input->cell_width, input->cell_height};
    Arena scratch = {0};
    Grid grid = grid_cut(&scratch, input->indices, 1, input->width, input->height, shape, 0);
    Catalog stored = catalog_new(arena, grid.cell_size, grid.count);
    CellMatch *matches = ARENA_RAW(&scratch, CellMatch, grid.count);
    for (uint32_t number = 0; number < grid.count; number++)
        matches[number] = cell_store(&stored, grid_cell(&grid, number), shape, input->flips);

    CellList list = {ARENA_NEW(arena, DistinctCell, stored.count), stored.count,
                     ARENA_RAW(arena, CellUse, grid_places(&grid)), (uint32_t)grid_places(&grid)};
    for (uint32_t place = 0; place < list.use_count; place++) {
        Region region = grid_region(&grid, place);
        CellMatch match = matches[grid.numbers[place]];
        CellUse use = {region.y * input->width + region.x, match.number,
                       (match.flips & MAP_FLIP_X ? FLIP_X : 0U) |
                           (match.flips & MAP_FLIP_Y ? FLIP_Y : 0U)};
        DistinctCell *distinct = &list.distinct[match.number];
        if (distinct->uses++ == 0)
            *distinct = (DistinctCell){stored.items + match.number * grid.cell_size, use.corner, 1};
        list.uses[place] = use;
    }
    arena_free(&scratch);
    return list;
}
