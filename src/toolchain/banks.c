/* First fit, the largest section first. That fills banks well, and wlalink does the same, so the
 * answer holds for the SDK's link too. */
#include "toolchain/banks.h"

#include <stdlib.h>

enum { MOST_NAMED = 5 };

/* A section, or all of an asset's. */
typedef struct {
    size_t size;
    size_t first; /* its place among the sections */
} Load;

static int largest_first(const void *left, const void *right)
{
    const Load *a = left, *b = right;
    if (a->size != b->size)
        return a->size > b->size ? -1 : 1;
    return (a->first > b->first) - (a->first < b->first);
}

static size_t kilobytes(size_t size)
{
    return (size + 1023) / 1024;
}

static bool refuse_overflow(Task *task, const Sections *sections, Banks banks)
{
    Load *assets = ARENA_NEW(&task->arena, Load, sections->count);
    size_t count = 0, total = 0;
    for (size_t i = 0; i < sections->count; i++) {
        if (i == 0 || !text_equal(sections->items[i].asset, sections->items[i - 1].asset))
            assets[count++].first = i;
        assets[count - 1].size += sections->items[i].size;
        total += sections->items[i].size;
    }
    qsort(assets, count, sizeof *assets, largest_first);

    Buffer largest = {.arena = &task->arena};
    for (size_t i = 0; i < MIN(count, MOST_NAMED); i++)
        buffer_printf(&largest, "%s%s (%zu KB)", i ? ", " : "",
                      sections->items[assets[i].first].asset, kilobytes(assets[i].size));
    bool is_waste = total <= banks.count * banks.size;
    return task_refuse(task, NULL,
                       "%zu KB of assets do not fit in the %zu banks of %zu KB that the ROM has "
                       "for them%s; the largest are %s; %s",
                       kilobytes(total), banks.count, kilobytes(banks.size),
                       is_waste ? ", as no part may cross a bank" : "", buffer_text(&largest),
                       banks.advice);
}

static bool place(Task *task, Sections *sections, Banks banks, size_t *used)
{
    Load *order = ARENA_NEW(&task->arena, Load, sections->count + 1);
    for (size_t i = 0; i < sections->count; i++)
        order[i] = (Load){sections->items[i].size, i};
    qsort(order, sections->count, sizeof *order, largest_first);

    size_t *filled = ARENA_NEW(&task->arena, size_t, banks.count + 1);
    *used = 0;
    for (size_t i = 0; i < sections->count; i++) {
        Section *section = &sections->items[order[i].first];
        if (section->size > banks.size)
            return task_refuse(task, section->asset,
                               "has a section of %u bytes, and a bank holds %zu; split its source",
                               section->size, banks.size);
        size_t bank = 0;
        while (bank < banks.count && filled[bank] + section->size > banks.size)
            bank++;
        if (bank == banks.count)
            return refuse_overflow(task, sections, banks);
        filled[bank] += section->size;
        section->bank = bank;
        *used = MAX(*used, bank + 1);
    }
    return true;
}

bool banks_place(Task *task, Link *link, Banks banks, size_t *routines_bank, size_t *used)
{
    Sections *sections = &link->unit.sections;
    ARRAY_PUSH(&task->arena, sections,
               (Section){.size = (uint32_t)link->routines_size, .asset = "our routines"});
    sections->count -= !link->routines_size;
    bool done = place(task, sections, banks, used);
    sections->count -= !!link->routines_size;
    *routines_bank = sections->items[sections->count].bank;
    return done;
}
