/* Settings files: typed values, checked against a kind's table of keys. */
#ifndef SETTINGS_SETTINGS_H
#define SETTINGS_SETTINGS_H

#include "base/task.h"
#include "base/text.h"

enum { SETTINGS_LARGEST_FILE = 1024 * 1024 };

typedef enum {
    KEY_FLAG,   /* number: 0 or 1 */
    KEY_INT,    /* number, from min to max and among `allowed`; or one of `words`, as -1, -2... */
    KEY_REAL,   /* real, from min to max; the default is fallback / 1000 */
    KEY_WORD,   /* number: the place in `words` */
    KEY_TEXT,   /* text */
    KEY_PATH,   /* text: a file that the asset reads, as seen from the working folder */
    KEY_PATHS,  /* texts: the same */
    KEY_INTS,   /* numbers, each from min to max */
    KEY_COLOR,  /* number: 0xRRGGBB, written "#rrggbb" */
    KEY_COLORS, /* numbers: the same */
    KEY_TEXTS,  /* texts; one string alone is a list of one, and is not split */
} KeyType;

/* NOLINTNEXTLINE(clang-analyzer-optin.performance.Padding): in the order that tables write them */
typedef struct {
    const char *name;
    KeyType type;
    const char *help; /* one short line, without the range or the default */
    int32_t fallback, min, max;
    const int32_t *allowed;   /* KEY_INT: ends with -1; or NULL */
    const char *const *words; /* ends with NULL; or NULL */
    unsigned length;          /* a list must have so many items; 0 for any number */
    bool optional;            /* has no default: look at Value.given */
    bool required;
    const char *why; /* added to the message about a value out of range; or NULL */
    bool or_flag;    /* KEY_INTS: it may be true or false instead, as `number` with no items */
    bool inert;      /* taken for the sake of the SDK's files, and left out of the help */
} Key;

/* The keys of one [table], and the [[tables]] that may be repeated after it. */
typedef struct KeyTable {
    const char *name;
    const Key *keys;
    size_t key_count;
    const struct KeyTable *lists;
    size_t list_count;
    /* Of a list whose entries name files: the tables that their own settings may have, then NULL.
     */
    const struct KeyTable *const *own_tables;
    /* Any other key in the table is an entry of the first list. Its name sets that list's first
     * key, and its value the second; or its value is a table of the list's keys. */
    bool has_named_entries;
} KeyTable;

typedef struct {
    int32_t number;
    uint32_t line;  /* 0 for a default or an option */
    uint32_t count; /* of numbers or texts */
    bool given;
    union {
        double real;
        const char *text; /* NULL unless given */
        const char **texts;
        int32_t *numbers;
    };
    const uint32_t *lines; /* of each byte of a text that is written in three quotes; or NULL */
} Value;

/* One repeated table. */
typedef struct {
    size_t list; /* which of KeyTable.lists */
    unsigned line;
    Value *values;
} SettingsEntry;

typedef struct {
    const char *path; /* the settings file; NULL if there is none */
    const char *name; /* the top-level `name`, a valid C identifier; or NULL */
    const char *stem; /* the top-level `stem`, which its files are named by; or NULL */
    const KeyTable *table;
    Value *values;                /* one per key, in the table's order */
    ARRAY(SettingsEntry) entries; /* in the file's order */
} Settings;

/* A parsed file whose kind is not known yet. */
typedef struct {
    const char *path;
    const char *tool; /* the top-level `tool` if it is a string, or NULL */
    unsigned tool_line;
    const char *table; /* the first [table], or NULL */
    unsigned table_line;
    const struct TomlValue *toml;
} SettingsFile;

/* Checks the syntax alone. `content` must last until settings_bind, whose result does not point
 * into it. After a refusal, `file` has the tool and the table if they came before the fault. */
bool settings_parse(Task *task, const char *path, Bytes content, SettingsFile *file);

/* Checks every key and value. Does not ask for required keys, since options may follow. */
bool settings_bind(Task *task, const SettingsFile *file, const KeyTable *table, Settings *settings);

/* By a key's name; NULL if the table has none such. */
const Key *key_find(const KeyTable *table, const char *name);
Value *settings_value(const Settings *settings, const char *name);

/* A copy that may be changed. */
Value *values_copy(Arena *arena, const Value *values, size_t count);

/* Every key at its default. */
Settings settings_defaults(Arena *arena, const KeyTable *table);

/* Refuses settings that lack a required key. `subject` is the file to name. */
bool settings_check_required(Task *task, const Settings *settings, const char *subject);

/* Sets one key from the command line. `words` holds what followed the option: nothing or
 * true/false for a flag; for a list, several words or one with commas (numbers: also `x` or
 * spaces). A bad value is refused as it is in a file, naming `subject`. */
bool settings_set_option(Task *task, Settings *settings, size_t key, const Texts *words,
                         const char *subject);

/* The text of the file at `path` once the values set by options are written into it, keeping its
 * comments, line ends and other keys. `old` is its present text, empty for a new file.
 * `tool` is the whole name, such as "opensnes-image". */
bool settings_rewrite(Task *task, const Settings *settings, const char *tool, const char *path,
                      Bytes old, Bytes *updated);

/* For help and messages: "2, 4 or 8", "0 to 64", "a file"; and the default as TOML, or NULL. */
const char *key_describe_values(Arena *arena, const Key *key);
const char *key_describe_default(Arena *arena, const Key *key);

#endif
