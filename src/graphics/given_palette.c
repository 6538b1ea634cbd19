/* Putting a picture onto the palette that its `palette` key names. Each cell takes the first bank
 * that has all its colours, and there the first entry of each. */
#include "graphics/steps.h"

#include "formats/palette_file.h"
#include "quantize/cluster/cluster.h"

typedef struct {
    const Color *entries;
    unsigned count;
    unsigned bank_size, banks;
} Given;

/* The entries of a bank that the console shows. There may be none. */
static CellPalette shown_entries(const Given *given, unsigned bank)
{
    unsigned first = bank * given->bank_size + 1;
    unsigned end = MIN((bank + 1) * given->bank_size, given->count);
    return (CellPalette){given->entries, (uint16_t)first, (uint16_t)(end - first)};
}

/* Fills the cells that fit the bank and clears their `waiting`. `index_of` is all 0 before and
 * after. With `backdrop`, word 0's colour counts as being in the bank. */
static void fill_from_bank(Gfx *gfx, CellPalette bank, bool backdrop, bool *waiting,
                           uint8_t *index_of, GfxPalette *palette)
{
    for (unsigned index = bank.first + bank.count; index-- > bank.first;)
        index_of[bank.entries[index]] = (uint8_t)index;
    for (size_t cell = 0; cell < gfx->source.count; cell++) {
        ColorSet set = gfx->sets[cell];
        unsigned found = 0, highest = 0;
        for (; waiting[cell] && found < set.count; found++) {
            Color color = set.colors[found];
            if (!index_of[color] && !(backdrop && color == bank.entries[0]))
                break;
            highest = MAX(highest, index_of[color]);
        }
        if (!waiting[cell] || found < set.count)
            continue;
        gfx_fill_cell(gfx, cell, index_of);
        waiting[cell] = false;
        palette->used = MAX(palette->used, highest + 1);
        palette->has_backdrop |= backdrop;
    }
    for (unsigned index = bank.first; index < bank.first + bank.count; index++)
        index_of[bank.entries[index]] = 0;
}

static bool is_shown(const Given *given, Color color)
{
    for (unsigned index = 1; index < MIN(given->count, given->banks * given->bank_size); index++)
        if (index % given->bank_size && given->entries[index] == color)
            return true;
    return false;
}

/* In a file without transparency, the artist may well have painted with word 0's colour. */
static bool may_use_word0(const Gfx *gfx)
{
    return (gfx->opaque || gfx->clear_by_convention) && !gfx->rules.no_backdrop;
}

static bool is_missing(const Gfx *gfx, const Given *given, Color color)
{
    return color != COLOR_CLEAR && !is_shown(given, color) &&
           !(color == given->entries[0] && may_use_word0(gfx));
}

/* Names the colour as the file has it, so that an editor can find it. */
static bool refuse_pixel(Task *task, const Gfx *gfx, const Given *given, size_t at, Region tile,
                         const char *others)
{
    size_t within = at % cell_pixels(gfx->rules.shape);
    Color color = gfx->colors[at];
    const char *why = "in no entry that the picture can use";
    for (unsigned index = given->count; index-- > 0;)
        if (given->entries[index] == color && index % given->bank_size == 0)
            why = text_printf(&task->arena, "only as its transparent entry %u", index);
    return task_refuse(task, gfx->path,
                       "the pixel at %zu,%zu%s has the colour %s, which %s has %s; repaint it, add "
                       "it to the palette, or set `quantize = true` to take the nearest",
                       tile.x + within % tile.width, tile.y + within / tile.width,
                       *others ? ", in the first of several faulty tiles," : "",
                       rgba_text(&task->arena, gfx_source_pixel(gfx, gfx->source.cells, at)),
                       gfx->rules.palette, why);
}

static bool refuse_cell(Task *task, const Gfx *gfx, const Given *given, const bool *faulty,
                        size_t cell)
{
    size_t first_mark = task->marks.count, pixels = cell_pixels(gfx->rules.shape);
    const char *others, *place = gfx_mark(task, gfx, &gfx->source, faulty, &others);
    for (size_t at = cell * pixels; at < (cell + 1) * pixels; at++)
        if (is_missing(gfx, given, gfx->colors[at]))
            return refuse_pixel(task, gfx, given, at, task->marks.items[first_mark], others);
    return task_refuse(task, gfx->path,
                       "%s has colours from several banks of %s, and can use only one; repaint "
                       "it%s, or set `quantize = true` to take the nearest bank",
                       place, gfx->rules.palette, others);
}

