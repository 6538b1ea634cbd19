/* The keys that backgrounds and sprite sheets have in common. */
#ifndef GRAPHICS_RULES_H
#define GRAPHICS_RULES_H

#include "product/kind.h"
#include "quantize/dither/dither.h"
#include "snes/grid.h"

/* The first keys of both tables. */
enum {
    GFX_BPP,
    GFX_COLORS,
    GFX_PALETTE,
    GFX_PALETTE_ENTRY,
    GFX_PALETTES,
    GFX_NO_PALETTE,
    GFX_TRANSPARENT,
    GFX_LAYERS,
    GFX_QUANTIZE,
    GFX_DITHER,
    GFX_ROUND,
    GFX_LZ,
    GFX_COMPRESS,
    GFX_PACK,
    GFX_KEY_COUNT
};

extern const int32_t GFX_DEPTHS[];
extern const char *const GFX_COLORS_WORDS[];

/* clang-format off */
#define GFX_KEYS                                                                                   \
    [GFX_BPP] = {"bpp", KEY_INT, "Bits per pixel", 4, 2, 8, .allowed = GFX_DEPTHS},                \
    [GFX_COLORS] = {"colors", KEY_INT, "Entries in the .pal file; auto writes the banks in use",   \
                    COLORS_AUTO, 0, CGRAM_COLORS, .words = GFX_COLORS_WORDS},                     \
    [GFX_PALETTE] = {"palette", KEY_PATH, "A palette file, or a picture whose palette to use",         \
                     .optional = true},                                                            \
    [GFX_PALETTE_ENTRY] = {"palette-entry", KEY_INT, "Added to every palette bank", 0, 0,          \
                           PALETTE_BANKS - 1},                                                     \
    [GFX_PALETTES] = {"palettes", KEY_INT, "The most palette banks to use", PALETTE_BANKS, 1,      \
                      PALETTE_BANKS},                                                              \
    [GFX_NO_PALETTE] = {"no-palette", KEY_FLAG, "Write no .pal file"},                             \
    [GFX_TRANSPARENT] = {"transparent", KEY_COLOR, "A colour that stands for transparency",        \
                         .optional = true},                                                        \
    [GFX_LAYERS] = {"layers", KEY_TEXTS, "Of an Aseprite file; the visible ones if not given",     \
                    .optional = true},                                                             \
    [GFX_QUANTIZE] = {"quantize", KEY_FLAG, "Give up colours if they do not all fit"},             \
    [GFX_DITHER] = {"dither", KEY_WORD, "How quantize hides lost colours", .words = DITHER_WORDS}, \
    [GFX_ROUND] = {"round", KEY_FLAG, "Round an indexed file's colours as the SDK does"},          \
    [GFX_LZ] = {"lz", KEY_FLAG, "Compress the tiles for the SDK's lzss module"},                   \
    [GFX_COMPRESS] = {"compress", KEY_FLAG, "Pack the tiles and map; their _load calls unpack"},   \
    [GFX_PACK] = {"pack", KEY_FLAG, "Write a byte a pixel, to a .pc7 file"}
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
    const char *const *layers;
    size_t layer_count;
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
    bool rearrange, opaque, opaque_given;

    /* Set by a scene. */
    unsigned room; /* if not 0, the entries to keep to unless `colors` is given */
} GfxRules;

GfxRules gfx_rules(const Asset *asset);

/* Entries in a bank, index 0 included. */
static inline unsigned gfx_bank_size(const GfxRules *rules)
{
    return 1U << rules->bpp;
}

static inline size_t gfx_tile_size(const GfxRules *rules)
{
    return rules->packed ? TILE_PIXELS : tile_size(rules->bpp);
}

static inline bool gfx_compressed(const GfxRules *rules)
{
    return rules->lz && !rules->packed;
}

/* Whether a scene may give it fewer colours to make room for the other pictures. */
static inline bool gfx_takes_what_is_left(const GfxRules *rules)
{
    return !rules->sprites && rules->quantize && !rules->colors_given;
}

/* The blob that holds the tiles, and its codec. */
Blob gfx_tiles_blob(const GfxRules *rules);

/* Checks the common keys, and plans the tiles and the palette. */
bool gfx_plan(Task *task, const Asset *asset, const GfxRules *rules, Plan *plan);

/* Refuses the value of one key, giving its line. */
#define gfx_refuse_key(task, asset, key, ...)                                                      \
    task_refuse_line(task, asset_settings_place(asset), (asset)->settings.values[key].line,        \
                     __VA_ARGS__)

/* For a picture that shares its palette: its place and size are no longer its own to choose. */
bool gfx_rules_share(Task *task, const Asset *asset, GfxRules *rules);

#endif
