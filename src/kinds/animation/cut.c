#include "kinds/animation/cut.h"

/* Each partial cover has a copy of the mask, so a huge drawing gets a narrower search. */
enum { BEAM = 16, NARROW_BEAM = 4, HUGE_AREA = 192 * 192 };

static const Prices PRICES = {.tile = 1, .sprite = 2};

CoverProblem cut_start(Arena *arena, const Bitmap *drawing, SpriteSizes sizes, Prices prices,
                       Cover *cover)
{
    CoverProblem problem = {
        cover_mask(arena, drawing->pixels, drawing->width, drawing->height), sizes, prices,
        .beam = drawing->width * drawing->height > HUGE_AREA ? NARROW_BEAM : BEAM};
    cover->squares = cover_by_grid(arena, &problem.mask, sizes.large);
    cover->cost =
        (int)cover->squares.count * cover_square_cost(&(Square){.side = sizes.large}, prices);
    problem.most_slivers = cover_slivers(&cover->squares);
    if (problem.most_slivers > LINE_MOST_SLIVERS) {
        problem.most_slivers = LINE_MOST_SLIVERS;
        cover->cost *= 2;
    }
    return problem;
}

static Bitmap copy_block(Arena *arena, const Bitmap *drawing, const Square *square)
{
    int side = square->side;
    Bitmap block = {side, side, ARENA_RAW(arena, uint8_t, (size_t)(side * side))};
    for (int at = 0; at < side * side; at++)
        block.pixels[at] = bitmap_at(drawing, square->x + at % side, square->y + at / side);
    return block;
}

Cut cut_apart(Arena *arena, const Bitmap *drawings, size_t count, SpriteSizes sizes)
{
    Cut cut = {ARENA_NEW(arena, Squares, count)};
    for (size_t i = 0; i < count; i++) {
        Cover cover;
        CoverProblem problem = cut_start(arena, &drawings[i], sizes, PRICES, &cover);
        for (int corner = 0; corner < COVER_CORNERS; corner++)
            cover_improve(arena, &problem, corner, &cover);
        cut.drawings[i] = cover.squares;
        for (size_t k = 0; k < cover.squares.count; k++) {
            Square *square = &cover.squares.items[k];
            square->block = (int)cut.blocks.count;
            ARRAY_PUSH(arena, &cut.blocks, copy_block(arena, &drawings[i], square));
        }
    }
    return cut;
}

void cut_archive(Archive *archive, Cut *cut, size_t count)
{
    if (archive->in)
        *cut = (Cut){ARENA_NEW(archive->out.arena, Squares, count)};
    for (size_t i = 0; i < count; i++) {
        ARCHIVE_EACH (archive, square, cut->drawings[i]) {
            square->rows = NULL;
            ARCHIVE_VALUE(archive, *square);
        }
    }
    ARCHIVE_EACH (archive, block, cut->blocks) {
        ARCHIVE_VALUE(archive, block->width);
        ARCHIVE_VALUE(archive, block->height);
        size_t size = (size_t)(block->width * block->height);
        if (archive->in)
            block->pixels = ARENA_RAW(archive->out.arena, uint8_t, size);
        archive_value(archive, block->pixels, size);
    }
}
