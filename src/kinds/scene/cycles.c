/* A scene's colour cycles. They name colours, so each is looked for in CGRAM once that is laid out.
 */
#include "kinds/scene/layout.h"
#include "snes/tile.h"

/* As in runtime/cycles.s, whose clocks these are. */
enum { MOST_CYCLES = 8, MOST_COLORS = 64, TICKS_A_SECOND = 300, HEAD_SIZE = 8 };
enum { QUEUED_SIZE = 4, SEND_CLOCKS = 600 };

typedef struct {
    const Entry *entry;
    Color colors[MOST_COLORS];
    size_t count;
    bool entries[CGRAM_COLORS];
} Cycle;

static size_t place_in(const Cycle *cycle, Color color)
{
    size_t place = 0;
    while (place < cycle->count && cycle->colors[place] != color)
        place++;
    return place;
}

/* Marks the member's entries, if it has every colour. Otherwise gives the first that it lacks. */
static size_t mark_entries(Cycle *cycle, const Member *member, Bytes cgram)
{
    const Claim *claim = member->palette_owner->colors_claim;
    unsigned bank = 1U << member->tiles.tiles.bpp;
    bool found[MOST_COLORS + 1] = {false};
    for (int pass = 0; pass < 2; pass++) {
        for (unsigned at = claim->start; at < claim->start + claim->size; at++) {
            /* A bank's first entry is transparent. */
            size_t place = at % bank ? place_in(cycle, palette_decode(cgram, at)) : cycle->count;
            found[place] = true;
            cycle->entries[at] |= pass && place < cycle->count;
        }
        for (size_t place = 0; place < cycle->count; place++)
            if (!found[place])
                return place;
    }
    return cycle->count;
}

static bool find_entries(Scene *scene, Cycle *cycle, Bytes cgram)
{
    const Value *in = &cycle->entry->values[CYCLE_IN];
    const Member *nearest = NULL;
    size_t most = 0;
    for (int sprites = 0; sprites < 2 && most < cycle->count; sprites++)
        for (const Member *member = scene->members; member < scene->end; member++) {
            if (!member->palette_owner || (member->list == SPRITES) != sprites ||
                (in->given &&
                 !text_equal(member->name, kind_symbol(&scene->task->arena, in->text))))
                continue;
            size_t matched = mark_entries(cycle, member, cgram);
            nearest = !nearest || matched > most ? member : nearest;
            most = MAX(most, matched);
        }
    if (!nearest)
        return scene_refuse(scene, cycle->entry->line,
                            "there is no picture %s to cycle; name one of the scene's",
                            in->given ? in->text : "here");
    return most == cycle->count ||
           scene_refuse(scene, cycle->entry->line,
                        "no picture has all of these colours: %s lacks #%06x; copy each from the "
                        "art, and see that `quantize` does not merge it",
                        nearest->asset->path,
                        (unsigned)cycle->entry->values[CYCLE_COLORS].numbers[most]);
}

static bool read_colors(Scene *scene, Cycle *cycle)
{
    const Value *colors = &cycle->entry->values[CYCLE_COLORS];
    if (colors->count < 2 || colors->count > MOST_COLORS)
        return scene_refuse(scene, cycle->entry->line, "a cycle has 2 to %d colors", MOST_COLORS);
    for (; cycle->count < colors->count; cycle->count++) {
        cycle->colors[cycle->count] = color_from_hex(colors->numbers[cycle->count]);
        size_t twin = place_in(cycle, cycle->colors[cycle->count]);
        if (twin < cycle->count)
            return scene_refuse(
                scene, cycle->entry->line,
                "#%06x and #%06x are one colour on the console; make them differ by 8 "
                "in a channel",
                (unsigned)colors->numbers[twin], (unsigned)colors->numbers[cycle->count]);
    }
    return true;
}

static bool add_cycle(Scene *scene, const Cycle *cycle, Bytes cgram, bool *taken, DataTable *table)
{
    Buffer entries = {.arena = &scene->task->arena};
    for (unsigned at = 0; at < CGRAM_COLORS; at++) {
        if (!cycle->entries[at])
            continue;
        if (taken[at])
            return scene_refuse(scene, cycle->entry->line,
                                "%s is in an earlier cycle too; take it out of one",
                                color_text(entries.arena, palette_decode(cgram, at)));
        taken[at] = true;
        buffer_add_word(&entries,
                        (uint16_t)(at | 2 * place_in(cycle, palette_decode(cgram, at)) << 8));
    }
    int32_t span = 2 * (int32_t)cycle->count, count = (int32_t)entries.size / 2;
    table_add(table, FIELD_U16, HEAD_SIZE + 2 * count + 2 * span);
    table_add(table, FIELD_U16,
              (cycle->entry->values[CYCLE_MILLISECONDS].number * TICKS_A_SECOND + 500) / 1000);
    table_add(table, FIELD_U16, span);
    table_add(table, FIELD_U16, count);
    buffer_add(&table->bytes, entries.data, entries.size);
    for (size_t i = 0; i < 2 * cycle->count; i++)
        table_add(table, FIELD_U16, cycle->colors[i % cycle->count]);
    return true;
}

bool cycles_load(Scene *scene)
{
    size_t count = scene->roster->cycles.count;
    if (!count)
        return true;
    if (count > MOST_CYCLES)
        return scene_refuse(scene, scene->roster->cycles.items[MOST_CYCLES].line,
                            "a scene has at most %d cycles", MOST_CYCLES);
    Bytes cgram = product_blob(scene->product, BLOB_PALETTE.label)->bytes;
    bool taken[CGRAM_COLORS] = {false};
    DataTable *table = product_add_table(scene->product, "cycles", NULL);
    table_add(table, FIELD_U16, (int32_t)count);
    FOR_EACH (entry, scene->roster->cycles) {
        Cycle cycle = {entry};
        if (!read_colors(scene, &cycle) || !find_entries(scene, &cycle, cgram) ||
            !add_cycle(scene, &cycle, cgram, taken, table))
            return false;
    }
    uint32_t queued = 0;
    for (size_t at = 0; at < CGRAM_COLORS; at++)
        queued += taken[at] * QUEUED_SIZE;
    scene_spend_vblank(scene, "colour cycles", SEND_CLOCKS + with_refresh(queued * BYTE_CLOCKS));
    product_reserve(scene->product, "OSA_CYCLES_ROOM", queued);
    product_add_routine(scene->product, "cycles");
    load_call(scene->list, "osa_cycles_start", (Address){table->label});
    return true;
}