static CellPalette nearest_bank(const Gfx *gfx, const Given *given, size_t cell, Cluster *cluster,
                                ClusterPoint *points)
{
    size_t pixels = cell_pixels(gfx->rules.shape), count = 0;
    for (size_t i = 0; i < pixels; i++) {
        Rgba pixel = gfx_source_pixel(gfx, gfx->source.cells, cell * pixels + i);
        if (pixel.a)
            points[count++] = (ClusterPoint){pixel.r, pixel.g, pixel.b, 1};
    }
    CellPalette best = shown_entries(given, 0);
    if (count == 0 || given->banks == 1)
        return best;
    cluster_load(cluster, points, count);
    uint64_t least = UINT64_MAX;
    for (unsigned number = 0; number < given->banks; number++) {
        CellPalette bank = shown_entries(given, number);
        uint64_t error =
            bank.count ? cluster_assign(cluster, bank.entries + bank.first, bank.count, NULL, NULL)
                       : UINT64_MAX;
        if (error < least) {
            least = error;
            best = bank;
        }
    }
    return best;
}

static void take_nearest(Task *task, Gfx *gfx, const Given *given, GfxPalette *palette)
{
    Arena *arena = &task->arena;
    const Grid *grid = &gfx->source;
    size_t pixels = cell_pixels(grid->shape), total = grid_places(grid) * pixels, opaque = 0;
    Cluster *cluster = cluster_new(arena, task->cpu.vector, pixels);
    ClusterPoint *points = ARENA_RAW(arena, ClusterPoint, pixels);
    CellPalette *of_cell = ARENA_RAW(arena, CellPalette, grid->count);
    CellPalette *of_place = ARENA_RAW(arena, CellPalette, grid_places(grid));
    for (size_t cell = 0; cell < grid->count; cell++)
        of_cell[cell] = nearest_bank(gfx, given, cell, cluster, points);
    for (size_t place = 0; place < grid_places(grid); place++)
        of_place[place] = of_cell[grid->numbers[place]];

    DitherInput input = {gfx_pixels(arena, gfx, grid),
                         grid->columns * grid->shape.width,
                         grid->rows * grid->shape.height,
                         grid->shape.width,
                         grid->shape.height,
                         of_place};
    uint8_t *indices = ARENA_RAW(arena, uint8_t, total);
    uint64_t error = dither_picture(task, &input, gfx->rules.dither, indices);
    for (size_t i = 0; i < total; i++) {
        opaque += indices[i] != 0;
        palette->used = MAX(palette->used, indices[i] + 1U);
    }
    palette->has_backdrop = false;
    gfx_set_lossy(arena, gfx, indices, error, opaque);
}

bool gfx_map_to_palette(Task *task, Gfx *gfx, GfxPalette *palette)
{
    const GfxRules *rules = &gfx->rules;
    Given given = {palette->entries, .bank_size = gfx_bank_size(rules)};
    if (!palette_file_read(task, rules->palette, palette->entries, &given.count))
        return false;
    if (rules->quantize)
        given.count = MIN(given.count, gfx_most_entries(rules));
    /* `rearrange` makes its own banks afterwards. */
    if (rules->rearrange)
        given.bank_size = CGRAM_COLORS;
    given.banks = MIN((given.count - 1) / given.bank_size + 1, gfx_most_banks(gfx));

    gfx_list_colors(&task->arena, gfx);
    gfx->indices = grid_of_indices(&task->arena, &gfx->source);
    uint8_t *index_of = ARENA_NEW(&task->arena, uint8_t, COLOR_CLEAR + 1);
    bool *waiting =
        memset(ARENA_RAW(&task->arena, bool, gfx->source.count), true, gfx->source.count);
    for (unsigned backdrop = 0; backdrop <= may_use_word0(gfx); backdrop++)
        for (unsigned bank = 0; bank < given.banks; bank++)
            fill_from_bank(gfx, shown_entries(&given, bank), backdrop, waiting, index_of, palette);

    const bool *left = memchr(waiting, true, gfx->source.count);
    if (left && (!rules->quantize || given.count < 2))
        return refuse_cell(task, gfx, &given, waiting, (size_t)(left - waiting));
    if (left)
        take_nearest(task, gfx, &given, palette);
    if (gfx->clear_by_convention && !gfx->opaque && gfx->entries[0] != given.entries[0] &&
        is_shown(&given, gfx->entries[0]))
        task_warn(task, gfx->path,
                  "its index 0 stays transparent, though %s has that colour; if those pixels are "
                  "to show, %s",
                  rules->palette,
                  rules->sprites ? "save the picture as RGB" : "set `opaque = true`");
    return true;
}
