#include "kinds/animation/blocks.h"

#include "snes/tile.h"

enum { COLORS = 16, FLIPS = 4 };

/* The drawing's pixel under a block's x, y. */
static uint8_t under(const Bitmap *drawing, const Square *square, int x, int y)
{
    return bitmap_at(drawing, square->x + (square->flips & 1 ? square->side - 1 - x : x),
                     square->y + (square->flips & 2 ? square->side - 1 - y : y));
}

/* The block's pixels that a square shows in its row y, before mirroring. */
static uint8_t *block_row(const Block *block, const Square *square, int y)
{
    return block->pixels + (square->block_y + y) * block->side + square->block_x;
}

static uint64_t needed_row(const Block *block, const Square *square, int y)
{
    return block->needed[square->block_y + y] >> square->block_x & mask_ones(square->side);
}

/* A row of bits from a block's way round to its square's, or back. */
static uint64_t mirrored_row(const uint64_t *rows, const Square *square, int y)
{
    uint64_t row = rows[square->flips & 2 ? square->side - 1 - y : y];
    return square->flips & 1 ? mask_reverse(row, square->side) : row;
}

/* Sets `rows` to what the block could show in the square. */
static void list_shown(const Block *block, const Bitmap *drawing, const Square *square,
                       uint64_t *rows)
{
    uint64_t agreed[COVER_LARGEST_SIDE] = {0};
    for (int y = 0; y < square->side; y++) {
        const uint8_t *row = block_row(block, square, y);
        for (int x = 0; x < square->side; x++)
            agreed[y] |= (uint64_t)(row[x] && row[x] == under(drawing, square, x, y)) << x;
    }
    for (int y = 0; y < square->side; y++)
        rows[y] = mirrored_row(agreed, square, y);
}

static void doubt_needs(Blocks *blocks, const Uses *uses)
{
    for (size_t i = 0; i < uses->count; i++)
        blocks->blocks.items[uses->items[i].square.block].needed_is_known = false;
}

#define FOR_EACH_USE(use, drawing, blocks, number)                                                 \
    for (size_t(drawing) = 0; (drawing) < (blocks)->count; (drawing)++)                            \
        for (const Use *(use) = (blocks)->uses[drawing].items;                                     \
             (use) && (use) < (blocks)->uses[drawing].items + (blocks)->uses[drawing].count;       \
             (use)++)                                                                              \
            if ((use)->square.block == (number))

/* Works a block out again from its uses. */
static void refresh(Blocks *blocks, int number)
{
    enum { UNSEEN = UINT8_MAX };
    Block *block = &blocks->blocks.items[number];
    block->use_count = 0;
    block->needed_is_known = false;
    memset(block->pixels, UNSEEN, (size_t)(block->side * block->side));
    FOR_EACH_USE (use, drawing, blocks, number) {
        for (int y = 0; y < use->square.side; y++) {
            uint8_t *row = block_row(block, &use->square, y);
            for (int x = 0; x < use->square.side; x++) {
                uint8_t pixel = under(&blocks->drawings[drawing], &use->square, x, y);
                row[x] = row[x] == UNSEEN || row[x] == pixel ? pixel : 0;
            }
        }
        block->use_count++;
    }
    for (int at = 0; at < block->side * block->side; at++)
        if (block->pixels[at] == UNSEEN)
            block->pixels[at] = 0;
    FOR_EACH_USE (use, drawing, blocks, number) {
        list_shown(block, &blocks->drawings[drawing], &use->square, use->shown);
        doubt_needs(blocks, &blocks->uses[drawing]);
    }
}

static const Block *with_needs(Blocks *blocks, int number)
{
    Block *block = &blocks->blocks.items[number];
    if (block->needed_is_known)
        return block;
    block->needed_is_known = true;
    memset(block->needed, 0, (size_t)block->side * sizeof *block->needed);
    FOR_EACH_USE (use, drawing, blocks, number) {
        const Square *own = &use->square;
        uint64_t alone[COVER_LARGEST_SIDE];
        memcpy(alone, use->shown, (size_t)own->side * sizeof *alone);
        for (size_t i = 0; i < blocks->uses[drawing].count; i++) {
            const Square *other = &blocks->uses[drawing].items[i].square;
            int end = MIN(own->y + own->side, other->y + other->side);
            for (int y = MAX(own->y, other->y); y < end && other->block != number; y++)
                alone[y - own->y] &= ~mask_shift(other->rows[y - other->y], other->x - own->x);
        }
        for (int y = 0; y < own->side; y++)
            block->needed[own->block_y + y] |= mirrored_row(alone, own, y) << own->block_x;
    }
    return block;
}

int blocks_tiles(const Blocks *blocks)
{
    int tiles = 0;
    for (size_t i = 0; i < blocks->blocks.count; i++) {
        const Block *block = &blocks->blocks.items[i];
        tiles += block->use_count ? block->side * block->side / TILE_PIXELS : 0;
    }
    return tiles;
}

static bool has_use(const Uses *uses, const Use *use)
{
    for (size_t i = 0; i < uses->count; i++)
        if (uses->items[i].shown == use->shown)
            return true;
    return false;
}

