/* TOML 1.0 as a tree that knows where each value stands in the file. Dates, inf and nan are
 * refused by name, never misread. */
#ifndef SETTINGS_TOML_H
#define SETTINGS_TOML_H

#include "base/task.h"

/* The counts bound the search for repeated names. */
enum { TOML_LONGEST_NAME = 64, TOML_MOST_KEYS = 8192, TOML_MOST_ITEMS = 4096, TOML_DEEPEST = 16 };

typedef enum {
    TOML_STRING,
    TOML_INTEGER,
    TOML_FLOAT,
    TOML_BOOLEAN,
    TOML_ARRAY,
    TOML_TABLE
} TomlType;

/* How a table or an array was written, which decides what may still be added to it. */
typedef enum {
    TOML_INLINE, /* { a = 1 } or [1, 2] */
    TOML_HEADER, /* [a] or [[a]] */
    TOML_DOTTED, /* the a of a.b = 1 */
    TOML_IMPLIED /* the a of [a.b] */
} TomlForm;

typedef struct TomlValue {
    TomlType type;
    TomlForm form;
    uint32_t line;
    const char *source; /* as written, in the file's content; not terminated */
    uint32_t length;
    uint32_t count; /* of an array's or a table's items */
    union {
        const char *text;
        int64_t integer; /* also a boolean */
        double real;
        struct TomlValue *first;
    };
    union {
        const uint32_t *lines; /* of each byte of a string in three quotes; or NULL */
        struct TomlValue *last;
    };
    const char *end;  /* of a table: the place in the file after its last key and any comment */
    const char *name; /* in its table */
    struct TomlValue *next;
} TomlValue;

/* The result points into `content`. After a refusal it holds what came before the fault. */
bool toml_parse(Task *task, const char *path, Bytes content, const TomlValue **top);

/* Of the byte-order mark that some editors put first, or 0. */
size_t toml_bom_length(Bytes content);

/* NULL if the table has no such key. */
TomlValue *toml_find(const TomlValue *table, const char *name);

/* A boolean or a number if `word` is spelled as one; otherwise a string. */
TomlValue toml_word(Arena *arena, const char *word, size_t length);

/* With quotes and escapes. `text` must be UTF-8. */
void toml_write_string(Buffer *out, const char *text);

#endif
