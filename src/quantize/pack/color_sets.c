#include "quantize/pack/color_sets.h"

#include "base/random.h"

typedef struct {
    ColorSets *sets;
    uint16_t *numbers;  /* by colour: its number + 1, or 0 */
    uint64_t *hashes;   /* by number */
    uint32_t *last_use; /* by number: the last cell that had it, + 1 */
    uint32_t *slots;    /* set numbers; 0 is free */
    size_t slot_mask;
    uint16_t *spare; /* where the next set's members go */
} Collector;

static uint16_t number_color(Collector *collector, Color color)
{
    ColorSets *sets = collector->sets;
    if (collector->numbers[color] == 0) {
        Random random = {color};
        collector->hashes[sets->color_count] = random_next(&random);
        sets->colors[sets->color_count++] = color;
        collector->numbers[color] = (uint16_t)sets->color_count;
    }
    return (uint16_t)(collector->numbers[color] - 1);
}

static bool is_within_cell(const Collector *collector, ColorSet set, uint32_t cell)
{
    for (unsigned i = 0; i < set.count; i++)
        if (collector->last_use[set.colors[i]] != cell + 1)
            return false;
    return true;
}

static uint32_t number_set(Collector *collector, ColorSet given, uint32_t cell, unsigned backdrop)
{
    ColorSets *sets = collector->sets;
    uint16_t count = 0;
    uint64_t hash = 0; /* a sum, so that the order does not matter */
    for (unsigned i = 0; i < given.count; i++) {
        if (given.colors[i] == backdrop)
            continue;
        uint16_t number = number_color(collector, given.colors[i]);
        collector->spare[count++] = number;
        collector->last_use[number] = cell + 1;
        hash += collector->hashes[number];
    }
    if (count == 0)
        return 0;

    size_t slot = hash & collector->slot_mask;
    for (; collector->slots[slot] != 0; slot = (slot + 1) & collector->slot_mask) {
        ColorSet known = sets->sets[collector->slots[slot]];
        if (known.count == count && is_within_cell(collector, known, cell))
            return collector->slots[slot];
    }
    sets->sets[sets->set_count] = (ColorSet){collector->spare, count};
    sets->member_count += count;
    collector->spare += count;
    return collector->slots[slot] = sets->set_count++;
}

static void list_holders(Arena *arena, ColorSets *sets)
{
    /* Counted two places up and filled one place up, which leaves each start in its place. */
    uint32_t *starts = ARENA_NEW(arena, uint32_t, sets->color_count + 2);
    for (uint32_t set = 0; set < sets->set_count; set++)
        for (unsigned i = 0; i < sets->sets[set].count; i++)
            starts[sets->sets[set].colors[i] + 2]++;
    for (uint32_t color = 0; color < sets->color_count; color++)
        starts[color + 2] += starts[color + 1];
    sets->holders = ARENA_RAW(arena, uint32_t, sets->member_count);
    for (uint32_t set = 0; set < sets->set_count; set++)
        for (unsigned i = 0; i < sets->sets[set].count; i++)
            sets->holders[starts[sets->sets[set].colors[i] + 1]++] = set;
    sets->holder_starts = starts;
}

ColorSets color_sets_collect(Arena *arena, const PackingInput *input, unsigned backdrop)
{
    size_t listed = 0, slot_count = 1;
    for (size_t cell = 0; cell < input->cell_count; cell++)
        listed += input->cells[cell].count;
    while (slot_count < 2 * input->cell_count)
        slot_count *= 2;
    size_t most_colors = MIN(listed, (size_t)COLOR_COUNT);

    ColorSets sets = {.capacity = input->capacity,
                      .set_count = 1,
                      .colors = ARENA_RAW(arena, Color, most_colors),
                      .sets = ARENA_RAW(arena, ColorSet, input->cell_count + 1),
                      .cell_sets = ARENA_RAW(arena, uint32_t, input->cell_count)};
    sets.sets[0] = (ColorSet){0};
    Collector collector = {.sets = &sets,
                           .numbers = ARENA_NEW(arena, uint16_t, COLOR_COUNT),
                           .hashes = ARENA_RAW(arena, uint64_t, most_colors),
                           .last_use = ARENA_RAW(arena, uint32_t, most_colors),
                           .slots = ARENA_NEW(arena, uint32_t, slot_count),
                           .slot_mask = slot_count - 1,
                           .spare = ARENA_RAW(arena, uint16_t, listed)};
    for (uint32_t cell = 0; cell < input->cell_count; cell++)
        sets.cell_sets[cell] = number_set(&collector, input->cells[cell], cell, backdrop);
    list_holders(arena, &sets);
    return sets;
}

/* Sets of which no two can share a bank. */
typedef struct {
    uint64_t *holding; /* by colour: a bit for each rival that has it */
    unsigned sizes[PACKING_MOST_BANKS];
    unsigned count;
} Rivals;

static bool fits_with_a_rival(const Rivals *rivals, ColorSet set, unsigned capacity)
{
    for (unsigned rival = 0; rival < rivals->count; rival++) {
        unsigned together = rivals->sizes[rival] + set.count;
        for (unsigned i = 0; i < set.count; i++)
            together -= (unsigned)(rivals->holding[set.colors[i]] >> rival & 1);
        if (together <= capacity)
            return true;
    }
    return false;
}

unsigned color_sets_least_banks(Arena *arena, const ColorSets *sets)
{
    Rivals rivals = {.holding = ARENA_NEW(arena, uint64_t, sets->color_count)};
    /* Largest first. Two sets of half a bank or less always fit together. */
    for (unsigned size = sets->capacity; size > sets->capacity / 2; size--) {
        for (uint32_t number = 1; number < sets->set_count; number++) {
            ColorSet set = sets->sets[number];
            if (set.count != size || rivals.count == PACKING_MOST_BANKS ||
                fits_with_a_rival(&rivals, set, sets->capacity))
                continue;
            for (unsigned i = 0; i < set.count; i++)
                rivals.holding[set.colors[i]] |= (uint64_t)1 << rivals.count;
            rivals.sizes[rivals.count++] = size;
        }
    }
    unsigned by_count = (sets->color_count + sets->capacity - 1) / sets->capacity;
    return MAX(MAX(rivals.count, by_count), 1U);
}
