/* Named figures about an asset, for --json, `inspect` and the report. */
#ifndef EMIT_FACTS_H
#define EMIT_FACTS_H

#include "base/buffer.h"

typedef enum { FACT_INT, FACT_REAL, FACT_FLAG, FACT_TEXT, FACT_GROUP, FACT_LIST } FactType;

typedef struct Fact Fact;

/* Starts as `(Facts){.arena = arena}`. Keys and texts are not copied. */
typedef struct {
    Arena *arena;
    Fact *items;
    size_t count, capacity;
} Facts;

struct Fact {
    const char *key; /* as in JSON; NULL in a list */
    FactType type;
    union {
        int64_t number; /* also a flag */
        double real;
        const char *text;
        Facts *children;
    };
};

void facts_int(Facts *facts, const char *key, int64_t number);
void facts_real(Facts *facts, const char *key, double real);
void facts_flag(Facts *facts, const char *key, bool flag);
void facts_text(Facts *facts, const char *key, const char *text);

/* Each adds an empty member, and returns it to be filled. */
Facts *facts_group(Facts *facts, const char *key);
Facts *facts_list(Facts *facts, const char *key);

/* Adds each of `more`, which must last as long. */
void facts_append(Facts *facts, const Facts *more);

/* NULL if there is none. */
const Fact *facts_find(const Facts *facts, const char *key);

/* As one JSON object on one line, or as indented lines for people. */
void facts_write_json(Buffer *out, const Facts *facts);
void facts_write_text(Buffer *out, const Facts *facts, unsigned indent);

#endif
