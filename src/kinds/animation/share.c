/* Cutting drawings so that they share blocks. Again and again a drawing, or a patch of one, is
 * taken out and cut anew, with an offer of every place where a block of the rest fits. The result
 * stays unless it costs more. */
#include "base/random.h"
#include "kinds/animation/blocks.h"

enum { ROUNDS = 6, LOOSE_ROUNDS = 3, PATCHES = 2 /* of each drawing in a round */ };

/* Sprites to cut again, over all rounds. The first cut is within a few percent, so a very long
 * animation does without some rounds. */
enum { MOST_WORK = 2400 };

static const Prices PRICES = {.tile = 1, .sprite = 2};

static int cost_with(const Blocks *blocks, size_t drawing)
{
    return PRICES.tile * blocks_tiles(blocks) + PRICES.sprite * (int)blocks->uses[drawing].count;
}

/* Narrows a drawing's problem to what its uses leave. */
static void offer_blocks(Arena *arena, Blocks *blocks, size_t drawing, CoverProblem *problem)
{
    problem->mask = blocks_uncovered(arena, blocks, drawing);
    problem->offers = blocks_offers(arena, blocks, drawing, &problem->mask);
    FOR_EACH (use, blocks->uses[drawing])
        ARRAY_PUSH(arena, &problem->placed, use->square);
}

typedef struct {
    const CoverProblem *problem;
    Arena arenas[COVER_CORNERS];
    Cover covers[COVER_CORNERS];
} Corners;

static void search_corner(void *context, size_t corner, unsigned worker)
{
    (void)worker;
    Corners *corners = context;
    cover_improve(&corners->arenas[corner], corners->problem, (int)corner,
                  &corners->covers[corner]);
}

/* Covers a drawing that has no uses, searching from every corner. */
static void cut_whole(Blocks *blocks, size_t drawing, CoverProblem problem, Cover grid)
{
    Arena scratch = {0};
    problem.beam = problem.beam * 3 / 2;
    offer_blocks(&scratch, blocks, drawing, &problem);
    Corners corners = {&problem, .covers = {grid, grid, grid, grid}};
    cpu_for_each(blocks->threads, COVER_CORNERS, search_corner, &corners);
    const Cover *best = corners.covers;
    for (int corner = 1; corner < COVER_CORNERS; corner++)
        best = corners.covers[corner].cost < best->cost ? &corners.covers[corner] : best;
    blocks_use_cover(&scratch, blocks, drawing, &best->squares);
    for (int corner = 0; corner < COVER_CORNERS; corner++)
        arena_free(&corners.arenas[corner]);
    arena_free(&scratch);
}

/* The drawing with which this one shares most, or itself. */
static size_t partner_of(const Blocks *blocks, size_t drawing)
{
    size_t partner = drawing;
    int most = 0;
    for (size_t other = 0; other < blocks->count; other++) {
        int shared = 0;
        FOR_EACH (own, blocks->uses[drawing])
            FOR_EACH (use, blocks->uses[other])
                shared += own->square.block == use->square.block
                              ? use->square.side * use->square.side
                              : 0;
        if (other != drawing && shared > most)
            most = shared, partner = other;
    }
    return partner;
}

/* Neither of two drawings gains by giving up a block that the other still uses. */
static void cut_pair(Blocks *blocks, const size_t pair[2], const CoverProblem *problems,
                     const Cover *grids)
{
    Uses old[] = {blocks->uses[pair[0]], blocks->uses[pair[1]]};
    int most = cost_with(blocks, pair[0]) + PRICES.sprite * (int)old[1].count;
    for (size_t i = 0; i < 2; i++)
        blocks_set_uses(blocks, pair[i], (Uses){0});
    for (size_t i = 0; i < 2; i++)
        cut_whole(blocks, pair[i], problems[pair[i]], grids[pair[i]]);
    if (cost_with(blocks, pair[0]) + PRICES.sprite * (int)blocks->uses[pair[1]].count > most)
        for (size_t i = 0; i < 2; i++)
            blocks_set_uses(blocks, pair[i], old[i]);
}

