#include "toolchain/link.h"

#include "glue/routine.h"

#include <inttypes.h>
#include <string.h>

typedef struct {
    const char *name; /* as in Glue */
    const char *owner;
} Definition;

static bool define(Task *task, Table *defined, const char *name, const char *owner)
{
    Arena *arena = &task->arena;
    int length = (int)strcspn(name, "=");
    char *key = text_upper(arena, name);
    key[length] = 0;
    void **slot = table_slot(arena, defined, key);
    Definition *other = *slot;
    if (!other) {
        other = *slot = ARENA_RAW(arena, Definition, 1);
        *other = (Definition){name, owner};
    }
    if (other->owner == owner || (name[length] && text_equal(name, other->name)))
        return true;
    if (name[length] && other->name[length])
        return task_refuse(task, owner,
                           "it and %s have different names that would both be `%.*s`; rename one, "
                           "such as an object's class or property",
                           other->owner, length, name);
    return task_refuse(task, owner,
                       "it and %s would both have the symbol `%.*s`%s; rename one of them, or put "
                       "name = \"...\" at the top of its settings file",
                       other->owner, length, name,
                       strncmp(name, other->name, (size_t)length) ? ", but for its capitals" : "");
}

static void add_section(Arena *arena, Link *link, Table *places, Section *section)
{
    void **slot = table_slot(arena, places,
                             text_printf(arena, "%" PRIx64 " %u", section->digest, section->size));
    size_t *place = *slot;
    if (place) {
        section->twin = link->unit.sections.items[*place].twin;
        link->unit.sections.items[*place].twin = section;
        return;
    }
    place = *slot = ARENA_RAW(arena, size_t, 1);
    *place = link->unit.sections.count;
    ARRAY_PUSH(arena, &link->unit.sections, *section);
}

static bool add_routines(Task *task, Table *defined, Link *link)
{
    Routines routines = routines_find(&task->arena, &link->unit.routines);
    FOR_EACH (routine, routines) {
        link->routines_size += routine->size;
        FOR_EACH (label, routine->labels) {
            const Definition *other = table_get(defined, text_upper(&task->arena, *label));
            if (other && text_equal(other->name, *label))
                return task_refuse(task, other->owner,
                                   "would have the symbol `%s`, which is one of our calls; rename "
                                   "it, or put name = \"...\" at the top of its settings file",
                                   *label);
        }
    }
    return true;
}

bool link_read(Task *task, const Log *log, Link *link)
{
    enum { SECTIONS_EACH = 3, NAMES_EACH = 24 }; /* about what a background has */
    Arena *arena = &task->arena;
    Table defined = {0}, places = {0};
    table_reserve(arena, &defined, log->entries.count * NAMES_EACH);
    table_reserve(arena, &places, log->entries.count * SECTIONS_EACH);
    Texts paths = {0};
    *link = (Link){.unit.whole_game = true};
    FOR_EACH (entry, log->entries)
        ARRAY_PUSH(arena, &paths, (*entry)->path);
    texts_sort(&paths);
    FOR_EACH (path, paths) {
        Record record = log_unpack(arena, log_find(log, *path));
        Unit unit = {0};
        if (!record.unit.size)
            continue;
        unit_archive(&(Archive){{arena}, record.unit.data}, &unit);
        const char *owner = record.inputs.items[0].path;
        FOR_EACH (section, unit.sections) {
            section->asset = owner;
            add_section(arena, link, &places, section);
            if (!define(task, &defined, section->symbol, owner) ||
                !define(task, &defined, text_join(arena, section->symbol, "_end"), owner))
                return false;
        }
        FOR_EACH (name, unit.names)
            if (!define(task, &defined, *name, owner))
                return false;
        FOR_EACH (reservation, unit.reservations)
            reservations_add(arena, &link->unit.reservations, *reservation);
        FOR_EACH (routine, unit.routines)
            if (!texts_contain(&link->unit.routines, *routine))
                ARRAY_PUSH(arena, &link->unit.routines, *routine);
    }
    return add_routines(task, &defined, link);
}
