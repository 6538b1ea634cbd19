/* Putting a picture onto the palette that its `palette` key names. Each cell takes the first bank
 * that has all its colours, and there the first entry of each. */
#include "kinds/art_steps.h"

#include "kinds/palette_file.h"
#include "quantize/cluster.h"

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
static void fill_from_bank(Art *art, CellPalette bank, bool backdrop, bool *waiting,
                           uint8_t *index_of, ArtPalette *palette)
{
    for (unsigned index = bank.first + bank.count; index-- > bank.first;)
        index_of[bank.entries[index]] = (uint8_t)index;
    for (size_t cell = 0; cell < art->source.count; cell++) {
        ColorSet set = art->sets[cell];
        unsigned found = 0, highest = 0;
        for (; waiting[cell] && found < set.count; found++) {
            Color color = set.colors[found];
            if (!index_of[color] && !(backdrop && color == bank.entries[0]))
                break;
            highest = MAX(highest, index_of[color]);
        }
        if (!waiting[cell] || found < set.count)
            continue;
        art_fill_cell(art, cell, index_of);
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
static bool may_use_word0(const Art *art)
{
    return (art->opaque || art->clear_by_convention) && !art->rules.no_backdrop;
}

static bool refuse_cell(Task *task, const Art *art, const Given *given, const bool *faulty,
                        size_t cell)
{
    const char *others, *place = art_mark(task, art, &art->source, faulty, &others);
    for (size_t i = 0; i < art->sets[cell].count; i++) {
        Color color = art->sets[cell].colors[i];
        bool word0 = color == given->entries[0];
        if (!is_shown(given, color) && !(word0 && may_use_word0(art)))
            return task_refuse(task, art->path,
                               "%s has the colour %s, which %s has %s; repaint it%s, add it to the "
                               "palette, or set `quantize = true` to take the nearest",
                               place, color_text(&task->arena, color), art->rules.palette,
                               word0 ? "only as its transparent entry 0"
                                     : "in no entry that the picture can use",
                               others);
    }
    return task_refuse(task, art->path,
                       "%s has colours from several banks of %s, and can use only one; repaint "
                       "it%s, or set `quantize = true` to take the nearest bank",
                       place, art->rules.palette, others);
}

static CellPalette nearest_bank(const Art *art, const Given *given, size_t cell, Cluster *cluster,
                                ClusterPoint *points)
{
    size_t pixels = cell_pixels(art->rules.shape), count = 0;
    for (size_t i = 0; i < pixels; i++) {
        Rgba pixel = art_source_pixel(art, art->source.cells, cell * pixels + i);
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

static void take_nearest(Task *task, Art *art, const Given *given, ArtPalette *palette)
{
    Arena *arena = &task->arena;
    const Grid *grid = &art->source;
    size_t pixels = cell_pixels(grid->shape), total = grid_places(grid) * pixels, opaque = 0;
    Cluster *cluster = cluster_new(arena, task->cpu.vector, pixels);
    ClusterPoint *points = ARENA_RAW(arena, ClusterPoint, pixels);
    CellPalette *of_cell = ARENA_RAW(arena, CellPalette, grid->count);
    CellPalette *of_place = ARENA_RAW(arena, CellPalette, grid_places(grid));
    for (size_t cell = 0; cell < grid->count; cell++)
        of_cell[cell] = nearest_bank(art, given, cell, cluster, points);
    for (size_t place = 0; place < grid_places(grid); place++)
        of_place[place] = of_cell[grid->numbers[place]];

    DitherInput input = {art_pixels(arena, art, grid),
                         grid->columns * grid->shape.width,
                         grid->rows * grid->shape.height,
                         grid->shape.width,
                         grid->shape.height,
                         of_place};
    uint8_t *indices = ARENA_RAW(arena, uint8_t, total);
    uint64_t error = dither_picture(task, &input, art->rules.dither, indices);
    for (size_t i = 0; i < total; i++) {
        opaque += indices[i] != 0;
        palette->used = MAX(palette->used, indices[i] + 1U);
    }
    palette->has_backdrop = false;
    art_set_lossy(arena, art, indices, error, opaque);
}

bool art_map_to_palette(Task *task, Art *art, ArtPalette *palette)
{
    const ArtRules *rules = &art->rules;
    Given given = {palette->entries, .bank_size = art_bank_size(rules)};
    if (!palette_file_read(task, rules->palette, palette->entries, &given.count))
        return false;
    if (given.count < given.bank_size && rules->colors != COLORS_AUTO)
        task_warn(task, rules->palette, "has %u colours, fewer than the %u of a %u bpp palette",
                  given.count, given.bank_size, rules->bpp);
    if (rules->quantize)
        given.count = MIN(given.count, art_most_entries(rules));
    /* `rearrange` makes its own banks afterwards. */
    if (rules->rearrange)
        given.bank_size = CGRAM_COLORS;
    given.banks = MIN((given.count - 1) / given.bank_size + 1, art_most_banks(art));

    art_list_colors(&task->arena, art);
    art->indices = grid_of_indices(&task->arena, &art->source);
    uint8_t *index_of = ARENA_NEW(&task->arena, uint8_t, COLOR_CLEAR + 1);
    bool *waiting =
        memset(ARENA_RAW(&task->arena, bool, art->source.count), true, art->source.count);
    for (unsigned backdrop = 0; backdrop <= may_use_word0(art); backdrop++)
        for (unsigned bank = 0; bank < given.banks; bank++)
            fill_from_bank(art, shown_entries(&given, bank), backdrop, waiting, index_of, palette);

    const bool *left = memchr(waiting, true, art->source.count);
    if (left && (!rules->quantize || given.count < 2))
        return refuse_cell(task, art, &given, waiting, (size_t)(left - waiting));
    if (left)
        take_nearest(task, art, &given, palette);
    if (art->clear_by_convention && !art->opaque && art->entries[0] != given.entries[0] &&
        is_shown(&given, art->entries[0]))
        task_warn(task, art->path,
                  "its index 0 stays transparent, though %s has that colour; save the picture as "
                  "RGB if those pixels are to show",
                  rules->palette);
    return true;
}
