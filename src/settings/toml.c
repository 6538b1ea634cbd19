/* TOML's keys, tables and lists, on inih. Left to itself, inih misreads TOML and reports success:
 * it keeps `# comment` in a value, cuts at `;` and at 200 bytes, joins indented lines and loses
 * empty tables. So it is handed the head of one statement at a time, `[table]` or `key=`, and its
 * handler takes the value from the file itself. */
#include "settings/toml.h"

#include "base/text.h"
#include "settings/toml_value.h"

#include <ctype.h>
#include <ini.h>
#include <string.h>

/* The parts of a.b.c. */
typedef struct {
    const char *names[TOML_DEEPEST];
    size_t count;
} KeyPath;

typedef struct {
    Scanner scanner;
    unsigned key_count, depth;
    TomlValue *top, *table;
    /* Of the statement whose head inih has. */
    KeyPath path;
    bool in_header, repeated;
    bool failed;
} Parser;

/* A name that TOML cannot spell without quotes. It stands for one that inih would cut or split. */
#define STAND_IN "@"
enum { INIH_LONGEST_NAME = 48 };

static bool check_encoding(Task *task, const char *path, Bytes content)
{
    const uint8_t *data = content.data;
    if (content.size >= 2 &&
        (!data[0] != !data[1] || !memcmp(data, "\xFF\xFE", 2) || !memcmp(data, "\xFE\xFF", 2)))
        return task_refuse(task, path, "is saved as UTF-16 (\"Unicode\"); save it as UTF-8");
    unsigned line = 1;
    size_t utf8_end = 0;
    for (size_t i = 0; i < content.size; i++) {
        uint8_t c = data[i];
        if ((c >= ' ' && c < 0x7F) || c == '\t')
            continue;
        if (c == '\n') {
            line++;
        } else if (c == '\r') {
            if (i + 1 == content.size || data[i + 1] != '\n')
                return task_refuse_line(task, path, line,
                                        "the line ends in a lone CR; save the file with LF or "
                                        "CRLF line ends");
        } else if (c <= 0x7F) {
            return task_refuse_line(task, path, line,
                                    "the line holds the control character 0x%02X; remove it", c);
        } else if (i >= utf8_end) {
            utf8_end = i + text_utf8_prefix((const char *)data + i, content.size - i);
            if (utf8_end == i)
                return task_refuse_line(task, path, line,
                                        "the byte 0x%02X is not UTF-8; save the file as UTF-8", c);
        }
    }
    return true;
}

static bool is_name_character(char c)
{
    return isalnum((uint8_t)c) || c == '-' || c == '_';
}

static bool scan_name(Scanner *scanner, const char *wanted, const char **name)
{
    scan_spaces(scanner);
    const char *start = scanner->at;
    TomlValue quoted;
    if (scan_peek(scanner) == '"' || scan_peek(scanner) == '\'') {
        if (!scan_string(scanner, &quoted))
            return false;
        bool plain = !quoted.lines;
        for (const char *c = *name = quoted.text; *c; c++)
            plain &= (uint8_t)*c >= ' ';
        if (!plain)
            return scan_refuse(scanner,
                               "such a name is not supported; use letters, digits, - and _");
    } else {
        while (is_name_character(scan_peek(scanner)))
            scanner->at++;
        if (scanner->at == start)
            return scan_refuse_unexpected(scanner, wanted);
        *name = text_copy(&scanner->task->arena, start, (size_t)(scanner->at - start));
    }
    scan_spaces(scanner);
    return strlen(*name) <= TOML_LONGEST_NAME ||
           scan_refuse(scanner, "names above %d letters are not supported", TOML_LONGEST_NAME);
}

static bool refuse_depth(Scanner *scanner)
{
    return scan_refuse(scanner, "more than %d levels of tables and lists are not supported",
                       TOML_DEEPEST);
}

static bool scan_path(Parser *parser, const char *wanted, KeyPath *path)
{
    Scanner *scanner = &parser->scanner;
    path->count = 0;
    do {
        if (path->count == TOML_DEEPEST)
            return refuse_depth(scanner);
        if (++parser->key_count > TOML_MOST_KEYS)
            return scan_refuse(scanner, "more than %d keys and tables in a file are not supported",
                               TOML_MOST_KEYS);
        if (!scan_name(scanner, wanted, &path->names[path->count++]))
            return false;
        wanted = "a name after the dot";
    } while (scan_accept(scanner, '.'));
    return true;
}

static TomlValue *append(Scanner *scanner, TomlValue *parent, const char *name, TomlValue value)
{
    TomlValue *item = ARENA_RAW(&scanner->task->arena, TomlValue, 1);
    *item = value;
    item->name = name;
    *(parent->count++ ? &parent->last->next : &parent->first) = item;
    return parent->last = item;
}

