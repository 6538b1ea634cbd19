/* A kind of asset: its keys, its plan and its conversion. Kinds write no file. */
#ifndef PRODUCT_KIND_H
#define PRODUCT_KIND_H

#include "product/product.h"
#include "settings/settings.h"

#define FRAGMENT_SUFFIX "_data.as"

typedef struct Kind Kind;
typedef struct Asset Asset;

/* What an asset will write, known from its settings alone. Its inputs are its source, its
 * settings file and the values of its path keys. */
typedef struct {
    /* Of each file but the header and the fragments: ".pic" for <stem>.pic. A delegated kind
     * lists all that it is sure to write, its C header first. */
    Texts suffixes;
    bool links_nothing; /* so there is no _data.as */
    bool headless;      /* nor any header: its one file is a picture, which marks itself as ours */
    const char *module; /* the library module that it cannot be used without, or NULL */
} Plan;

struct Asset {
    const Kind *kind;
    const char *path; /* the source, or the settings file of a kind without one */
    const char *stem; /* of its files */
    const char *name; /* of its symbols */
    Settings settings;
    /* One per entry of the settings, if the kind has members: the asset that its first key names,
     * with that asset's own settings. */
    Asset *members;
    Plan plan;
};

struct Kind {
    const char *tool; /* "image" for opensnes-image */
    KeyTable table;   /* its name is the subcommand too */
    const char *summary;
    const char *source;    /* what it reads, for --help: "PICTURE", "[PICTURE]" or NULL */
    const char *json_list; /* the array of --json; NULL puts the stats at the top level */
    bool has_members;      /* converted by build/members.h */
    bool delegated;        /* converted by one of the SDK's tools: build/delegate.h */

    /* Refuses keys that contradict each other. Reads no file. */
    bool (*plan)(Task *task, const Asset *asset, Plan *plan);

    /* NULL if the kind is delegated or has members. */
    bool (*convert)(Task *task, const Asset *asset, Product *product);

    /* Describes a file without converting it. One kind of each tool has this. */
    bool (*inspect)(Task *task, const Asset *asset, Stats *stats);
};

/* Every kind, then NULL. */
extern const Kind *const KINDS[];

/* By tool ("image") and table ("hicolor"), or NULL. */
const Kind *kind_find(const char *tool, const char *table);

/* A file's stem as a symbol. */
const char *kind_symbol(Arena *arena, const char *stem);

/* Sets one of the asset's keys, as an option of that name would. */
bool kind_set_key(Task *task, Asset *asset, const char *name, const char *word);

static inline void plan_add(Task *task, Plan *plan, const char *suffix)
{
    ARRAY_PUSH(&task->arena, &plan->suffixes, suffix);
}

/* The file to name in a message about the asset's settings. */
static inline const char *asset_settings_place(const Asset *asset)
{
    return asset->settings.path ? asset->settings.path : asset->path;
}

#endif
