/* Keeping an indexed file's indices, which is the usual case and has to cost next to nothing. */
#include "graphics/steps.h"

bool gfx_take_indices(Task *task, Gfx *gfx, GfxPalette *palette)
{
    if (!gfx->indexed)
        return false;
    memcpy(palette->entries, gfx->entries, sizeof gfx->entries);
    gfx->indices = gfx->source;
    bool others_clear = false, some_clear = false, opaque_on_0 = false;
    for (size_t i = 1; i < CGRAM_COLORS; i++)
        others_clear |= !gfx->file_palette[i].a;
    if (!others_clear)
        return true;
    gfx->indices = grid_of_indices(&task->arena, &gfx->source);
    for (size_t i = 0; i < gfx->source.count * gfx->source.cell_size; i++) {
        uint8_t index = gfx->source.cells[i];
        bool opaque = gfx->file_palette[index].a;
        some_clear |= !opaque;
        opaque_on_0 |= opaque && index == 0;
        gfx->indices.cells[i] = opaque ? index : 0;
    }
    if (!opaque_on_0)
        return true;
    /* Editors add a transparent entry unasked, and a game that has the palette needs its indices.
     */
    if (some_clear || !gfx_game_has_palette(&gfx->rules))
        return false;
    task_warn(task, gfx->path,
              "has a transparent entry that no pixel uses, and opaque pixels on index 0, which the "
              "console shows as transparent; set `colors = \"auto\"` to have them shown");
    return true;
}

typedef struct {
    uint8_t below_lowest; /* one less than the lowest index but 0; 255 if there is none */
    uint8_t highest;
    uint8_t hollow; /* not 0 if some index is the first of a bank above 0 */
} Span;

#define EMPTY_SPAN ((Span){UINT8_MAX, 0, 0})

/* A fixed count and no branch, so that compilers turn it into vector code. */
static Span widen(Span span, const uint8_t pixels[TILE_PIXELS], uint8_t entry_mask)
{
    uint8_t below = span.below_lowest, highest = span.highest, hollow = span.hollow;
    for (size_t i = 0; i < TILE_PIXELS; i++) {
        uint8_t index = pixels[i], less = (uint8_t)(index - 1);
        below = MIN(below, less);
        highest = MAX(highest, index);
        hollow |= (uint8_t)(index & entry_mask) ? 0 : index;
    }
    return (Span){below, highest, hollow};
}

static bool mixes_banks(Span span, unsigned bpp)
{
    return span.highest && (span.below_lowest + 1) >> bpp != span.highest >> bpp;
}

static bool a_tile_mixes_banks(const uint8_t *cell, CellShape shape, unsigned bpp)
{
    for (size_t y = 0; y < shape.height; y += TILE_SIDE)
        for (size_t x = 0; x < shape.width; x += TILE_SIDE) {
            Tile tile = tile_cut(cell + y * shape.width + x, shape.width);
            if (mixes_banks(widen(EMPTY_SPAN, tile.pixels, 0), bpp))
                return true;
        }
    return false;
}

/* The console shows no bank's first entry. A file without transparency that repeats entry 0 there
 * means that; any other loses a colour. Returns its index, or 0. */
static unsigned find_hidden_index(const Gfx *gfx, const uint8_t *cell)
{
    for (size_t i = 0; i < gfx->indices.cell_size; i++)
        if (cell[i] && cell[i] % gfx_bank_size(&gfx->rules) == 0 &&
            !(gfx->clear_by_convention && gfx->entries[cell[i]] == gfx->entries[0]))
            return cell[i];
    return 0;
}

bool gfx_keep_indices(Task *task, const Gfx *gfx, GfxPalette *palette)
{
    const GfxRules *rules = &gfx->rules;
    const Grid *grid = &gfx->indices;
    bool lenient = gfx_game_has_palette(rules), mixed = false;
    unsigned highest = 0, hidden = 0;
    for (size_t number = 0; number < grid->count; number++) {
        const uint8_t *cell = grid_cell(grid, number);
        Span span = EMPTY_SPAN;
        for (size_t i = 0; i < grid->cell_size; i += TILE_PIXELS)
            span = widen(span, cell + i, (uint8_t)(gfx_bank_size(rules) - 1));
        if (mixes_banks(span, rules->bpp)) {
            if (!lenient || !rules->banks_unused ||
                a_tile_mixes_banks(cell, grid->shape, rules->bpp))
                return false;
            mixed = true;
        }
        if (span.hollow && !hidden)
            hidden = find_hidden_index(gfx, cell);
        highest = MAX(highest, span.highest);
    }

    unsigned bank = highest >> rules->bpp;
    bool beyond = bank >= gfx_most_banks(gfx);
    if ((!lenient && (hidden || beyond)) || (rules->palettes_given && bank >= rules->palettes) ||
        (rules->quantize && highest >= gfx_most_entries(rules)))
        return false;
    if (mixed)
        task_warn(task, gfx->path,
                  "has blocks whose tiles are in different palette banks, and a sprite shows one");
    if (hidden)
        task_warn(task, gfx->path,
                  "uses index %u, the first of its bank, which the console shows as transparent",
                  hidden);
    if (beyond)
        task_warn(task, gfx->path,
                  "uses palette bank %u, and the console has 0 to %d; the indices are kept because "
                  "`%s` is set",
                  bank + rules->palette_entry, PALETTE_BANKS - 1,
                  rules->colors_given ? "colors" : "no-palette");
    palette->used = highest + 1;
    return true;
}

bool gfx_keep_shared_indices(Task *task, Gfx *gfx, GfxPalette *palette, bool *taken)
{
    GfxPalette own = {0};
    if (!gfx_take_indices(task, gfx, &own) || !gfx_keep_indices(task, gfx, &own) ||
        own.used > gfx_most_entries(&gfx->rules))
        return false;
    bool drawn[CGRAM_COLORS] = {false};
    for (size_t i = 0; i < gfx->indices.count * gfx->indices.cell_size; i++)
        drawn[gfx->indices.cells[i]] = true;
    for (unsigned index = 1; index < own.used; index++)
        if (drawn[index] && taken[index] && palette->entries[index] != own.entries[index])
            return false;
    /* An entry between those that are drawn may be kept for cycling. At 8 bpp the room is worth
     * more, since the other pictures have no further bank to go to. Those after the last drawn one
     * stay until their room is needed. */
    unsigned bank_end = (own.used + LARGEST_BANK - 1) / LARGEST_BANK * LARGEST_BANK;
    for (unsigned index = 1; index < bank_end; index++)
        if (!taken[index] && (index < own.used || !palette->entries[index])) {
            palette->entries[index] = own.entries[index];
            taken[index] = drawn[index] || (gfx->rules.bpp < 8 && index < own.used);
        }
    palette->used = MAX(palette->used, own.used);
    return true;
}
