/* A kind of asset: its keys, its plan and its conversion. Kinds write no file, and no C or
 * assembly. */
#ifndef PRODUCT_KIND_H
#define PRODUCT_KIND_H

#include "product/figure.h"
#include "product/product.h"
#include "settings/settings.h"

#define FRAGMENT_SUFFIX "_data.as"
#define PICTURE_EXTENSIONS ".png .bmp .jpg .jpeg .aseprite .ase"

typedef struct Kind Kind;
typedef struct Asset Asset;
typedef const Kind *const *Kinds; /* ends with NULL */

/* What an asset will read and write. It reads its source, its settings file, the values of its
 * path keys, and `references`. */
typedef struct {
    Blobs blobs;        /* those with files, without their bytes */
    Texts references;   /* such as the files that the source names */
    Texts absent;       /* files that would change the plan by appearing, or patterns for such */
    const char *header; /* its suffix, if not ".inc" */
    bool own_glue;      /* the first blob is the header, and labels are whole symbols */
    bool links_nothing; /* so there is no _data.as */
    bool headless;      /* nor any header: its one file is a picture */
    bool standalone;    /* it stays an asset though another reads its settings */
    bool sets_colors;   /* on each line of the screen, so no picture may count on the backdrop */
    bool names_colors;  /* by their places in CGRAM, so its scene may not reorder a palette */
    bool compress;      /* by its own key, or its scene's */
    /* With `compress`, its palette may be reordered: by product/reorder.h if the product has
     * tiles, which must then hold every index, and else by the kind. */
    bool reorders;
    const char *module;   /* the library module that it cannot be used without, or NULL */
    const char *obstacle; /* the key that keeps it out of a scene, or NULL */
    const void *detail;   /* the kind's own, for its `convert` */
} Plan;

/* What a scene asks of a member besides its settings. All zero for an asset by itself. */
typedef struct {
    /* So many more assets of its kind follow it in memory, to be converted with it into one
     * palette, and as many products follow its own. */
    uint32_t partners;
    uint32_t tiles_group; /* partners with the same number share their tiles too */
    uint32_t room;        /* if not 0, the most entries of a palette, or Hz of a sound */
    bool in_scene;
    bool no_backdrop; /* the backdrop is taken, so no opaque pixel may lie on index 0 */
} Membership;

struct Asset {
    Kinds kinds; /* all of them */
    const Kind *kind;
    const char *path; /* the source, or the settings file of a kind without one */
    const char *stem; /* of its files */
    const char *name; /* of its symbols; a member's product must not depend on it */
    Settings settings;
    Plan plan;
    Membership membership;
};

struct Kind {
    const char *tool; /* "image" for opensnes-image */
    KeyTable table;   /* its name is the subcommand too */
    const char *summary;
    const char *source;    /* what it reads, for --help: "PICTURE", "[PICTURE]" or NULL */
    const char *json_list; /* the array of --json; NULL puts the stats at the top level */
    /* The extensions of its sources, where tables of several tools have one name: ".tmx .tmj". */
    const char *reads;
    const char *implied;      /* those that need no settings file; or NULL */
    const char *implied_flag; /* a key that is on for such a source; or NULL */
    const char *scene_list;   /* what it is in a scene: "background"; or NULL */
    const char *instead;      /* if nothing, what to do instead; or NULL */
    bool delegated;           /* one of the SDK's tools does the work */
    bool unseen;              /* it makes nothing that --preview could draw */

    /* Refuses keys that contradict each other. It reads a source only to find what that names, and
     * does without if the source is not there: Make may yet write it. */
    bool (*plan)(Task *task, const Asset *asset, Plan *plan);

    /* `product` starts as product_new(). */
    bool (*convert)(Task *task, const Asset *asset, Product *product);

    /* Describes a file without converting it. One kind of each tool has this. */
    bool (*inspect)(Task *task, const Asset *asset, Stats *stats);

    /* Optional. The picture of --preview, which otherwise follows from the blobs' roles, and more
     * figures for the report, where a scene shows those of its members. */
    bool (*draw)(Task *task, const Asset *asset, const Product *product, Picture *picture);
    bool (*show)(Task *task, const Asset *asset, const Product *product, Figures *figures);
};

/* By tool ("image") and table ("hicolor"), or NULL. */
const Kind *kind_find(Kinds kinds, const char *tool, const char *table);

/* A file's stem as a symbol. */
const char *kind_symbol(Arena *arena, const char *stem);

/* Sets one of the asset's keys, as an option of that name would. */
bool kind_set_key(Task *task, Asset *asset, const char *name, const char *word);

static inline void plan_add(Task *task, Plan *plan, const Blob *blob)
{
    ARRAY_PUSH(&task->arena, &plan->blobs, *blob);
}

/* What the labels of its product start with. */
static inline const char *asset_prefix(const Asset *asset)
{
    return asset->plan.own_glue ? "" : asset->name;
}

/* The file to name in a message about the asset's settings. */
static inline const char *asset_settings_place(const Asset *asset)
{
    return asset->settings.path ? asset->settings.path : asset->path;
}

#endif
