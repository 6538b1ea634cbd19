#include "emit/facts.h"

#include "base/text.h"

#include <inttypes.h>
#include <jansson.h>
#include <string.h>

void facts_int(Facts *facts, const char *key, int64_t number)
{
    ARRAY_PUSH(facts->arena, facts, (Fact){key, FACT_INT, .number = number});
}

void facts_real(Facts *facts, const char *key, double real)
{
    ARRAY_PUSH(facts->arena, facts, (Fact){key, FACT_REAL, .real = real});
}

void facts_flag(Facts *facts, const char *key, bool flag)
{
    ARRAY_PUSH(facts->arena, facts, (Fact){key, FACT_FLAG, .number = flag});
}

void facts_text(Facts *facts, const char *key, const char *text)
{
    ARRAY_PUSH(facts->arena, facts, (Fact){key, FACT_TEXT, .text = text});
}

static Facts *add_children(Facts *facts, const char *key, FactType type)
{
    Facts *children = ARENA_NEW(facts->arena, Facts, 1);
    children->arena = facts->arena;
    ARRAY_PUSH(facts->arena, facts, (Fact){key, type, .children = children});
    return children;
}

Facts *facts_group(Facts *facts, const char *key)
{
    return add_children(facts, key, FACT_GROUP);
}

Facts *facts_list(Facts *facts, const char *key)
{
    return add_children(facts, key, FACT_LIST);
}

void facts_append(Facts *facts, const Facts *more)
{
    for (size_t i = 0; i < more->count; i++)
        ARRAY_PUSH(facts->arena, facts, more->items[i]);
}

const Fact *facts_find(const Facts *facts, const char *key)
{
    for (size_t i = 0; i < facts->count; i++)
        if (text_equal(facts->items[i].key, key))
            return &facts->items[i];
    return NULL;
}

/* JSON holds only Unicode, and a file name may be any bytes: those that are not become `?`. */
static json_t *json_text(Arena *arena, const char *text)
{
    size_t length = strlen(text);
    char *copy = text_copy(arena, text, length);
    for (size_t at = 0; (at += text_utf8_prefix(copy + at, length - at)) < length;)
        copy[at] = '?';
    return json_string(copy);
}

static json_t *json_children(const Facts *facts, FactType type)
{
    json_t *parent = type == FACT_LIST ? json_array() : json_object();
    for (size_t i = 0; i < facts->count; i++) {
        const Fact *fact = &facts->items[i];
        json_t *value = fact->type == FACT_INT    ? json_integer(fact->number)
                        : fact->type == FACT_REAL ? json_real(fact->real)
                        : fact->type == FACT_FLAG ? json_boolean(fact->number)
                        : fact->type == FACT_TEXT ? json_text(facts->arena, fact->text)
                                                  : json_children(fact->children, fact->type);
        if (type == FACT_LIST)
            json_array_append_new(parent, value);
        else
            json_object_set_new(parent, fact->key, value);
    }
    return parent;
}

static int add_to_buffer(const char *text, size_t size, void *out)
{
    buffer_add(out, text, size);
    return 0;
}

void facts_write_json(Buffer *out, const Facts *facts)
{
    json_t *root = json_children(facts, FACT_GROUP);
    json_dump_callback(root, add_to_buffer, out, JSON_COMPACT | JSON_REAL_PRECISION(6));
    json_decref(root);
    buffer_add_byte(out, '\n');
}

void facts_write_text(Buffer *out, const Facts *facts, unsigned indent)
{
    for (size_t i = 0; i < facts->count; i++) {
        const Fact *fact = &facts->items[i];
        buffer_printf(out, "%*s", (int)indent, "");
        for (const char *c = fact->key ? fact->key : "-"; *c; c++)
            buffer_add_byte(out, (uint8_t)(*c == '_' ? ' ' : *c));
        if (fact->key)
            buffer_add_byte(out, ':');
        if (fact->type == FACT_INT)
            buffer_printf(out, " %" PRId64, fact->number);
        else if (fact->type == FACT_REAL)
            buffer_printf(out, " %.2f", fact->real);
        else if (fact->type == FACT_FLAG)
            buffer_add_text(out, fact->number ? " yes" : " no");
        else if (fact->type == FACT_TEXT)
            buffer_printf(out, " %s", fact->text);
        buffer_add_byte(out, '\n');
        if (fact->type == FACT_GROUP || fact->type == FACT_LIST)
            facts_write_text(out, fact->children, indent + 2);
    }
}
