/* Making a palette for pictures whose own indices are of no use. The shallowest go first, since
 * only the start of CGRAM is in their reach; 8 bpp pictures then use whatever is there or free. */
#include "graphics/steps.h"

#include "quantize/fit/tiled.h"

typedef struct {
    Task *task;
    GfxPalette *palette;
    bool taken[CGRAM_COLORS];
    bool word0_fixed;  /* by an indexed file, or as the backdrop */
    bool has_kept;     /* some picture has kept its indices */
    uint8_t *index_of; /* by colour, for gfx_fill_cell */
} Layout;

/* One way to make the palette. */
typedef struct {
    bool keep_indices; /* of the indexed files whose entries agree */
    bool free_word0;   /* an indexed file's entry 0 may give way to a backdrop */
    bool lossy;
} Attempt;

/* The pictures of one depth that are placed together. */
typedef ARRAY(Gfx *) Group;

typedef struct {
    unsigned first_bank, banks;
    unsigned capacity; /* colours in a bank besides index 0 */
    const char *cause; /* what sets the limit on banks, for a message */
} Room;

static void put(Layout *layout, unsigned index, Color color)
{
    layout->palette->entries[index] = color;
    layout->palette->used = MAX(layout->palette->used, index + 1);
    layout->taken[index] = true;
}

static void put_backdrop(Layout *layout, Color color)
{
    put(layout, 0, color);
    layout->palette->has_backdrop = layout->word0_fixed = true;
}

/* The banks from `first` on that the console has, or that a scene has left. */
static unsigned banks_from(const GfxRules *rules, unsigned first)
{
    unsigned end = PALETTE_BANKS;
    if (rules->room)
        end = MIN(end, MAX(rules->room / gfx_bank_size(rules), 1U));
    return end - MIN(first, end);
}

static Room find_room(const Layout *layout, Gfx *const *pictures, size_t count)
{
    const GfxRules *rules = &pictures[0]->rules;
    unsigned size = gfx_bank_size(rules), entries = gfx_most_entries(rules), wanted = 0;
    Room room = {.first_bank =
                     layout->palette->used > 1 ? (layout->palette->used - 1) / size + 1 : 0,
                 .capacity = MIN(size, entries) - 1};
    room.banks = banks_from(rules, room.first_bank);
    room.cause = rules->room       ? "the rest of its scene leaves"
                 : room.first_bank ? "the pictures that share its palette leave"
                                   : "the console has";
    for (size_t i = 0; i < count; i++)
        wanted += gfx_most_banks(pictures[i]);
    if (wanted < room.banks) {
        room.banks = wanted;
        room.cause = wanted == PALETTE_BANKS - rules->palette_entry ? "`palette-entry` leaves"
                                                                    : "`palettes` allows";
    }
    if (MAX(entries / size, 1) < room.banks) {
        room.banks = MAX(entries / size, 1);
        room.cause = "`colors` has room for";
    }
    return room;
}

static bool may_use_backdrop(const Group *group)
{
    for (size_t i = 0; i < group->count; i++)
        if (!gfx_may_use_backdrop(group->items[i]))
            return false;
    return true;
}

/* Names the first picture that has cells left over. */
static bool refuse_packing(Task *task, const Group *group, Room room, const Packing *packing)
{
    size_t first = 0, skipped = 0;
    while (packing->left_over[0] >= skipped + group->items[first]->source.count)
        skipped += group->items[first++]->source.count;
    const Gfx *gfx = group->items[first];
    bool *faulty = ARENA_NEW(&task->arena, bool, gfx->source.count);
    for (size_t i = 0; i < packing->left_over_count; i++)
        if (packing->left_over[i] - skipped < gfx->source.count)
            faulty[packing->left_over[i] - skipped] = true;
    const char *others, *place = gfx_mark(task, gfx, &gfx->source, faulty, &others);

    if (packing->overfull) {
        bool cut_short = room.capacity + 1 < gfx_bank_size(&gfx->rules);
        return task_refuse(
            task, gfx->path,
            "%s has %u colours, and %s %u; use fewer there%s, or set "
            "`quantize = true`",
            place, gfx->sets[packing->left_over[0] - skipped].count,
            cut_short ? "`colors` has room for"
                      : text_printf(&task->arena, "a %u bpp palette holds", gfx->rules.bpp),
            room.capacity, others);
    }
    const char *needed = packing->banks_needed
                             ? text_printf(&task->arena, "%u", packing->banks_needed)
                             : text_printf(&task->arena, "over %d", PACKING_MOST_BANKS);
    return task_refuse(task, gfx->path,
                       "needs %s palettes of %u colours, and %s %u; use fewer colours in %s%s, or "
                       "set `quantize = true`",
                       needed, room.capacity, room.cause, room.banks, place, others);
}

