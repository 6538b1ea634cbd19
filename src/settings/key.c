#include "settings/key.h"

#include "base/path.h"

#include <stdlib.h>
#include <string.h>

enum { LONGEST_QUOTE = 60, COLOR_DIGITS = 6, REAL_DEFAULT_UNIT = 1000 };

typedef struct {
    Task *task;
    const char *subject;
    const Key *key;
} Check;

static bool has_texts(const Key *key)
{
    return key->type == KEY_PATHS || key->type == KEY_TEXTS;
}

static bool is_list(const Key *key)
{
    return has_texts(key) || key->type == KEY_INTS || key->type == KEY_COLORS;
}

static KeyType item_type(const Key *key)
{
    return key->type == KEY_PATHS    ? KEY_PATH
           : key->type == KEY_TEXTS  ? KEY_TEXT
           : key->type == KEY_INTS   ? KEY_INT
           : key->type == KEY_COLORS ? KEY_COLOR
                                     : key->type;
}

static bool takes_only_text(const Key *key)
{
    return item_type(key) == KEY_PATH || item_type(key) == KEY_COLOR || item_type(key) == KEY_TEXT;
}

Value key_default(const Key *key)
{
    if (key->type == KEY_REAL)
        return (Value){.real = key->fallback / (double)REAL_DEFAULT_UNIT};
    return (Value){.number = key->fallback, .text = NULL};
}

/* `advice` is NULL if the value is out of range, and may be empty. */
static bool refuse(const Check *check, const TomlValue *given, const char *advice)
{
    const Key *key = check->key;
    if (given->form != TOML_INLINE)
        return task_refuse_line(check->task, check->subject, given->line,
                                "%s must be %s, not a table", key->name,
                                key_describe_values(&check->task->arena, key));
    size_t length = text_utf8_prefix(given->source, MIN(given->length, LONGEST_QUOTE));
    for (size_t i = 0; i < length; i++)
        if ((uint8_t)given->source[i] < ' ')
            length = i;
    advice = advice ? advice : key->why ? key->why : "";
    return task_refuse_line(check->task, check->subject, given->line,
                            "%s%s must be %s, not %.*s%s%s%s", given->line ? "" : "--", key->name,
                            key_describe_values(&check->task->arena, key), (int)length,
                            given->source,
                            length < given->length ? "..."
                            : length               ? ""
                                                   : "empty",
                            *advice ? "; " : "", advice);
}

static bool refuse_type(const Check *check, const TomlValue *given)
{
    bool needless_quotes =
        given->type == TOML_STRING && given->source[0] == '"' && !takes_only_text(check->key) &&
        toml_word(&check->task->arena, given->text, strlen(given->text)).type != TOML_STRING;
    return refuse(check, given,
                  needless_quotes               ? "write it without quotes"
                  : given->type >= TOML_ARRAY   ? "give one value, without brackets"
                  : takes_only_text(check->key) ? "write it in quotes"
                  : given->type == TOML_FLOAT   ? "write a whole number"
                                                : "");
}

/* A word may also be a number or a boolean, and so stand without quotes. -1 if it is none. */
static int32_t find_word(const Key *key, const TomlValue *given)
{
    Bytes word = {(const uint8_t *)given->source, given->length};
    if (given->type == TOML_STRING)
        word = (Bytes){(const uint8_t *)given->text, strlen(given->text)};
    for (int32_t i = 0; key->words && key->words[i]; i++)
        if (bytes_equal(word, (Bytes){(const uint8_t *)key->words[i], strlen(key->words[i])}))
            return i;
    return -1;
}

static bool accept_integer(const Check *check, const TomlValue *given, Value *value)
{
    const Key *key = check->key;
    int32_t word = find_word(key, given);
    value->number = -1 - word;
    if (word >= 0)
        return true;
    if (given->type != TOML_INTEGER)
        return refuse_type(check, given);
    bool fits = !key->allowed && given->integer >= key->min && given->integer <= key->max;
    for (const int32_t *allowed = key->allowed; allowed && *allowed != -1; allowed++)
        fits |= given->integer == *allowed;
    if (!fits)
        return refuse(check, given, NULL);
    value->number = (int32_t)given->integer;
    return true;
}

static bool accept_real(const Check *check, const TomlValue *given, Value *value)
{
    if (given->type != TOML_INTEGER && given->type != TOML_FLOAT)
        return refuse_type(check, given);
    value->real = given->type == TOML_FLOAT ? given->real : (double)given->integer;
    return (value->real >= check->key->min && value->real <= check->key->max) ||
           refuse(check, given, NULL);
}