static TomlValue new_container(const Scanner *scanner, TomlType type, TomlForm form)
{
    return (TomlValue){type, form, scanner->line, .source = scanner->at, .end = scanner->at};
}

static bool refuse_repeat(Scanner *scanner, const TomlValue *first)
{
    if (first->form == TOML_INLINE)
        return scan_refuse(scanner, "`%s` is already set on line %u; keep one of the two",
                           first->name, first->line);
    return scan_refuse(scanner, "[%s] is already on line %u; join the two", first->name,
                       first->line);
}

/* Moves `table` in to the one that holds the path's last name. `form` is of those that it makes. */
static bool enter_path(Scanner *scanner, const KeyPath *path, TomlForm form, TomlValue **table)
{
    for (size_t i = 0; i + 1 < path->count; i++) {
        TomlValue *inner = toml_find(*table, path->names[i]);
        if (!inner)
            inner =
                append(scanner, *table, path->names[i], new_container(scanner, TOML_TABLE, form));
        if (inner->form == TOML_INLINE || (form == TOML_DOTTED && inner->form != TOML_DOTTED))
            return refuse_repeat(scanner, inner);
        *table = inner->type == TOML_ARRAY ? inner->last : inner;
    }
    return true;
}

static bool scan_value(Parser *parser, TomlValue *value);

static bool scan_key(Parser *parser, const char *wanted, KeyPath *path)
{
    Scanner *scanner = &parser->scanner;
    return scan_path(parser, wanted, path) &&
           (scan_accept(scanner, '=') || scan_refuse_unexpected(scanner, "= after the key"));
}

/* After the key and its =. */
static bool add_pair(Parser *parser, TomlValue *table, const KeyPath *path)
{
    Scanner *scanner = &parser->scanner;
    if (!enter_path(scanner, path, TOML_DOTTED, &table))
        return false;
    const char *name = path->names[path->count - 1];
    const TomlValue *first = toml_find(table, name);
    if (first)
        return refuse_repeat(scanner, first);
    TomlValue value;
    scan_spaces(scanner);
    if (!scan_value(parser, &value))
        return false;
    append(scanner, table, name, value);
    return true;
}

static bool scan_inline_table(Parser *parser, TomlValue *table)
{
    Scanner *scanner = &parser->scanner;
    scanner->at++;
    *table = new_container(scanner, TOML_TABLE, TOML_INLINE);
    scan_spaces(scanner);
    while (!scan_accept(scanner, '}')) {
        bool may_go_on = !table->count || scan_accept(scanner, ',');
        scan_comment(scanner);
        if (scan_at_line_end(scanner) || scan_peek(scanner) == '}')
            return scan_refuse(scanner,
                               "a table in braces ends with } on the line where it starts, "
                               "and has no comma after its last key");
        if (!may_go_on)
            return scan_refuse_unexpected(scanner, "a comma or the } that ends the table");
        KeyPath path;
        if (!scan_key(parser, "`key = value`", &path) || !add_pair(parser, table, &path))
            return false;
        table->end = scanner->at;
        scan_spaces(scanner);
    }
    return true;
}

static bool scan_array(Parser *parser, TomlValue *array)
{
    Scanner *scanner = &parser->scanner;
    *array = new_container(scanner, TOML_ARRAY, TOML_INLINE);
    scanner->at++;
    for (bool may_go_on = true;; may_go_on = scan_accept(scanner, ',')) {
        scan_blank_lines(scanner);
        if (scan_accept(scanner, ']'))
            return true;
        if (scanner->at == scanner->end)
            return task_refuse_line(scanner->task, scanner->path, array->line,
                                    "the list never ends; close it with ]");
        if (!may_go_on)
            return scan_refuse_unexpected(scanner, "a comma or the ] that ends the list");
        if (array->count == TOML_MOST_ITEMS)
            return scan_refuse(scanner, "more than %d items in a list are not supported",
                               TOML_MOST_ITEMS);
        TomlValue item;
        if (!scan_value(parser, &item))
            return false;
        append(scanner, array, NULL, item);
        scan_blank_lines(scanner);
    }
}

static bool scan_value(Parser *parser, TomlValue *value)
{
    Scanner *scanner = &parser->scanner, start = *scanner;
    if (++parser->depth > TOML_DEEPEST)
        return refuse_depth(scanner);
    char c = scan_peek(scanner);
    if (!(c == '{'                ? scan_inline_table(parser, value)
          : c == '['              ? scan_array(parser, value)
          : c == '"' || c == '\'' ? scan_string(scanner, value)
                                  : scan_word(scanner, value)))
        return false;
    parser->depth--;
    value->line = start.line;
    value->source = start.at;
    value->length = (uint32_t)(scanner->at - start.at);
    return true;
}

