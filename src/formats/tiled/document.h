/* One of Tiled's files as a tree of elements. JSON is given the shape that the XML has, so that one
 * reader serves both. */
#ifndef FORMATS_TILED_DOCUMENT_H
#define FORMATS_TILED_DOCUMENT_H

#include "formats/tiled/tiled.h"

typedef struct Attribute {
    const char *name, *value;
    struct Attribute *next;
} Attribute;

typedef struct Element {
    const char *name, *file;
    unsigned line; /* 0 in JSON */
    Attribute *attributes;
    struct Element *parent, *first, *last, *next;
    Buffer text;
    ARRAY(uint32_t) cells; /* of `data` or a `chunk`, if they are not written as text */
} Element;

/* With `outline`, layers' cells are left out. `root` names what a JSON file is taken for if it
 * does not say. */
bool document_from_xml(Task *task, const char *path, Bytes file, bool outline, Element **document);
bool document_from_json(Task *task, const char *path, Bytes file, bool outline, const char *root,
                        Element **document);

Element *element_new(Arena *arena, Element *parent, const char *name);

/* Copies both. */
void element_set(Arena *arena, Element *element, const char *name, const char *value);

/* Each gives NULL, or `otherwise`, if there is none. `element` may be NULL. */
const Element *element_child(const Element *element, const char *name);
const Element *element_next(const Element *element); /* of the same name */
const char *element_text(const Element *element, const char *name, const char *otherwise);

size_t element_count(const Element *element, const char *name);

#define element_refuse(task, element, ...)                                                         \
    task_refuse_line(task, (element)->file, (element)->line, __VA_ARGS__)

/* These leave the value alone if the attribute is not there, and refuse one that is ill-formed. */
bool element_real(Task *task, const Element *element, const char *name, double *value);
bool element_signed(Task *task, const Element *element, const char *name, int32_t *value);
bool element_unsigned(Task *task, const Element *element, const char *name, uint32_t *value);
bool element_color(Task *task, const Element *element, const char *name, Rgba *value);
bool element_flag(const Element *element, const char *name, bool otherwise);

/* Places and sizes are kept within this, so that sums of them fit 32 bits. */
#define TILED_FARTHEST 1e7

#endif
