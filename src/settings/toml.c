/* TOML's statements, on inih. Left to itself, inih misreads TOML and reports success: it keeps
 * `# comment` in a value, cuts at `;` and at 200 bytes, joins indented lines and loses empty
 * tables. So it is handed the head of one statement at a time, `[table]` or `key=`, and its
 * handler takes the value from the file itself. */
#include "settings/toml.h"

#include "base/text.h"
#include "settings/toml_value.h"

#include <ini.h>
#include <string.h>

typedef struct {
    Scanner scanner;
    Toml *top, *table;
    size_t table_count;
    bool in_header; /* inih has a table's name, and has not yet told the handler */
    bool repeated;  /* that table's */
    bool failed;
} Parser;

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
    return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || (c >= '0' && c <= '9') || c == '-' ||
           c == '_';
}

/* Copies a key's or a table's name to `out`, and moves that on. */
static bool scan_name(Scanner *scanner, const char *wanted, char **out)
{
    scan_spaces(scanner);
    char quote = scan_peek(scanner);
    bool quoted = scan_accept(scanner, '"') || scan_accept(scanner, '\'');
    const char *start = scanner->at;
    while (is_name_character(scan_peek(scanner)))
        scanner->at++;
    size_t length = (size_t)(scanner->at - start);
    if (quoted && (length == 0 || !scan_accept(scanner, quote)))
        return scan_refuse(scanner, "such a name is not supported; use letters, digits, - and _");
    if (length == 0)
        return scan_refuse_unexpected(scanner, wanted);
    if (length > TOML_LONGEST_NAME)
        return scan_refuse(scanner, "names above %d letters are not supported", TOML_LONGEST_NAME);
    scan_spaces(scanner);
    if (scan_peek(scanner) == '.')
        return scan_refuse(scanner, "dotted names are not supported; write a [table] line, and its "
                                    "keys below it");
    *out = (char *)memcpy(*out, start, length) + length;
    return true;
}

static bool scan_head(Parser *parser, char *out)
{
    Scanner *scanner = &parser->scanner;
    parser->in_header = scan_accept(scanner, '[');
    if (parser->in_header) {
        parser->repeated = scan_accept(scanner, '[');
        *out++ = '[';
        if (!scan_name(scanner, "a table's name", &out))
            return false;
        if (!scan_accept(scanner, ']') || (parser->repeated && !scan_accept(scanner, ']')))
            return scan_refuse_unexpected(scanner, "] after the table's name");
    } else if (!scan_name(scanner, "`key = value` or `[table]`", &out)) {
        return false;
    } else if (!scan_accept(scanner, '=')) {
        return scan_refuse_unexpected(scanner, "= after the key");
    }
    memcpy(out, parser->in_header ? "]" : "=", 2);
    return true;
}

static char *read_statement(char *line, int room, void *context)
{
    Parser *parser = context;
    if (parser->failed || room < TOML_LONGEST_NAME + (int)sizeof "[]")
        return NULL;
    /* inih reports a table only along with a key, so each gets one that TOML cannot spell. */
    if (parser->in_header)
        return memcpy(line, "@=", sizeof "@=");
    scan_blank_lines(&parser->scanner);
    if (parser->scanner.at == parser->scanner.end)
        return NULL;
    parser->failed = !scan_head(parser, line);
    return parser->failed ? NULL : line;
}

static bool end_statement(Scanner *scanner, const char **line_end)
{
    scan_comment(scanner);
    *line_end = scanner->at;
    return scan_at_line_end(scanner) || scan_refuse_unexpected(scanner, "the end of the line");
}

static bool add_table(Parser *parser, const char *name)
{
    Scanner *scanner = &parser->scanner;
    parser->in_header = false;
    if (++parser->table_count > TOML_MOST_TABLES)
        return scan_refuse(scanner, "more than %d tables are not supported", TOML_MOST_TABLES);
    const TomlPair *key = toml_find(parser->top, name);
    if (key)
        return scan_refuse(scanner, "`%s` is already a key, on line %u; remove one of them", name,
                           key->value.line);
    for (const Toml *other = parser->top->next; other; other = other->next)
        if (!(other->repeated && parser->repeated) && text_equal(other->name, name))
            return scan_refuse(scanner, "[%s] is already on line %u; join the two", name,
                               other->line);
    Arena *arena = &scanner->task->arena;
    Toml *table = ARENA_RAW(arena, Toml, 1);
    *table = (Toml){text_copy(arena, name, strlen(name)), .line = scanner->line,
                    .repeated = parser->repeated};
    parser->table->next = table;
    parser->table = table;
    return end_statement(scanner, &table->line_end);
}

static bool add_pair(Parser *parser, const char *name)
{
    Scanner *scanner = &parser->scanner;
    TomlPair **link = &parser->table->pairs;
    for (size_t count = 1; *link; link = &(*link)->next) {
        if (text_equal((*link)->name, name))
            return scan_refuse(scanner, "`%s` is already set on line %u; keep one of the two", name,
                               (*link)->value.line);
        if (++count > TOML_MOST_KEYS)
            return scan_refuse(scanner, "more than %d keys in a table are not supported",
                               TOML_MOST_KEYS);
    }
    Arena *arena = &scanner->task->arena;
    TomlPair *pair = ARENA_RAW(arena, TomlPair, 1);
    *pair = (TomlPair){.name = text_copy(arena, name, strlen(name))};
    scan_spaces(scanner);
    if (!scan_value(scanner, &pair->value))
        return false;
    *link = pair;
    return end_statement(scanner, &pair->line_end);
}

static int on_statement(void *context, const char *table, const char *key, const char *value)
{
    Parser *parser = context;
    (void)value;
    parser->failed = !(parser->in_header ? add_table(parser, table) : add_pair(parser, key));
    return !parser->failed;
}

size_t toml_bom_length(Bytes content)
{
    static const uint8_t BOM[] = {0xEF, 0xBB, 0xBF};
    return content.size >= sizeof BOM && !memcmp(content.data, BOM, sizeof BOM) ? sizeof BOM : 0;
}

bool toml_parse(Task *task, const char *path, Bytes content, const Toml **toml)
{
    const char *text = content.size ? (const char *)content.data : "";
    Toml *top = ARENA_NEW(&task->arena, Toml, 1);
    Parser parser = {{task, path, text, text + content.size, 1}, .top = top, .table = top};
    *toml = top;
    if (!check_encoding(task, path, content))
        return false;
    parser.scanner.at += toml_bom_length(content);
    int fault = ini_parse_stream(read_statement, &parser, on_statement, &parser);
    if (!parser.failed && (fault || parser.scanner.at != parser.scanner.end))
        return scan_refuse(&parser.scanner, "this build of inih cannot read the line");
    return !parser.failed;
}

const TomlPair *toml_find(const Toml *table, const char *name)
{
    const TomlPair *pair = table->pairs;
    while (pair && !text_equal(pair->name, name))
        pair = pair->next;
    return pair;
}
