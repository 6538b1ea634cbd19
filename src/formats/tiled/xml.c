/* Tiled's XML into elements, through expat. */
#include "formats/tiled/document.h"

#include <expat.h>
#include <stdlib.h>
#include <string.h>

typedef struct {
    Task *task;
    const char *path;
    XML_Parser parser;
    bool outline;
    Element *root, *open;
    unsigned depth;
    unsigned skipped;  /* open elements that have no Element */
    const char *fault; /* why we stopped the parser */
} Builder;

static void stop(Builder *builder, const char *fault)
{
    builder->fault = fault;
    XML_StopParser(builder->parser, XML_FALSE);
}

static bool holds_cells(const Element *element)
{
    return element && (text_equal(element->name, "data") || text_equal(element->name, "chunk"));
}

/* The oldest encoding has an element for each cell, which would take 50 times the memory. */
static void add_cell(Builder *builder, const XML_Char **attributes)
{
    unsigned long long cell = 0;
    for (; *attributes; attributes += 2)
        if (text_equal(attributes[0], "gid")) {
            char *end;
            cell = strtoull(attributes[1], &end, 10);
            if (*end || cell > UINT32_MAX)
                stop(builder, "this `gid` is no tile's number");
        }
    if (!builder->outline)
        ARRAY_PUSH(&builder->task->arena, &builder->open->cells, (uint32_t)cell);
}

static void on_start(void *context, const XML_Char *name, const XML_Char **attributes)
{
    Builder *builder = context;
    Arena *arena = &builder->task->arena;
    if (++builder->depth > TILED_DEEPEST)
        stop(builder, "its elements lie too deep within each other");
    if (builder->skipped || (holds_cells(builder->open) && text_equal(name, "tile"))) {
        if (!builder->skipped++)
            add_cell(builder, attributes);
        return;
    }
    Element *element = element_new(arena, builder->open, text_copy(arena, name, strlen(name)));
    element->file = builder->path;
    element->line = (unsigned)XML_GetCurrentLineNumber(builder->parser);
    for (; *attributes; attributes += 2)
        element_set(arena, element, attributes[0], attributes[1]);
    builder->open = element;
    if (!builder->root)
        builder->root = element;
}

static void on_end(void *context, const XML_Char *name)
{
    (void)name;
    Builder *builder = context;
    builder->depth--;
    if (builder->skipped)
        builder->skipped--;
    else
        builder->open = builder->open->parent;
}

static void on_text(void *context, const XML_Char *text, int length)
{
    Builder *builder = context;
    Element *open = builder->open;
    if (holds_cells(open) ? !builder->outline && !open->cells.count
                          : text_equal(open->name, "property") || text_equal(open->name, "item") ||
                                text_equal(open->name, "text"))
        buffer_add(&open->text, text, (size_t)length);
}

/* Entities and default attributes can make a small file huge. Tiled writes neither. */
static void on_doctype(void *context, const XML_Char *name, const XML_Char *system_id,
                       const XML_Char *public_id, int has_declarations)
{
    (void)name, (void)system_id, (void)public_id;
    if (has_declarations)
        stop(context, "its DOCTYPE declares entities or other things, which Tiled never does");
}

bool document_from_xml(Task *task, const char *path, Bytes file, bool outline, Element **document)
{
    Builder builder = {task, path, XML_ParserCreate(NULL), outline};
    if (!builder.parser)
        abort();
    XML_SetUserData(builder.parser, &builder);
    XML_SetElementHandler(builder.parser, on_start, on_end);
    XML_SetCharacterDataHandler(builder.parser, on_text);
    XML_SetStartDoctypeDeclHandler(builder.parser, on_doctype);
    bool parsed =
        XML_Parse(builder.parser, (const char *)file.data, (int)file.size, XML_TRUE) ==
            XML_STATUS_OK ||
        task_refuse_line(task, path, (unsigned)XML_GetCurrentLineNumber(builder.parser),
                         "cannot be read as XML: %s; save it again from Tiled",
                         builder.fault ? builder.fault
                                       : XML_ErrorString(XML_GetErrorCode(builder.parser)));
    XML_ParserFree(builder.parser);
    *document = builder.root;
    return parsed;
}
