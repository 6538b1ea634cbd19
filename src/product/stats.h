/* Named figures about an asset, for --json, `inspect` and the report. */
#ifndef PRODUCT_STATS_H
#define PRODUCT_STATS_H

#include "base/archive.h"

/* A JSON object or array. Starts as `(Stats){.arena = arena}`, and is freed with that arena. */
typedef struct {
    Arena *arena;
    struct json_t *json;
} Stats;

/* `key` is NULL in a list. */
void stats_int(Stats *stats, const char *key, int64_t number);
void stats_real(Stats *stats, const char *key, double real);
void stats_flag(Stats *stats, const char *key, bool flag);
void stats_text(Stats *stats, const char *key, const char *text);

/* Each adds an empty member, and returns it to be filled. */
Stats *stats_group(Stats *stats, const char *key);
Stats *stats_list(Stats *stats, const char *key);

/* Adds each of `more`, whose arena may then be freed. */
void stats_append(Stats *stats, const Stats *more);

void stats_archive(Archive *archive, Stats *stats);

/* As text; `key` may be "group.key". NULL if there is none. */
const char *stats_value(const Stats *stats, const char *key);

/* As one JSON object on one line. */
void stats_write_json(Buffer *out, const Stats *stats);

#endif
