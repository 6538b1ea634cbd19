#include "product/stats.h"

#include <jansson.h>
#include <stdlib.h>
#include <string.h>

static void release(void *json)
{
    json_decref(json);
}

static json_t *owned(Arena *arena, json_t *json)
{
    arena_on_free(arena, release, json);
    return json;
}

static json_t *root_of(Stats *stats)
{
    if (!stats->json)
        stats->json = owned(stats->arena, json_object());
    return stats->json;
}

static void add(Stats *stats, const char *key, json_t *value)
{
    if (key)
        json_object_set_new(root_of(stats), key, value);
    else
        json_array_append_new(stats->json, value);
}

void stats_int(Stats *stats, const char *key, int64_t number)
{
    add(stats, key, json_integer(number));
}

void stats_real(Stats *stats, const char *key, double real)
{
    add(stats, key, json_real(real));
}

void stats_flag(Stats *stats, const char *key, bool flag)
{
    add(stats, key, json_boolean(flag));
}

/* JSON holds only Unicode, and a file name may be any bytes: those that are not become `?`. */
void stats_text(Stats *stats, const char *key, const char *text)
{
    size_t length = strlen(text);
    char *copy = text_copy(stats->arena, text, length);
    for (size_t at = 0; (at += text_utf8_prefix(copy + at, length - at)) < length;)
        copy[at] = '?';
    add(stats, key, json_string(copy));
}

static Stats *add_child(Stats *stats, const char *key, json_t *json)
{
    Stats *child = ARENA_NEW(stats->arena, Stats, 1);
    *child = (Stats){stats->arena, owned(stats->arena, json)};
    add(stats, key, json_incref(json));
    return child;
}

Stats *stats_group(Stats *stats, const char *key)
{
    return add_child(stats, key, json_object());
}

Stats *stats_list(Stats *stats, const char *key)
{
    return add_child(stats, key, json_array());
}

void stats_append(Stats *stats, const Stats *more)
{
    json_object_update(root_of(stats), more->json);
}

static const char *dump(Arena *arena, const json_t *json, size_t flags)
{
    char *text = json_dumps(json, JSON_COMPACT | JSON_ENCODE_ANY | flags);
    arena_on_free(arena, free, text);
    return text ? text : "";
}

void stats_archive(Archive *archive, Stats *stats)
{
    Arena *arena = archive->out.arena;
    const char *text = archive->in ? NULL : dump(arena, root_of(stats), 0);
    archive_text(archive, &text);
    if (archive->in)
        *stats = (Stats){arena, owned(arena, json_loads(text, 0, NULL))};
}

const char *stats_value(const Stats *stats, const char *key)
{
    const json_t *json = stats->json;
    Texts steps = text_split(stats->arena, key, ".");
    FOR_EACH (step, steps)
        json = json_object_get(json, *step);
    return !json || json_is_string(json) ? json_string_value(json) : dump(stats->arena, json, 0);
}

void stats_write_json(Buffer *out, const Stats *stats)
{
    buffer_printf(out, "%s\n", dump(stats->arena, stats->json, JSON_REAL_PRECISION(6)));
}
