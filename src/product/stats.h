/* Named figures about an asset, for --json, `inspect` and the report. */
#ifndef PRODUCT_STATS_H
#define PRODUCT_STATS_H

#include "base/archive.h"

typedef enum { STAT_INT, STAT_REAL, STAT_FLAG, STAT_TEXT, STAT_GROUP, STAT_LIST } StatisticType;

typedef struct Statistic Statistic;

/* Starts as `(Stats){.arena = arena}`. Keys and texts are not copied. */
typedef struct {
    Arena *arena;
    Statistic *items;
    size_t count, capacity;
} Stats;

struct Statistic {
    const char *key; /* as in JSON; NULL in a list */
    StatisticType type;
    union {
        int64_t number; /* also a flag */
        double real;
        const char *text;
        Stats *children;
    };
};

void stats_int(Stats *stats, const char *key, int64_t number);
void stats_real(Stats *stats, const char *key, double real);
void stats_flag(Stats *stats, const char *key, bool flag);
void stats_text(Stats *stats, const char *key, const char *text);

/* Each adds an empty member, and returns it to be filled. */
Stats *stats_group(Stats *stats, const char *key);
Stats *stats_list(Stats *stats, const char *key);

/* Adds each of `more`, which must last as long. */
void stats_append(Stats *stats, const Stats *more);

void stats_archive(Archive *archive, Stats *stats);

/* NULL if there is none. */
const Statistic *stats_find(const Stats *stats, const char *key);

/* As text; `key` may be "group.key". NULL if there is none. */
const char *stats_value(const Stats *stats, const char *key);

/* As one JSON object on one line. */
void stats_write_json(Buffer *out, const Stats *stats);

#endif