/* After its header. It becomes the table that takes keys. */
static bool open_table(Parser *parser)
{
    Scanner *scanner = &parser->scanner;
    bool repeated = parser->repeated;
    TomlValue *outer = parser->top;
    if (!enter_path(scanner, &parser->path, TOML_IMPLIED, &outer))
        return false;
    const char *name = parser->path.names[parser->path.count - 1];
    TomlValue *named = toml_find(outer, name);
    TomlValue fresh = new_container(scanner, TOML_TABLE, TOML_HEADER);
    if (!named)
        named = append(scanner, outer, name,
                       repeated ? new_container(scanner, TOML_ARRAY, TOML_HEADER) : fresh);
    else if (repeated ? named->type != TOML_ARRAY || named->form != TOML_HEADER
                      : named->form != TOML_IMPLIED)
        return refuse_repeat(scanner, named);
    named->form = TOML_HEADER;
    parser->table = repeated ? append(scanner, named, NULL, fresh) : named;
    return true;
}

static bool scan_head(Parser *parser)
{
    Scanner *scanner = &parser->scanner;
    parser->in_header = scan_accept(scanner, '[');
    if (!parser->in_header)
        return scan_key(parser, "`key = value` or `[table]`", &parser->path);
    parser->repeated = scan_accept(scanner, '[');
    return scan_path(parser, "a table's name", &parser->path) &&
           ((scan_accept(scanner, ']') && (!parser->repeated || scan_accept(scanner, ']'))) ||
            scan_refuse_unexpected(scanner, "] after the table's name"));
}

static char *read_statement(char *line, int room, void *context)
{
    Parser *parser = context;
    if (parser->failed || room < INIH_LONGEST_NAME + (int)sizeof "[]")
        return NULL;
    /* inih reports a table only along with a key. */
    if (parser->in_header)
        return memcpy(line, STAND_IN "=", sizeof STAND_IN "=");
    scan_blank_lines(&parser->scanner);
    if (parser->scanner.at == parser->scanner.end)
        return NULL;
    parser->failed = !scan_head(parser);
    if (parser->failed)
        return NULL;
    const char *name = parser->path.names[parser->path.count - 1];
    size_t plain = 0;
    while (is_name_character(name[plain]))
        plain++;
    if (plain == 0 || name[plain] || plain > INIH_LONGEST_NAME)
        name = STAND_IN;
    stpcpy(stpcpy(stpcpy(line, parser->in_header ? "[" : ""), name), parser->in_header ? "]" : "=");
    return line;
}

static bool end_statement(Parser *parser)
{
    Scanner *scanner = &parser->scanner;
    scan_comment(scanner);
    TomlValue *grown = parser->table;
    grown->end = scanner->at;
    for (size_t i = 0; !parser->in_header && i + 1 < parser->path.count; i++) {
        grown = toml_find(grown, parser->path.names[i]);
        grown->end = scanner->at;
    }
    parser->in_header = false;
    return scan_at_line_end(scanner) || scan_refuse_unexpected(scanner, "the end of the line");
}

static int on_statement(void *context, const char *table, const char *key, const char *value)
{
    Parser *parser = context;
    KeyPath *path = &parser->path;
    const char *name = parser->in_header ? table : key;
    (void)value;
    if (!text_equal(name, STAND_IN))
        path->names[path->count - 1] = text_copy(&parser->scanner.task->arena, name, strlen(name));
    parser->failed =
        !(parser->in_header ? open_table(parser) : add_pair(parser, parser->table, path)) ||
        !end_statement(parser);
    return !parser->failed;
}

size_t toml_bom_length(Bytes content)
{
    static const uint8_t BOM[] = {0xEF, 0xBB, 0xBF};
    return content.size >= sizeof BOM && !memcmp(content.data, BOM, sizeof BOM) ? sizeof BOM : 0;
}

bool toml_parse(Task *task, const char *path, Bytes content, const TomlValue **top)
{
    const char *text = content.size ? (const char *)content.data : "";
    Parser parser = {.scanner = {task, path, text, text + content.size, 1}};
    *top = parser.table = parser.top = ARENA_RAW(&task->arena, TomlValue, 1);
    *parser.top = new_container(&parser.scanner, TOML_TABLE, TOML_HEADER);
    if (!check_encoding(task, path, content))
        return false;
    parser.scanner.at += toml_bom_length(content);
    int fault = ini_parse_stream(read_statement, &parser, on_statement, &parser);
    if (!parser.failed && (fault || parser.scanner.at != parser.scanner.end))
        return scan_refuse(&parser.scanner, "this build of inih cannot read the line");
    return !parser.failed;
}

TomlValue *toml_find(const TomlValue *table, const char *name)
{
    TomlValue *item = table->first;
    while (item && (item->name[0] != name[0] || strcmp(item->name, name) != 0))
        item = item->next;
    return item;
}