static bool accept_text(const Check *check, const TomlValue *given, Value *value)
{
    if (given->type != TOML_STRING)
        return refuse_type(check, given);
    const char *text = given->text;
    if (item_type(check->key) == KEY_COLOR) {
        /* A shell takes # for a comment, so it may be left out. */
        text += text[0] == '#';
        if (strlen(text) != COLOR_DIGITS || strspn(text, "0123456789abcdefABCDEF") != COLOR_DIGITS)
            return refuse(check, given, "");
        value->number = (int32_t)strtol(text, NULL, 16);
    } else if (item_type(check->key) == KEY_PATH) {
        Arena *arena = &check->task->arena;
        if (!*text)
            return refuse(check, given, "");
        if (strpbrk(text, "\\\b\t\n\f\r"))
            return refuse(check, given, "write a path with /, not with backslashes");
        value->text =
            path_join(arena, given->line ? path_folder(arena, check->subject) : ".", text);
    } else {
        value->text = text;
        value->lines = given->lines;
    }
    return true;
}

static bool accept_item(const Check *check, const TomlValue *given, Value *value)
{
    switch (item_type(check->key)) {
    case KEY_FLAG:
        value->number = given->type == TOML_BOOLEAN && given->integer;
        return given->type == TOML_BOOLEAN || refuse_type(check, given);
    case KEY_INT:
        return accept_integer(check, given, value);
    case KEY_REAL:
        return accept_real(check, given, value);
    case KEY_WORD:
        value->number = find_word(check->key, given);
        return value->number >= 0 || refuse(check, given, NULL);
    default:
        return accept_text(check, given, value);
    }
}

static TomlValue word_for(Arena *arena, const Key *key, const char *word)
{
    if (!takes_only_text(key))
        return toml_word(arena, word, strlen(word));
    return (TomlValue){TOML_STRING, .source = word, .length = (uint32_t)strlen(word), .text = word};
}

/* Numbers may also be written "32x48". */
static Texts split_list(Arena *arena, const Key *key, const char *text, const char *separators)
{
    if (key->type == KEY_INTS)
        separators = text_starts_with(text, "0x") ? " \t," : " \t,x";
    return text_split(arena, text, separators);
}

/* The array of `words`, standing where `whole` does. */
static TomlValue array_of(Arena *arena, const Key *key, const Texts *words, TomlValue whole)
{
    TomlValue *items = ARENA_RAW(arena, TomlValue, words->count);
    for (size_t i = 0; i < words->count; i++) {
        items[i] = word_for(arena, key, words->items[i]);
        items[i].line = whole.line;
        items[i].next = i + 1 < words->count ? &items[i + 1] : NULL;
    }
    whole.type = TOML_ARRAY;
    whole.count = (uint32_t)words->count;
    whole.first = words->count ? items : NULL;
    return whole;
}

/* [[1, 2], [3, 4]] stands for [1, 2, 3, 4]. Uneven groups would hide a missing number. */
static bool join_groups(const Check *check, TomlValue *list)
{
    const TomlValue *groups = list->first;
    TomlValue **link = &list->first;
    list->count = 0;
    for (const TomlValue *group = groups; group; group = group->next) {
        if (group->type != TOML_ARRAY || group->count != groups->count)
            return refuse(check, group, "the lists inside a list must all be of one length");
        for (const TomlValue *item = group->first; item; item = item->next, list->count++) {
            *link = ARENA_RAW(&check->task->arena, TomlValue, 1);
            **link = *item;
            link = &(*link)->next;
        }
    }
    *link = NULL;
    return list->count <= TOML_MOST_ITEMS || refuse(check, list, "that is too many");
}

static bool accept_list(const Check *check, TomlValue list, Value *value)
{
    Arena *arena = &check->task->arena;
    const Key *key = check->key;
    TomlValue single = list;
    single.next = NULL;
    if (list.type == TOML_STRING && key->type != KEY_TEXTS) {
        /* The SDK's other spelling of a list: "32 48", "a.pal b.pal". */
        Texts words = split_list(arena, key, list.text, key->type == KEY_PATHS ? " " : " ,");
        if (words.count > TOML_MOST_ITEMS)
            return refuse(check, &list, "that is too many");
        list = array_of(arena, key, &words, list);
    } else if (list.type != TOML_ARRAY) {
        list.count = 1;
        list.first = &single;
    } else if (list.count && list.first->type == TOML_ARRAY && !join_groups(check, &list)) {
        return false;
    }
    if (key->length && list.count != key->length)
        return refuse(check, &list, "");
    if (has_texts(key))
        value->texts = ARENA_RAW(arena, const char *, list.count);
    else
        value->numbers = ARENA_RAW(arena, int32_t, list.count);
    for (const TomlValue *given = list.first; given; given = given->next, value->count++) {
        Value item = {0};
        if (!accept_item(check, given, &item))
            return false;
        if (has_texts(key))
            value->texts[value->count] = item.text;
        else
            value->numbers[value->count] = item.number;
    }
    return true;
}

bool key_accept(Task *task, const char *subject, const Key *key, const TomlValue *given,
                Value *value)
{
    Check check = {task, subject, key};
    Value accepted = {.line = given->line, .given = true, .text = NULL};
    if (key->or_flag && given->type == TOML_BOOLEAN)
        accepted.number = given->integer != 0;
    else if (!(is_list(key) ? accept_list(&check, *given, &accepted)
                            : accept_item(&check, given, &accepted)))
        return false;
    *value = accepted;
    return true;
}

