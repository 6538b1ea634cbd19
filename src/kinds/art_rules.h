/* The keys that backgrounds and sprite sheets have in common. */
#ifndef KINDS_ART_RULES_H
#define KINDS_ART_RULES_H

#include "kinds/kind.h"
#include "quantize/dither.h"
#include "snes/grid.h"

/* The first keys of both tables. */
enum {
    ART_BPP,
    ART_COLORS,
    ART_PALETTE,
    ART_PALETTE_ENTRY,
    ART_PALETTES,
    ART_NO_PALETTE,
    ART_TRANSPARENT,
    ART_QUANTIZE,
    ART_DITHER,
    ART_ROUND,
    ART_LZ,
    ART_PACK,
    ART_KEY_COUNT
};

extern const int32_t ART_DEPTHS[];
extern const char *const ART_COLORS_WORDS[];

/* clang-format off */
#define ART_KEYS                                                                                   \
    [ART_BPP] = {"bpp", KEY_INT, "Bits per pixel", 4, 2, 8, .allowed = ART_DEPTHS},                \
    [ART_COLORS] = {"colors", KEY_INT, "Entries in the .pal file; auto writes the banks in use",   \
                    CGRAM_COLORS, 0, CGRAM_COLORS, .words = ART_COLORS_WORDS},                     \
    [ART_PALETTE] = {"palette", KEY_PATH, "A .pal file or a picture whose palette to use",         \
                     .optional = true},                                                            \
    [ART_PALETTE_ENTRY] = {"palette-entry", KEY_INT, "Added to every palette bank", 0, 0,          \
                           PALETTE_BANKS - 1},                                                     \
    [ART_PALETTES] = {"palettes", KEY_INT, "The most palette banks to use", PALETTE_BANKS, 1,      \
                      PALETTE_BANKS},                                                              \
    [ART_NO_PALETTE] = {"no-palette", KEY_FLAG, "Write no .pal file"},                             \
    [ART_TRANSPARENT] = {"transparent", KEY_COLOR, "A colour that stands for transparency",        \
                         .optional = true},                                                        \
    [ART_QUANTIZE] = {"quantize", KEY_FLAG, "Give up colours if they do not all fit"},             \
    [ART_DITHER] = {"dither", KEY_WORD, "How quantize hides lost colours", .words = DITHER_WORDS}, \
    [ART_ROUND] = {"round", KEY_FLAG, "Round an indexed file's colours as the SDK does"},          \
    [ART_LZ] = {"lz", KEY_FLAG, "Compress the tiles with LZ77"},                                   \
    [ART_PACK] = {"pack", KEY_FLAG, "Write a byte a pixel, to a .pc7 file"}
/* clang-format on */

enum { COLORS_AUTO = -1 };

typedef struct {
    unsigned bpp;
    int32_t colors; /* or COLORS_AUTO */
    bool colors_given, no_palette;
    const char *palette; /* or NULL */
    unsigned palette_entry;
    unsigned palettes;
    bool palettes_given;
    bool has_key;
    Rgba key;
    bool quantize;
    Dither dither;
    bool round, lz, packed;

    /* Set by the kind. */
    CellShape shape;   /* of what has one palette bank */
    uint32_t grid;     /* if not 0, the sides are multiples of this and not of the cell's */
    bool sprites;      /* partial cells are padded */
    bool banks_unused; /* nothing that we write names a cell's bank */
    bool no_backdrop;  /* opaque pixels must stay off index 0 */
    bool rearrange, opaque;

    /* Set by a scene. */
    bool in_scene;
    unsigned room; /* if not 0, the entries to keep to unless `colors` is given */
} ArtRules;

ArtRules art_rules(const Asset *asset);

/* Entries in a bank, index 0 included. */
static inline unsigned art_bank_size(const ArtRules *rules)
{
    return 1U << rules->bpp;
}

static inline size_t art_tile_size(const ArtRules *rules)
{
    return rules->packed ? TILE_PIXELS : tile_size(rules->bpp);
}

static inline bool art_compressed(const ArtRules *rules)
{
    return rules->lz && !rules->packed;
}

static inline const char *art_tiles_suffix(const ArtRules *rules)
{
    return rules->packed ? ".pc7" : ".pic";
}

/* Whether a scene may give it fewer colours to make room for the other pictures. */
static inline bool art_takes_what_is_left(const ArtRules *rules)
{
    return rules->bpp == 8 && rules->quantize && !rules->colors_given;
}

/* Checks the common keys, and plans the tiles and the palette. */
bool art_plan(Task *task, const Asset *asset, const ArtRules *rules, Plan *plan);

/* Refuses the value of one key, giving its line. */
#define art_refuse_key(task, asset, key, ...)                                                      \
    task_refuse_line(task, asset_settings_place(asset), (asset)->settings.values[key].line,        \
                     __VA_ARGS__)

/* For a picture that shares its palette: its place and size are no longer its own to choose. */
bool art_rules_share(Task *task, const Asset *asset, ArtRules *rules);

#endif