/* Which of a bank's free entries a cell may take. */
typedef enum { GROW_NOWHERE, GROW_OVER_BLACK, GROW_ANYWHERE } Growth;

/* Whether the bank has the cell's colours, or room for those that it lacks. Of equal entries the
 * first is taken, since later ones are there to be changed by the game. */
static bool fit_into_bank(Layout *layout, Gfx *gfx, size_t cell, unsigned first, Growth grow)
{
    unsigned end = MIN(first + gfx_bank_size(&gfx->rules), gfx_most_entries(&gfx->rules));
    ColorSet set = gfx->sets[cell];
    unsigned spare = first;
    for (size_t i = 0; i < set.count; i++) {
        unsigned index = first + 1;
        while (index < end &&
               !(layout->taken[index] && layout->palette->entries[index] == set.colors[i]))
            index++;
        if (index >= end && grow) {
            while (++spare < end && (layout->taken[spare] ||
                                     (grow == GROW_OVER_BLACK && layout->palette->entries[spare])))
                continue;
            index = spare;
        }
        if (index >= end)
            return false;
        layout->index_of[set.colors[i]] = (uint8_t)index;
    }
    for (size_t i = 0; i < set.count; i++)
        put(layout, layout->index_of[set.colors[i]], set.colors[i]);
    gfx_fill_cell(gfx, cell, layout->index_of);
    return true;
}

static bool fit_into_kept_banks(Layout *layout, Gfx *gfx, size_t cell, Room room)
{
    for (Growth grow = GROW_NOWHERE; layout->has_kept && grow <= GROW_ANYWHERE; grow++)
        for (unsigned bank = 0; bank < MIN(room.first_bank, PALETTE_BANKS); bank++)
            if (fit_into_bank(layout, gfx, cell, bank * gfx_bank_size(&gfx->rules), grow))
                return true;
    return false;
}

/* The cells of the whole group. One that has found its place already has no `colors`. */
static PackingInput list_cells(Layout *layout, const Group *group, Room room, bool *all_placed)
{
    PackingInput input = {.capacity = room.capacity, .most_banks = room.banks};
    for (size_t i = 0; i < group->count; i++)
        input.cell_count += group->items[i]->source.count;
    ColorSet *cells = ARENA_NEW(&layout->task->arena, ColorSet, input.cell_count);
    input.cells = cells;
    *all_placed = true;
    for (size_t i = 0; i < group->count; i++)
        for (size_t cell = 0; cell < group->items[i]->source.count; cell++, cells++)
            if (!fit_into_kept_banks(layout, group->items[i], cell, room)) {
                *cells = group->items[i]->sets[cell];
                *all_placed = false;
            }
    return input;
}

static bool solve(Layout *layout, const Group *group, PackingInput input, Packing *packing)
{
    Arena *arena = &layout->task->arena;
    bool backdrop = may_use_backdrop(group);
    input.backdrop_rule = backdrop && !layout->word0_fixed ? BACKDROP_IF_NEEDED : BACKDROP_NONE;
    if (packing_solve(arena, &input, packing))
        return true;
    input.backdrop_rule = BACKDROP_GIVEN;
    input.backdrop = layout->palette->entries[0];
    return backdrop && layout->word0_fixed && packing_solve(arena, &input, packing);
}

static bool refuse_no_room(Task *task, const Gfx *gfx)
{
    return task_refuse(task, gfx->path,
                       "has no room left in the palette that it shares; set `palettes` lower in "
                       "the other pictures, or give it a palette of its own");
}