TomlValue key_parse_option(Arena *arena, const Key *key, const Texts *words)
{
    Buffer all = {.arena = arena};
    for (size_t i = 0; i < words->count; i++)
        buffer_printf(&all, "%s%s", i ? " " : "", words->items[i]);
    bool bare_flag = (key->type == KEY_FLAG || key->or_flag) && words->count == 0;
    TomlValue whole = word_for(arena, key, bare_flag ? "true" : buffer_text(&all));
    if (!is_list(key) || (key->or_flag && whole.type == TOML_BOOLEAN))
        return whole;
    Texts items = words->count == 1
                      ? split_list(arena, key, words->items[0], has_texts(key) ? "," : " ,")
                      : *words;
    return array_of(arena, key, &items, whole);
}

static void write_real(Buffer *out, double real)
{
    enum { USUAL_DIGITS = 15, EXACT_DIGITS = 17 };
    const char *text = text_printf(out->arena, "%.*g", USUAL_DIGITS, real);
    buffer_printf(out, "%.*g", strtod(text, NULL) == real ? USUAL_DIGITS : EXACT_DIGITS, real);
}

static void write_item(Buffer *out, const Key *key, Value item, const char *folder)
{
    switch (item_type(key)) {
    case KEY_FLAG:
        buffer_add_text(out, item.number ? "true" : "false");
        break;
    case KEY_REAL:
        write_real(out, item.real);
        break;
    case KEY_WORD:
        toml_write_string(out, key->words[item.number]);
        break;
    case KEY_TEXT:
        toml_write_string(out, item.text);
        break;
    case KEY_PATH:
        toml_write_string(out, path_relative(out->arena, folder, item.text));
        break;
    case KEY_COLOR:
        buffer_printf(out, "\"#%06x\"", (unsigned)item.number);
        break;
    default:
        if (key->words && item.number < 0)
            toml_write_string(out, key->words[-1 - item.number]);
        else
            buffer_printf(out, "%d", item.number);
    }
}

void key_write(Buffer *out, const Key *key, const Value *value, const char *folder)
{
    if (!is_list(key)) {
        write_item(out, key, *value, folder);
        return;
    }
    if (key->or_flag && !value->count) {
        buffer_add_text(out, value->number ? "true" : "false");
        return;
    }
    buffer_add_byte(out, '[');
    for (size_t i = 0; i < value->count; i++) {
        buffer_add_text(out, i ? ", " : "");
        write_item(out, key,
                   has_texts(key) ? (Value){.text = value->texts[i]}
                                  : (Value){.number = value->numbers[i]},
                   folder);
    }
    buffer_add_byte(out, ']');
}

static const char *describe_choices(Arena *arena, const Key *key)
{
    Texts choices = {0};
    for (const int32_t *allowed = key->allowed; allowed && *allowed != -1; allowed++)
        ARRAY_PUSH(arena, &choices, text_printf(arena, "%d", *allowed));
    if (!key->allowed && key->type != KEY_WORD)
        ARRAY_PUSH(arena, &choices,
                   key->max == INT32_MAX ? text_printf(arena, "%d or more", key->min)
                                         : text_printf(arena, "%d to %d", key->min, key->max));
    for (const char *const *word = key->words; word && *word; word++)
        ARRAY_PUSH(arena, &choices, text_printf(arena, "\"%s\"", *word));
    Buffer out = {.arena = arena};
    for (size_t i = 0; i < choices.count; i++)
        buffer_printf(&out, "%s%s",
                      i == 0                  ? ""
                      : i + 1 < choices.count ? ", "
                                              : " or ",
                      choices.items[i]);
    return buffer_text(&out);
}

const char *key_describe_values(Arena *arena, const Key *key)
{
    const char *count = key->length ? text_printf(arena, "%u ", key->length) : "";
    switch (key->type) {
    case KEY_FLAG:
        return "true or false";
    case KEY_TEXT:
        return "text";
    case KEY_PATH:
        return "a file";
    case KEY_PATHS:
        return text_printf(arena, "a list of %sfiles", count);
    case KEY_TEXTS:
        return text_printf(arena, "a list of %snames", count);
    case KEY_COLOR:
        return "a colour, \"#rrggbb\"";
    case KEY_COLORS:
        return text_printf(arena, "a list of %scolours, each \"#rrggbb\"", count);
    case KEY_INTS:
        return text_printf(arena, "%sa list of %snumbers, each %s",
                           key->or_flag ? "true, false, or " : "", count,
                           describe_choices(arena, key));
    default:
        return describe_choices(arena, key);
    }
}

const char *key_describe_default(Arena *arena, const Key *key)
{
    if (key->optional || key->required || is_list(key) || key->type == KEY_TEXT ||
        key->type == KEY_PATH)
        return NULL;
    Buffer out = {.arena = arena};
    write_item(&out, key, key_default(key), NULL);
    return buffer_text(&out);
}