void blocks_set_uses(Blocks *blocks, size_t drawing, Uses uses)
{
    const Uses both[] = {blocks->uses[drawing], uses};
    blocks->uses[drawing] = uses;
    doubt_needs(blocks, &uses);
    for (size_t list = 0; list < COUNT_OF(both); list++)
        for (size_t i = 0; i < both[list].count; i++)
            if (!has_use(&both[!list], &both[list].items[i]))
                refresh(blocks, both[list].items[i].square.block);
}

Mask blocks_uncovered(Arena *arena, const Blocks *blocks, size_t drawing)
{
    const Bitmap *bitmap = &blocks->drawings[drawing];
    Mask left = cover_mask(arena, bitmap->pixels, bitmap->width, bitmap->height);
    for (size_t i = 0; i < blocks->uses[drawing].count; i++) {
        const Square *square = &blocks->uses[drawing].items[i].square;
        for (int y = 0; y < square->side; y++)
            mask_clear(&left, square->x, square->y + y, square->rows[y]);
    }
    return left;
}

/* Whether the drawing has, under the square, every pixel that the block needs there. */
static bool fits(const Block *block, const Bitmap *drawing, const Square *square)
{
    for (int y = 0; y < square->side; y++)
        for (uint64_t bits = needed_row(block, square, y); bits; bits &= bits - 1) {
            int x = __builtin_ctzll(bits);
            if (under(drawing, square, x, y) != block_row(block, square, y)[x])
                return false;
        }
    return true;
}

/* The squares, not yet placed or mirrored, that can show a block or a part of it. */
static Squares list_parts(Arena *arena, const Blocks *blocks)
{
    Squares parts = {0};
    for (int number = 0; number < (int)blocks->blocks.count; number++) {
        int side = blocks->blocks.items[number].side, small = blocks->small_side;
        if (!blocks->blocks.items[number].use_count)
            continue;
        ARRAY_PUSH(arena, &parts, (Square){.side = side, .block = number});
        for (int y = 0; side > small && y < side; y += small)
            for (int x = 0; x < side; x += small)
                ARRAY_PUSH(arena, &parts, (Square){0, 0, small, NULL, number, x, y});
    }
    return parts;
}

typedef struct {
    int x, y;
} Place;

typedef ARRAY(Place) Places;

/* A pixel that a part needs. */
typedef struct {
    Place place;
    uint8_t color;
} Probe;

enum { PROBES = 4 };

/* Picks a few of the pixels that a part needs, so that most places fail at once: first the one
 * whose colour is rarest in the drawing, then some from the rest of the part. False if it can fit
 * nowhere. */
static bool pick_probes(const Block *block, const Square *part, const Places *by_color,
                        Probe *probes)
{
    size_t rarest = SIZE_MAX;
    for (int y = 0; y < part->side && rarest > 0; y++) {
        const uint8_t *row = block_row(block, part, y);
        uint64_t bits = needed_row(block, part, y);
        if (!bits)
            continue;
        int x = y % 2 ? __builtin_ctzll(bits) : MASK_WORD_BITS - 1 - __builtin_clzll(bits);
        for (int i = rarest == SIZE_MAX ? 1 : 1 + y * (PROBES - 1) / part->side; i < PROBES; i++)
            probes[i] = (Probe){{x, y}, row[x]};
        for (; bits; bits &= bits - 1) {
            x = __builtin_ctzll(bits);
            if (by_color[row[x]].count < rarest) {
                rarest = by_color[row[x]].count;
                probes[0] = (Probe){{x, y}, row[x]};
            }
        }
    }
    return rarest > 0 && rarest < SIZE_MAX;
}

/* A drawing within a border as wide as any square, so that a probe needs no test of its place. */
typedef struct {
    const uint8_t *corner; /* the drawing's */
    int stride;
} Bordered;

static Bordered add_border(Arena *arena, const Bitmap *drawing)
{
    int stride = drawing->width + COVER_LARGEST_SIDE, start = COVER_LARGEST_SIDE * (stride + 1);
    uint8_t *corner =
        ARENA_NEW(arena, uint8_t, (size_t)(2 * start + drawing->height * stride)) + start;
    for (int y = 0; y < drawing->height; y++)
        memcpy(corner + y * stride, drawing->pixels + y * drawing->width, (size_t)drawing->width);
    return (Bordered){corner, stride};
}