/* The uses that are not within one to three large sprites of a random one. */
static Uses beyond_patch(Arena *arena, const Uses *uses, int large, Random *random)
{
    const Square *middle = &uses->items[random_below(random, (uint32_t)uses->count)].square;
    int reach = 2 * large + (int)random_below(random, (uint32_t)(3 * large)); /* in half pixels */
    Uses kept = {0};
    FOR_EACH (use, *uses) {
        int dx = 2 * (use->square.x - middle->x) + use->square.side - middle->side;
        int dy = 2 * (use->square.y - middle->y) + use->square.side - middle->side;
        if (dx * dx + dy * dy > reach * reach)
            ARRAY_PUSH(arena, &kept, *use);
    }
    return kept;
}

/* A cover that is as good, or up to `slack` worse, is taken too: it may open a way for the others.
 */
static void cut_again(Blocks *blocks, size_t drawing, CoverProblem problem, Uses kept, int corner,
                      int slack)
{
    Arena scratch = {0};
    Uses old = blocks->uses[drawing];
    int most = cost_with(blocks, drawing) + slack;
    blocks_set_uses(blocks, drawing, kept);
    int bound = most - cost_with(blocks, drawing) + 1;
    Cover cover = {.cost = bound};
    offer_blocks(&scratch, blocks, drawing, &problem);
    cover_improve(&scratch, &problem, corner, &cover);
    blocks_use_cover(&scratch, blocks, drawing, &cover.squares);
    if (cover.cost == bound || cost_with(blocks, drawing) > most)
        blocks_set_uses(blocks, drawing, old);
    arena_free(&scratch);
}

static Cut finish(Arena *arena, const Blocks *blocks)
{
    Cut cut = {ARENA_NEW(arena, Squares, blocks->count)};
    int *numbers = ARENA_NEW(arena, int, blocks->blocks.count);
    for (size_t i = 0; i < blocks->blocks.count; i++) {
        const Block *block = &blocks->blocks.items[i];
        numbers[i] = (int)cut.blocks.count;
        if (block->use_count)
            ARRAY_PUSH(arena, &cut.blocks, (Bitmap){block->side, block->side, block->pixels});
    }
    for (size_t drawing = 0; drawing < blocks->count; drawing++)
        FOR_EACH (use, blocks->uses[drawing]) {
            Square square = use->square;
            square.block = numbers[square.block];
            ARRAY_PUSH(arena, &cut.drawings[drawing], square);
        }
    return cut;
}

bool cut_together(Task *task, const Bitmap *drawings, const bool *shrunk, size_t count,
                  SpriteSizes sizes, int most_tiles, Cut *cut)
{
    Arena *arena = &task->arena;
    Blocks blocks = {arena, task->cpu.threads, drawings,
                     count, sizes.small,       ARENA_NEW(arena, Uses, count)};
    CoverProblem *problems = ARENA_RAW(arena, CoverProblem, count);
    size_t sprites = 1;
    Cover *grids = ARENA_RAW(arena, Cover, count);
    for (size_t i = 0; i < count; i++) {
        problems[i] = cut_start(arena, &drawings[i], sizes, PRICES, &grids[i]);
        cut_whole(&blocks, i, problems[i], grids[i]);
        sprites += blocks.uses[i].count;
        if (blocks_tiles(&blocks) > most_tiles + most_tiles / 4)
            return false;
    }
    Random random = {1};
    for (int round = 0; round < MIN(ROUNDS, (int)(MOST_WORK / sprites)); round++)
        for (size_t i = 0; i < count; i++) {
            if (!blocks.uses[i].count || shrunk[i])
                continue;
            size_t pair[] = {i, partner_of(&blocks, i)};
            if (round == 0 && pair[1] != i)
                cut_pair(&blocks, pair, problems, grids);
            cut_again(&blocks, i, problems[i], (Uses){0}, round % COVER_CORNERS,
                      round < LOOSE_ROUNDS);
            for (int patch = 0; patch < PATCHES; patch++) {
                Uses kept = beyond_patch(arena, &blocks.uses[i], sizes.large, &random);
                cut_again(&blocks, i, problems[i], kept, (int)random_below(&random, COVER_CORNERS),
                          0);
            }
        }
    *cut = finish(arena, &blocks);
    return true;
}
