/* A scene's claims on one memory, and what to say when they cannot all be met. */
#include "kinds/scene/layout.h"

#include <stdlib.h>

Claim *memory_claim(Memory *memory, Claim claim, const Value *pin, unsigned line)
{
    if (pin && pin->given) {
        claim.pinned = true;
        claim.start = (uint32_t)pin->number;
        line = pin->line;
    }
    for (size_t i = 0; memory->base && !claim.pinned && i < memory->base->count; i++)
        if (text_equal(memory->base->claims[i].owner, claim.owner)) {
            claim.pinned = true;
            claim.start = memory->base->claims[i].start;
        }
    memory->lines[memory->count] = line;
    memory->claims[memory->count] = memory->wishes[memory->count] = claim;
    return &memory->claims[memory->count++];
}

Claim *memory_wish(Memory *memory)
{
    return &memory->wishes[memory->count - 1];
}

bool memory_grant_wishes(Memory *memory)
{
    for (size_t i = 0; i < memory->count; i++)
        if (memory->claims[i].pinned)
            memory->wishes[i] = memory->claims[i];
    if (placement_solve(memory->wishes, memory->count).verdict != PLACED)
        return false;
    for (size_t i = 0; i < memory->count; i++)
        memory->claims[i].start = memory->wishes[i].start;
    return true;
}

static int by_start(const void *a, const void *b)
{
    uint32_t first = ((const ScreenUse *)a)->start, second = ((const ScreenUse *)b)->start;
    return (first > second) - (first < second);
}

ScreenUses memory_uses(Arena *arena, const Memory *memory)
{
    ScreenUses uses = {0};
    for (const Claim *claim = memory->claims; claim < memory->claims + memory->count; claim++)
        if (claim->start != CLAIM_UNPLACED)
            ARRAY_PUSH(arena, &uses, (ScreenUse){claim->owner, claim->start, claim->size});
    if (uses.count)
        qsort(uses.items, uses.count, sizeof uses.items[0], by_start);
    return uses;
}

static const char *number(Arena *arena, const Memory *memory, uint32_t value)
{
    return memory->hex ? text_printf(arena, "0x%04X", value) : text_printf(arena, "%u", value);
}

static const char *stretch(Arena *arena, const Memory *memory, uint32_t start, uint32_t size)
{
    const char *first = number(arena, memory, start);
    return size == 1 ? first
                     : text_printf(arena, "%s-%s", first, number(arena, memory, start + size - 1));
}

static const char *list_uses(Arena *arena, const Memory *memory)
{
    ScreenUses uses = memory_uses(arena, memory);
    Buffer out = {.arena = arena};
    for (size_t i = 0; i < uses.count; i++)
        buffer_printf(&out, "%s%s %s", i ? ", " : " beside ", uses.items[i].owner,
                      stretch(arena, memory, uses.items[i].start, uses.items[i].size));
    return buffer_text(&out);
}

static bool refuse_pin(Scene *scene, const Memory *memory, Placement placement)
{
    Arena *arena = &scene->task->arena;
    const Claim *claim = &memory->claims[placement.culprit];
    const Claim *other = &memory->claims[placement.other];
    const char *fault;
    if (placement.verdict == PLACEMENT_MISALIGNED)
        fault = text_printf(arena, "must start at a multiple of %s",
                            number(arena, memory, claim->align));
    else if (placement.verdict == PLACEMENT_OVERLAP)
        fault = text_printf(arena, "would overlap %s at %s", other->owner,
                            stretch(arena, memory, other->start, other->size));
    else if (claim->start < claim->low || claim->start + claim->size > claim->high)
        fault = text_printf(arena, "must lie within %s",
                            stretch(arena, memory, claim->low, claim->high - claim->low));
    else
        fault = text_printf(arena, "would pass tile 1023 of the base at %s",
                            number(arena, memory, claim->start - claim->start % claim->base_step));
    return scene_refuse(
        scene, memory->lines[placement.culprit], "%s, at %s in %s, %s; %s", claim->owner,
        stretch(arena, memory, claim->start, claim->size), memory->name, fault,
        scene->base
            ? "the base's members keep their places, so change a pin here, or pin that one there"
            : "change this key, or remove it");
}

bool memory_share_out(Scene *scene, Memory *memory)
{
    if (memory_grant_wishes(memory))
        return true;
    Placement placement = placement_solve(memory->claims, memory->count);
    if (placement.verdict == PLACED)
        return true;
    if (placement.verdict != PLACEMENT_NO_ROOM)
        return refuse_pin(scene, memory, placement);
    Arena *arena = &scene->task->arena;
    const Claim *claim = &memory->claims[placement.culprit];
    return scene_refuse(scene, memory->lines[placement.culprit],
                        "no room in %s for %s (%u %s%s, within %s)%s; %s", memory->name,
                        claim->owner, claim->size, memory->unit, claim->size == 1 ? "" : "s",
                        stretch(arena, memory, claim->low, claim->high - claim->low),
                        list_uses(arena, memory), memory->way_out);
}
