#include "product/kind.h"

const Kind *kind_find(Kinds kinds, const char *tool, const char *table)
{
    for (Kinds kind = kinds; *kind; kind++)
        if (text_equal((*kind)->tool, tool) && text_equal((*kind)->table.name, table))
            return *kind;
    return NULL;
}

bool kind_set_key(Task *task, Asset *asset, const char *name, const char *word)
{
    size_t key = 0;
    while (!text_equal(asset->kind->table.keys[key].name, name))
        key++;
    return settings_set_option(task, &asset->settings, key, &(Texts){&word, 1, 1}, asset->path);
}

static bool is_letter(char c)
{
    return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z');
}

static bool is_digit(char c)
{
    return c >= '0' && c <= '9';
}

const char *kind_symbol(Arena *arena, const char *stem)
{
    /* No symbol starts with a digit, and WLA-DX hides a label that starts with `_`. */
    const char *prefix = is_letter(stem[0]) ? "" : "asset_";
    char *symbol = text_join(arena, prefix, stem);
    for (char *at = symbol; *at; at++)
        if (!is_letter(*at) && !is_digit(*at))
            *at = '_';
    return symbol;
}
