#include "cli/schema.h"

#include "base/version.h"
#include "kinds/list.h"

#include <jansson.h>
#include <stdlib.h>

#define COLOR_PATTERN "^#?[0-9A-Fa-f]{6}$"
#define NAME_PATTERN "^[A-Za-z_][A-Za-z0-9_]*$"

static json_t *range_schema(const char *type, const Key *key)
{
    return json_pack("{ss si si}", "type", type, "minimum", key->min, "maximum", key->max);
}

static json_t *words_schema(const Key *key)
{
    json_t *words = json_array();
    for (const char *const *word = key->words; *word; word++)
        json_array_append_new(words, json_string(*word));
    return json_pack("{so}", "enum", words);
}

static json_t *integer_schema(const Key *key)
{
    if (!key->allowed)
        return range_schema("integer", key);
    json_t *numbers = json_array();
    for (const int32_t *number = key->allowed; *number >= 0; number++)
        json_array_append_new(numbers, json_integer(*number));
    return json_pack("{so}", "enum", numbers);
}

static json_t *text_schema(const char *pattern)
{
    return json_pack("{ss ss*}", "type", "string", "pattern", pattern);
}

/* The SDK's files may give a list as one string, with spaces between the items. */
static json_t *list_schema(const Key *key, json_t *item)
{
    json_t *list = json_pack("{s[ss] so}", "type", "array", "string", "items", item);
    if (key->or_flag)
        json_array_append_new(json_object_get(list, "type"), json_string("boolean"));
    if (key->length) {
        json_object_set_new(list, "minItems", json_integer(key->length));
        json_object_set_new(list, "maxItems", json_integer(key->length));
    }
    return list;
}

static json_t *value_schema(const Key *key)
{
    switch (key->type) {
    case KEY_FLAG:
        return json_pack("{ss}", "type", "boolean");
    case KEY_INT:
        return key->words ? json_pack("{s[oo]}", "anyOf", integer_schema(key), words_schema(key))
                          : integer_schema(key);
    case KEY_REAL:
        return range_schema("number", key);
    case KEY_WORD:
        return words_schema(key);
    case KEY_COLOR:
        return text_schema(COLOR_PATTERN);
    case KEY_PATHS:
    case KEY_TEXTS:
        return list_schema(key, text_schema(NULL));
    case KEY_INTS:
        return list_schema(key, integer_schema(key));
    case KEY_COLORS:
        return list_schema(key, text_schema(COLOR_PATTERN));
    case KEY_TEXT:
    case KEY_PATH:
        break;
    }
    return text_schema(NULL);
}

static json_t *described(json_t *schema, const char *description)
{
    json_object_set_new(schema, "description", json_string(description));
    return schema;
}

static json_t *object_schema(json_t *properties, json_t *required)
{
    return json_pack("{ss so so sb}", "type", "object", "properties", properties, "required",
                     required, "additionalProperties", false);
}

static json_t *table_schema(Arena *arena, const KeyTable *table)
{
    json_t *properties = json_object(), *required = json_array();
    for (const Key *key = table->keys; key < table->keys + table->key_count; key++) {
        json_t *schema = described(value_schema(key), key->help);
        /* Numbers, flags and plain strings are written alike in TOML and JSON. */
        const char *fallback = key_describe_default(arena, key);
        if (fallback)
            json_object_set_new(schema, "default", json_loads(fallback, JSON_DECODE_ANY, NULL));
        json_object_set_new(properties, key->name, schema);
        if (key->required)
            json_array_append_new(required, json_string(key->name));
    }
    json_t *schema = object_schema(properties, required);
    if (table->has_named_entries)
        json_object_set_new(schema, "additionalProperties",
                            json_pack("{s[ss]}", "type", "string", "object"));
    return schema;
}

static json_t *file_schema(Arena *arena, const Kind *kind)
{
    const KeyTable *table = &kind->table;
    json_t *properties = json_pack(
        "{s{ss} so so so so}", "tool", "const", text_join(arena, "opensnes-", kind->tool), "name",
        described(text_schema(NAME_PATTERN), "The symbol, in place of the file's name"), "stem",
        described(text_schema(NULL), "What its files are named by, in place of the source's"),
        "vram", described(json_pack("{ss}", "type", "integer"), "The SDK's budget; has no effect"),
        table->name, described(table_schema(arena, table), kind->summary));
    for (size_t i = 0; i < table->list_count; i++)
        json_object_set_new(
            properties, table->lists[i].name,
            json_pack("{ss so}", "type", "array", "items", table_schema(arena, &table->lists[i])));
    return object_schema(properties, json_pack("[s]", table->name));
}

void schema_write(Buffer *out)
{
    json_t *kinds = json_array();
    for (const Kind *const *kind = KINDS; *kind; kind++)
        json_array_append_new(kinds, file_schema(out->arena, *kind));
    json_t *schema =
        json_pack("{ss ss ss so}", "$schema", "http://json-schema.org/draft-07/schema#", "$comment",
                  GENERATED_MARK, "title", "opensnes-assets settings", "anyOf", kinds);
    char *text = json_dumps(schema, JSON_INDENT(2) | JSON_REAL_PRECISION(10));
    buffer_printf(out, "%s\n", text);
    free(text);
    json_decref(schema);
}
