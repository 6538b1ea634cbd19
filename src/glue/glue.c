#include "glue/glue.h"

#include <inttypes.h>
#include <string.h>

const char *glue_define(Glue *glue, const char *format, ...)
{
    Buffer name = {.arena = glue->out.arena};
    va_list arguments;
    va_start(arguments, format);
    buffer_vprintf(&name, format, arguments);
    va_end(arguments);
    ARRAY_PUSH(name.arena, &glue->names, buffer_text(&name));
    return buffer_text(&name);
}

const char *glue_define_constant(Glue *glue, const Constant *constant)
{
    const char *symbol = constant_symbol(glue->out.arena, glue->name, constant);
    if (constant->shared)
        glue_define(glue, "%s=%d", symbol, constant->value);
    else
        ARRAY_PUSH(glue->out.arena, &glue->names, symbol);
    return symbol;
}

const char *glue_define_row(Glue *glue, const DataTable *table)
{
    if (!table->row_type)
        return glue_define(glue, "%s_%s_row", glue->name, table->label);
    Buffer layout = {.arena = glue->out.arena};
    FOR_EACH (field, table->fields)
        buffer_printf(&layout, "%s %d ", field->name, field->type);
    glue_define(glue, "%s=%" PRIx64, table->row_type, bytes_hash(layout.data, layout.size));
    return table->row_type;
}

Parameters glue_parameters(Arena *arena, const Call *call)
{
    Parameters parameters = {0};
    Texts declarations = text_split(arena, call->parameters, ",");
    FOR_EACH (declaration, declarations) {
        Texts words = text_split(arena, *declaration, " *");
        ARRAY_PUSH(arena, &parameters,
                   (Parameter){*declaration + strspn(*declaration, " "),
                               words.items[words.count - 1], strchr(*declaration, '*')});
    }
    return parameters;
}