static bool place_in_banks(Layout *layout, const Group *group)
{
    Room room = find_room(layout, group->items, group->count);
    Packing packing;
    bool all_placed;
    PackingInput input = list_cells(layout, group, room, &all_placed);
    if (all_placed)
        return true;
    if (!room.banks)
        return refuse_no_room(layout->task, group->items[0]);
    if (!solve(layout, group, input, &packing))
        return refuse_packing(layout->task, group, room, &packing);
    if (packing.has_backdrop) {
        put_backdrop(layout, packing.backdrop);
        layout->index_of[packing.backdrop] = 0;
    }
    for (unsigned bank = 0; bank < packing.bank_count; bank++) {
        unsigned index = (room.first_bank + bank) * gfx_bank_size(&group->items[0]->rules);
        for (size_t i = 0; i < packing.banks[bank].count; i++) {
            put(layout, ++index, packing.banks[bank].colors[i]);
            layout->index_of[packing.banks[bank].colors[i]] = (uint8_t)index;
        }
        for (size_t i = 0, at = 0; i < group->count; i++)
            for (size_t cell = 0; cell < group->items[i]->source.count; cell++, at++)
                if (input.cells[at].colors && packing.cell_banks[at] == bank)
                    gfx_fill_cell(group->items[i], cell, layout->index_of);
    }
    return true;
}

static unsigned list_free_entries(const Layout *layout, const Gfx *gfx, uint8_t *entries)
{
    unsigned count = 0;
    for (unsigned index = 1; index < gfx_most_entries(&gfx->rules); index++)
        if (!layout->taken[index])
            entries[count++] = (uint8_t)index;
    return count;
}

/* At 8 bpp, where there are no banks. */
static bool place_anywhere(Layout *layout, Gfx *gfx)
{
    Task *task = layout->task;
    bool *known = ARENA_NEW(&task->arena, bool, COLOR_COUNT);
    bool *faulty = ARENA_NEW(&task->arena, bool, gfx->source.count);
    for (unsigned index = CGRAM_COLORS; --index > 0;)
        if (layout->taken[index]) {
            known[layout->palette->entries[index]] = true;
            layout->index_of[layout->palette->entries[index]] = (uint8_t)index;
        }
    uint8_t free_entries[CGRAM_COLORS];
    size_t room = list_free_entries(layout, gfx, free_entries), backdrop = SIZE_MAX;
    ARRAY(Color) fresh = {0};
    for (size_t cell = 0; cell < gfx->source.count; cell++)
        for (size_t i = 0; i < gfx->sets[cell].count; i++) {
            Color color = gfx->sets[cell].colors[i];
            if (known[color])
                continue;
            if (layout->word0_fixed ? color == layout->palette->entries[0] : fresh.count == 0)
                backdrop = fresh.count;
            known[color] = true;
            ARRAY_PUSH(&task->arena, &fresh, color);
            faulty[cell] = fresh.count > room;
        }

    if (fresh.count <= room || !gfx_may_use_backdrop(gfx))
        backdrop = SIZE_MAX;
    if (fresh.count - (backdrop != SIZE_MAX) > room) {
        const char *others, *place = gfx_mark(task, gfx, &gfx->source, faulty, &others);
        return task_refuse(task, gfx->path,
                           "has %zu colours%s, and the palette has room for %zu; it is full at "
                           "%s%s, so use fewer, or set `quantize = true`",
                           fresh.count, layout->palette->used > 1 ? " of its own" : "", room, place,
                           others);
    }
    for (size_t i = 0, next = 0; i < fresh.count; i++) {
        uint8_t index = i == backdrop ? 0 : free_entries[next++];
        layout->index_of[fresh.items[i]] = index;
        if (index)
            put(layout, index, fresh.items[i]);
        else
            put_backdrop(layout, fresh.items[i]);
    }
    for (size_t cell = 0; cell < gfx->source.count; cell++)
        gfx_fill_cell(gfx, cell, layout->index_of);
    return true;
}

