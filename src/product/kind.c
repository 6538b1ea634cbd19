#include "product/kind.h"

#include <ctype.h>

const Kind *kind_find(Kinds kinds, const char *tool, const char *table)
{
    for (Kinds kind = kinds; *kind; kind++)
        if (text_equal((*kind)->tool, tool) && text_equal((*kind)->table.name, table))
            return *kind;
    return NULL;
}

bool kind_set_key(Task *task, Asset *asset, const char *name, const char *word)
{
    size_t key = (size_t)(settings_value(&asset->settings, name) - asset->settings.values);
    return settings_set_option(task, &asset->settings, key, &(Texts){&word, 1, 1}, asset->path);
}

const char *kind_symbol(Arena *arena, const char *stem)
{
    /* No symbol starts with a digit, and WLA-DX hides a label that starts with `_`. */
    return text_symbol(arena, text_join(arena, isalpha((uint8_t)stem[0]) ? "" : "asset_", stem));
}
