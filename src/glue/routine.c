#include "glue/routine.h"

#include <stdlib.h>
#include <string.h>

#define LABEL_CHARACTERS "abcdefghijklmnopqrstuvwxyz0123456789_"

static const char *after(const char *line, const char *start)
{
    return *line == *start && text_starts_with(line, start) ? line + strlen(start) : NULL;
}

/* From "void name(u16 x): Note." or "u16 name: Note." */
static Call read_call(Arena *arena, const char *text)
{
    const char *name = strchr(text, ' ') + 1, *end = name + strspn(name, LABEL_CHARACTERS);
    return (Call){text_copy(arena, name, (size_t)(end - name)),
                  text_copy(arena, text, (size_t)(name - 1 - text)),
                  *end == '(' ? text_copy(arena, end + 1, strcspn(end + 1, ")")) : NULL,
                  strchr(end, ':') + 2};
}

static bool is_among(const Routines *routines, const char *name)
{
    FOR_EACH (known, *routines)
        if (text_equal(known->name, name))
            return true;
    return false;
}

static void add_routine(Arena *arena, Routines *routines, const char *name)
{
    if (is_among(routines, name))
        return;
    const RoutineSource *source = ROUTINE_SOURCES;
    while (source->name && !text_equal(source->name, name))
        source++;
    Routine routine = {name, text_split(arena, source->name ? source->text : "", "\n")};
    FOR_EACH (line, routine.lines) {
        const char *rest;
        size_t word = **line == ' ' ? 0 : strspn(*line, LABEL_CHARACTERS);
        if ((rest = after(*line, ";; needs "))) {
            Texts needed = text_split(arena, rest, " ");
            FOR_EACH (other, needed)
                add_routine(arena, routines, *other);
        } else if ((rest = after(*line, ";; size "))) {
            routine.size = strtoul(rest, NULL, 10);
        } else if ((rest = after(*line, ";; call ")) || (rest = after(*line, ";; variable "))) {
            ARRAY_PUSH(arena, &routine.calls, read_call(arena, rest));
        } else if (word && (*line)[word] == ':') {
            ARRAY_PUSH(arena, &routine.labels, text_copy(arena, *line, word));
        }
    }
    ARRAY_PUSH(arena, routines, routine);
}

Routines routines_find(Arena *arena, const Texts *names)
{
    Routines routines = {0};
    for (const RoutineSource *source = ROUTINE_SOURCES; source->name; source++)
        if (texts_contain(names, source->name))
            add_routine(arena, &routines, source->name);
    /* A routine may use its macros if it is linked, without needing it. */
    Routines ordered = {0};
    if (is_among(&routines, "calls"))
        add_routine(arena, &ordered, "calls");
    FOR_EACH (routine, routines)
        if (!is_among(&ordered, routine->name))
            ARRAY_PUSH(arena, &ordered, *routine);
    return ordered;
}

static void add_hook(Buffer *out, const Routines *routines, const char *hook)
{
    buffer_printf(out, ".macro osa_each_%s\n", hook);
    FOR_EACH (routine, *routines) {
        const char *label = text_printf(out->arena, "osa_%s_%s", routine->name, hook);
        if (texts_contain(&routine->labels, label))
            buffer_printf(out, "        jsr %s\n", label);
    }
    buffer_add_text(out, ".endmacro\n");
}

Texts routines_source(Arena *arena, const Routines *routines)
{
    Buffer out = {.arena = arena};
    FOR_EACH (routine, *routines)
        buffer_printf(&out, "OSA_HAS_%s = 1\n", routine->name);
    add_hook(&out, routines, "reset");
    add_hook(&out, routines, "vblank");
    add_hook(&out, routines, "after");
    FOR_EACH (routine, *routines) {
        const char *name = routine->name;
        buffer_printf(&out, ".segment \"CODE\"\n.a16\n.i16\nosa_%s_file:\n", name);
        FOR_EACH (line, routine->lines)
            if (**line != ';')
                buffer_printf(&out, "%s\n", *line);
        buffer_printf(
            &out,
            ".segment \"CODE\"\n.assert * - osa_%s_file <= %zu, error, \"%s.s has outgrown "
            "its size\"\n",
            name, routine->size, name);
        FOR_EACH (call, routine->calls)
            buffer_printf(&out, ".export %s: %s\n", call->label,
                          call->parameters ? "far" : "absolute");
    }
    return text_split(arena, buffer_text(&out), "\n");
}