static void offer_part(Arena *arena, const Block *block, Square square, const Bitmap *drawing,
                       Bordered bordered, const Places *by_color, Squares *offers)
{
    enum { MOST_OFFERS = 32 /* a few pixels of one colour fit almost anywhere */ };
    Probe probes[PROBES];
    if (!pick_probes(block, &square, by_color, probes))
        return;
    size_t end = offers->count + MOST_OFFERS;
    Place anchor = probes->place;
    int offsets[FLIPS][PROBES];
    for (int flips = 0; flips < FLIPS; flips++)
        for (int i = 0; i < PROBES; i++)
            offsets[flips][i] =
                (flips & 1 ? -1 : 1) * (probes[i].place.x - anchor.x) +
                (flips & 2 ? -1 : 1) * (probes[i].place.y - anchor.y) * bordered.stride;
    FOR_EACH (place, by_color[probes->color])
        for (int flips = 0; flips < FLIPS && offers->count < end; flips++) {
            const uint8_t *here = bordered.corner + place->y * bordered.stride + place->x;
            const int *at = offsets[flips];
            if ((here[at[1]] ^ probes[1].color) | (here[at[2]] ^ probes[2].color) |
                (here[at[3]] ^ probes[3].color))
                continue;
            square.flips = flips;
            square.x = place->x - (flips & 1 ? square.side - 1 - anchor.x : anchor.x);
            square.y = place->y - (flips & 2 ? square.side - 1 - anchor.y : anchor.y);
            if (!fits(block, drawing, &square))
                continue;
            uint64_t *rows = ARENA_RAW(arena, uint64_t, (size_t)square.side);
            list_shown(block, drawing, &square, rows);
            square.rows = rows;
            ARRAY_PUSH(arena, offers, square);
        }
}

Squares blocks_offers(Arena *arena, Blocks *blocks, size_t drawing, const Mask *uncovered)
{
    const Bitmap *bitmap = &blocks->drawings[drawing];
    Places by_color[COLORS] = {0};
    for (int y = 0; y < bitmap->height; y++)
        for (int x = 0; x < bitmap->width; x++)
            if (mask_read(uncovered, x, y) & 1)
                ARRAY_PUSH(arena, &by_color[bitmap_at(bitmap, x, y)], (Place){x, y});
    Squares offers = {0}, parts = list_parts(arena, blocks);
    Bordered bordered = add_border(arena, bitmap);
    FOR_EACH (part, parts)
        offer_part(arena, with_needs(blocks, part->block), *part, bitmap, bordered, by_color,
                   &offers);
    return offers;
}

/* Whether the square's block can serve it too, showing at least the pixels of `wanted`. */
static bool can_serve(Blocks *blocks, const Bitmap *drawing, const Square *square,
                      const uint64_t *wanted)
{
    const Block *block = with_needs(blocks, square->block);
    uint64_t rows[COVER_LARGEST_SIDE] = {0};
    if (!fits(block, drawing, square))
        return false;
    list_shown(block, drawing, square, rows);
    for (int y = 0; y < square->side; y++)
        if (wanted[y] & ~rows[y])
            return false;
    return true;
}

static int unused_block(Blocks *blocks, int side)
{
    for (int number = 0; number < (int)blocks->blocks.count; number++)
        if (!blocks->blocks.items[number].use_count && blocks->blocks.items[number].side == side)
            return number;
    ARRAY_PUSH(blocks->arena, &blocks->blocks,
               (Block){side, 0, ARENA_RAW(blocks->arena, uint8_t, (size_t)(side * side)),
                       ARENA_RAW(blocks->arena, uint64_t, (size_t)side)});
    return (int)blocks->blocks.count - 1;
}

/* Keeps the block that was offered if it still serves; else takes any that does, or a new one. */
static Square with_block(Arena *scratch, Blocks *blocks, const Bitmap *drawing, Square square,
                         const uint64_t *wanted)
{
    if (square.rows && can_serve(blocks, drawing, &square, wanted))
        return square;
    Squares parts = list_parts(scratch, blocks);
    for (size_t i = 0; i < parts.count * FLIPS; i++) {
        Square part = parts.items[i / FLIPS];
        part.x = square.x, part.y = square.y, part.flips = (int)(i % FLIPS);
        if (part.side == square.side && can_serve(blocks, drawing, &part, wanted))
            return part;
    }
    return (Square){square.x, square.y, square.side, .block = unused_block(blocks, square.side)};
}

/* Adds a use for what the square covers of `left`, and takes that away. */
static void use_square(Arena *scratch, Blocks *blocks, size_t drawing, Square square, Mask *left)
{
    uint64_t wanted[COVER_LARGEST_SIDE] = {0}, any = 0;
    for (int y = 0; y < square.side; y++) {
        wanted[y] = mask_read(left, square.x, square.y + y) &
                    (square.rows ? square.rows[y] : mask_ones(square.side));
        mask_clear(left, square.x, square.y + y, wanted[y]);
        any |= wanted[y];
    }
    if (!any)
        return;
    square = with_block(scratch, blocks, &blocks->drawings[drawing], square, wanted);
    Use use = {square, ARENA_RAW(blocks->arena, uint64_t, (size_t)square.side)};
    use.square.rows = use.shown;
    ARRAY_PUSH(blocks->arena, &blocks->uses[drawing], use);
    refresh(blocks, square.block);
}

/* Offers go first, since a new block can take whatever they turn out to leave. */
void blocks_use_cover(Arena *scratch, Blocks *blocks, size_t drawing, const Squares *squares)
{
    Mask left = blocks_uncovered(scratch, blocks, drawing);
    FOR_EACH (square, *squares)
        if (square->rows)
            use_square(scratch, blocks, drawing, *square, &left);
    FOR_EACH (square, *squares)
        if (!square->rows)
            use_square(scratch, blocks, drawing, *square, &left);
}
