/* The part of TOML 1.0 that settings need. The rest is refused by name, never misread. */
#ifndef SETTINGS_TOML_H
#define SETTINGS_TOML_H

#include "base/task.h"

/* inih cuts a table's name at 49 bytes. The counts bound the search for repeated names. */
enum { TOML_LONGEST_NAME = 48, TOML_MOST_KEYS = 256, TOML_MOST_TABLES = 1024 };
enum { TOML_MOST_ITEMS = 4096 };

typedef enum { TOML_STRING, TOML_INTEGER, TOML_FLOAT, TOML_BOOLEAN, TOML_ARRAY } TomlType;

typedef struct TomlValue {
    TomlType type;
    uint32_t line;
    const char *source; /* as written, in the file's content; not terminated */
    uint32_t length;
    uint32_t count; /* of an array's items, which are not arrays */
    union {
        const char *text;
        int64_t integer; /* also a boolean */
        double real;
        struct TomlValue *first;
    };
    struct TomlValue *next; /* in its array */
} TomlValue;

typedef struct TomlPair {
    const char *name;
    const char *line_end; /* where the statement's last line ends, before any CR */
    TomlValue value;
    struct TomlPair *next;
} TomlPair;

/* A file is a chain of tables. The first has no name, and holds the keys above any header. */
typedef struct Toml {
    const char *name;
    const char *line_end; /* of the header */
    uint32_t line;
    bool repeated; /* [[name]] */
    TomlPair *pairs;
    struct Toml *next;
} Toml;

/* The result points into `content`. After a refusal it holds what came before the fault. */
bool toml_parse(Task *task, const char *path, Bytes content, const Toml **toml);

/* Of the byte-order mark that some editors put first, or 0. */
size_t toml_bom_length(Bytes content);

/* NULL if the table has no such key. */
const TomlPair *toml_find(const Toml *table, const char *name);

/* A boolean or a number if `word` is spelled as one; otherwise a string. */
TomlValue toml_word(Arena *arena, const char *word, size_t length);

/* With quotes and escapes. `text` must be UTF-8. */
void toml_write_string(Buffer *out, const char *text);

#endif