/* Takes one of `sharers` equal parts of the room that is left. */
static bool place_quantized(Layout *layout, Gfx *gfx, size_t sharers)
{
    Task *task = layout->task;
    CellShape shape = gfx->rules.shape;
    TiledInput input = {.width = gfx->source.columns * shape.width,
                        .height = gfx->source.rows * shape.height,
                        .cell_width = shape.width,
                        .cell_height = shape.height,
                        .banks = 1,
                        .use_backdrop = gfx_may_use_backdrop(gfx) && !layout->word0_fixed,
                        .dither = gfx->rules.dither};
    uint8_t place[CGRAM_COLORS] = {0}; /* of each of the quantiser's indices */
    if (gfx->rules.bpp == 8) {
        input.bank_size = 1 + (unsigned)(list_free_entries(layout, gfx, place + 1) / sharers);
    } else {
        Room room = find_room(layout, &gfx, 1);
        unsigned left = banks_from(&gfx->rules, room.first_bank);
        input.banks = MIN(room.banks, (unsigned)(left / sharers));
        input.bank_size = room.capacity + 1;
        for (unsigned index = 1; index < input.banks * input.bank_size; index++)
            place[index] = (uint8_t)(room.first_bank * input.bank_size + index);
    }
    if (input.banks == 0 || input.bank_size < 2)
        return refuse_no_room(task, gfx);

    Tiled tiled;
    input.pixels = gfx_pixels(&task->arena, gfx, &gfx->source);
    tiled_quantize(task, &input, &tiled);
    if (tiled.has_backdrop)
        put_backdrop(layout, tiled.palette[0]);
    for (unsigned index = 1; index < tiled.palette_used; index++)
        if (index % input.bank_size)
            put(layout, place[index], tiled.palette[index]);
    for (size_t i = 0; i < (size_t)input.width * input.height; i++)
        tiled.indices[i] = place[tiled.indices[i]];
    gfx_set_lossy(&task->arena, gfx, tiled.indices, tiled.squared_error, tiled.opaque_count);
    return true;
}

static void start_palette(Layout *layout, Gfx *pictures, size_t count, Attempt attempt)
{
    *layout->palette = (GfxPalette){.used = 1};
    for (Gfx *gfx = pictures; gfx < pictures + count; gfx++) {
        if (gfx->indexed && !attempt.free_word0 && !layout->word0_fixed) {
            layout->palette->entries[0] = gfx->entries[0];
            layout->word0_fixed = true;
        }
        bool kept = attempt.keep_indices && !(attempt.lossy && gfx->rules.quantize) &&
                    gfx_keep_shared_indices(layout->task, gfx, layout->palette, layout->taken);
        if (!kept)
            gfx->indices = grid_of_indices(&layout->task->arena, &gfx->source);
        gfx->regrouped = !kept;
        gfx->lossy = false;
        layout->has_kept |= kept;
    }
}

static bool place_all(Task *task, Gfx *pictures, size_t count, Attempt attempt, GfxPalette *palette)
{
    Layout layout = {task, palette, .index_of = ARENA_NEW(&task->arena, uint8_t, COLOR_CLEAR + 1)};
    start_palette(&layout, pictures, count, attempt);
    if (attempt.keep_indices && !layout.has_kept)
        return false;
    for (unsigned bpp = 2; bpp <= 8; bpp *= 2) {
        Group exact = {0}, quantized = {0};
        for (Gfx *gfx = pictures; gfx < pictures + count; gfx++) {
            Group *group = attempt.lossy && gfx->rules.quantize ? &quantized : &exact;
            if (gfx->rules.bpp == bpp && gfx->regrouped)
                ARRAY_PUSH(&task->arena, group, gfx);
        }
        if (bpp < 8 && exact.count && !place_in_banks(&layout, &exact))
            return false;
        for (size_t i = 0; bpp == 8 && i < exact.count; i++)
            if (!place_anywhere(&layout, exact.items[i]))
                return false;
        for (size_t i = 0; i < quantized.count; i++)
            if (!place_quantized(&layout, quantized.items[i], quantized.count - i))
                return false;
    }
    return true;
}

bool gfx_regroup(Task *task, Gfx *pictures, size_t count, GfxPalette *palette)
{
    /* From what changes least to what changes most. */
    static const Attempt ATTEMPTS[] = {{.keep_indices = true},
                                       {.lossy = false},
                                       {.free_word0 = true},
                                       {.keep_indices = true, .lossy = true},
                                       {.lossy = true}};
    bool may_lose = false, some_indexed = false, word0_unseen = true;
    for (Gfx *gfx = pictures; gfx < pictures + count; gfx++) {
        gfx_list_colors(&task->arena, gfx);
        may_lose |= gfx->rules.quantize;
        some_indexed |= gfx->indexed;
        word0_unseen &= gfx_may_use_backdrop(gfx);
    }
    for (const Attempt *attempt = ATTEMPTS; attempt < ATTEMPTS + COUNT_OF(ATTEMPTS); attempt++) {
        if ((attempt->keep_indices && !(count > 1 && some_indexed)) ||
            (attempt->free_word0 && !(some_indexed && word0_unseen)) ||
            (attempt->lossy && !may_lose))
            continue;
        task_clear_error(task);
        if (place_all(task, pictures, count, *attempt, palette))
            return true;
    }
    return false;
}
