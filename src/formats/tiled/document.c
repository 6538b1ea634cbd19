#include "formats/tiled/document.h"

#include <stdlib.h>
#include <string.h>

Element *element_new(Arena *arena, Element *parent, const char *name)
{
    Element *element = ARENA_NEW(arena, Element, 1);
    *element = (Element){.name = name, .parent = parent, .text = {.arena = arena}};
    if (parent) {
        element->file = parent->file;
        *(parent->last ? &parent->last->next : &parent->first) = element;
        parent->last = element;
    }
    return element;
}

void element_set(Arena *arena, Element *element, const char *name, const char *value)
{
    Attribute *attribute = ARENA_NEW(arena, Attribute, 1);
    *attribute = (Attribute){text_copy(arena, name, strlen(name)),
                             text_copy(arena, value, strlen(value)), element->attributes};
    element->attributes = attribute;
}

static const Element *first_named(const Element *element, const char *name)
{
    while (element && !text_equal(element->name, name))
        element = element->next;
    return element;
}

const Element *element_child(const Element *element, const char *name)
{
    return element ? first_named(element->first, name) : NULL;
}

const Element *element_next(const Element *element)
{
    return first_named(element->next, element->name);
}

size_t element_count(const Element *element, const char *name)
{
    size_t count = 0;
    for (const Element *child = element_child(element, name); child; child = element_next(child))
        count++;
    return count;
}

const char *element_text(const Element *element, const char *name, const char *otherwise)
{
    for (const Attribute *each = element ? element->attributes : NULL; each; each = each->next)
        if (text_equal(each->name, name))
            return each->value;
    return otherwise;
}

static bool read_number(Task *task, const Element *element, const char *name, double least,
                        double most, double *value)
{
    const char *text = element_text(element, name, NULL);
    if (!text)
        return true;
    char *end;
    *value = strtod(text, &end);
    if (end > text && !*end && *value >= least && *value <= most)
        return true;
    return element_refuse(task, element,
                          "`%s` of this %s is \"%.40s\", but must be a number from %.0f to %.0f",
                          name, element->name, text, least, most);
}

bool element_real(Task *task, const Element *element, const char *name, double *value)
{
    return read_number(task, element, name, -TILED_FARTHEST, TILED_FARTHEST, value);
}

bool element_signed(Task *task, const Element *element, const char *name, int32_t *value)
{
    double number = *value;
    if (!element_real(task, element, name, &number))
        return false;
    *value = (int32_t)number;
    return true;
}

bool element_unsigned(Task *task, const Element *element, const char *name, uint32_t *value)
{
    double number = *value;
    if (!read_number(task, element, name, 0, UINT32_MAX, &number))
        return false;
    *value = (uint32_t)number;
    return true;
}

bool element_color(Task *task, const Element *element, const char *name, Rgba *value)
{
    const char *text = element_text(element, name, ""), *digits = text + (*text == '#');
    size_t count = strspn(digits, "0123456789abcdefABCDEF");
    if (!*text)
        return true;
    if (digits[count] || (count != 6 && count != 8))
        return element_refuse(task, element,
                              "`%s` of this %s is \"%.40s\", but must be #RRGGBB or #AARRGGBB",
                              name, element->name, text);
    unsigned long bits = strtoul(digits, NULL, 16);
    *value = (Rgba){(uint8_t)(bits >> 16), (uint8_t)(bits >> 8), (uint8_t)bits,
                    count == 8 ? (uint8_t)(bits >> 24) : UINT8_MAX};
    return true;
}

bool element_flag(const Element *element, const char *name, bool otherwise)
{
    const char *text = element_text(element, name, NULL);
    return text ? text_equal(text, "1") || text_equal(text, "true") : otherwise;
}
