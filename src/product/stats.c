#include "product/stats.h"

#include "base/text.h"

#include <inttypes.h>
#include <jansson.h>
#include <string.h>

void stats_int(Stats *stats, const char *key, int64_t number)
{
    ARRAY_PUSH(stats->arena, stats, (Statistic){key, STAT_INT, .number = number});
}

void stats_real(Stats *stats, const char *key, double real)
{
    ARRAY_PUSH(stats->arena, stats, (Statistic){key, STAT_REAL, .real = real});
}

void stats_flag(Stats *stats, const char *key, bool flag)
{
    ARRAY_PUSH(stats->arena, stats, (Statistic){key, STAT_FLAG, .number = flag});
}

void stats_text(Stats *stats, const char *key, const char *text)
{
    ARRAY_PUSH(stats->arena, stats, (Statistic){key, STAT_TEXT, .text = text});
}

static Stats *add_children(Stats *stats, const char *key, StatisticType type)
{
    Stats *children = ARENA_NEW(stats->arena, Stats, 1);
    children->arena = stats->arena;
    ARRAY_PUSH(stats->arena, stats, (Statistic){key, type, .children = children});
    return children;
}

Stats *stats_group(Stats *stats, const char *key)
{
    return add_children(stats, key, STAT_GROUP);
}

Stats *stats_list(Stats *stats, const char *key)
{
    return add_children(stats, key, STAT_LIST);
}

void stats_append(Stats *stats, const Stats *more)
{
    for (size_t i = 0; i < more->count; i++)
        ARRAY_PUSH(stats->arena, stats, more->items[i]);
}

void stats_archive(Archive *archive, Stats *stats)
{
    stats->arena = archive->out.arena;
    ARCHIVE_EACH (archive, statistic, *stats) {
        ARCHIVE_VALUE(archive, *statistic);
        archive_text(archive, &statistic->key);
        if (statistic->type == STAT_TEXT)
            archive_text(archive, &statistic->text);
        if (statistic->type >= STAT_GROUP && archive->in)
            statistic->children = ARENA_NEW(stats->arena, Stats, 1);
        if (statistic->type >= STAT_GROUP)
            stats_archive(archive, statistic->children);
    }
}

const Statistic *stats_find(const Stats *stats, const char *key)
{
    for (size_t i = 0; i < stats->count; i++)
        if (text_equal(stats->items[i].key, key))
            return &stats->items[i];
    return NULL;
}

const char *stats_value(const Stats *stats, const char *key)
{
    size_t length = strcspn(key, ".");
    const Statistic *found = stats_find(stats, text_copy(stats->arena, key, length));
    if (!found || found->type == STAT_LIST)
        return NULL;
    if (found->type == STAT_GROUP)
        return key[length] ? stats_value(found->children, key + length + 1) : NULL;
    return found->type == STAT_TEXT   ? found->text
           : found->type == STAT_FLAG ? (found->number ? "true" : "false")
           : found->type == STAT_REAL ? text_printf(stats->arena, "%g", found->real)
                                      : text_printf(stats->arena, "%" PRId64, found->number);
}

/* JSON holds only Unicode, and a file name may be any bytes: those that are not become `?`. */
static json_t *json_text(Arena *arena, const char *text)
{
    size_t length = strlen(text);
    char *copy = text_copy(arena, text, length);
    for (size_t at = 0; (at += text_utf8_prefix(copy + at, length - at)) < length;)
        copy[at] = '?';
    return json_string(copy);
}

static json_t *json_children(const Stats *stats, StatisticType type)
{
    json_t *parent = type == STAT_LIST ? json_array() : json_object();
    for (size_t i = 0; i < stats->count; i++) {
        const Statistic *statistic = &stats->items[i];
        json_t *value = statistic->type == STAT_INT    ? json_integer(statistic->number)
                        : statistic->type == STAT_REAL ? json_real(statistic->real)
                        : statistic->type == STAT_FLAG ? json_boolean(statistic->number)
                        : statistic->type == STAT_TEXT
                            ? json_text(stats->arena, statistic->text)
                            : json_children(statistic->children, statistic->type);
        if (type == STAT_LIST)
            json_array_append_new(parent, value);
        else
            json_object_set_new(parent, statistic->key, value);
    }
    return parent;
}

static int add_to_buffer(const char *text, size_t size, void *out)
{
    buffer_add(out, text, size);
    return 0;
}

void stats_write_json(Buffer *out, const Stats *stats)
{
    json_t *root = json_children(stats, STAT_GROUP);
    json_dump_callback(root, add_to_buffer, out, JSON_COMPACT | JSON_REAL_PRECISION(6));
    json_decref(root);
    buffer_add_byte(out, '\n');
}
