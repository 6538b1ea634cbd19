/* What a conversion makes, in memory. Kinds fill it in; emitters know it by its roles alone. */
#ifndef PRODUCT_PRODUCT_H
#define PRODUCT_PRODUCT_H

#include "base/text.h"
#include "product/stats.h"
#include "snes/map.h"

/* The largest section: a LoROM bank, which DMA cannot cross. */
enum { PART_SIZE = 32768 };

typedef enum {
    ROLE_TILES,
    ROLE_MAP,
    ROLE_PALETTE,
    ROLE_HDMA,
    ROLE_DATA, /* linked, and of no meaning to us */
    ROLE_FILE  /* written, not linked */
} Role;

typedef struct {
    uint8_t bpp;
    bool packed;    /* a byte a pixel, as Mode 7 has them */
    uint32_t count; /* of 8x8 tiles */
    /* Where no map tells: each tile's bank within the product's palette. NULL for bank 0. */
    const uint8_t *banks;
} TileGeometry;

typedef struct {
    MapLayout layout;
    uint32_t width, height;          /* in cells */
    uint8_t cell_width, cell_height; /* in pixels: 8 or 16 */
    uint16_t tile_offset;            /* was added to each tile number */
    uint8_t bank_offset;             /* was added to each palette bank */
} MapGeometry;

typedef struct {
    uint16_t used;       /* leading entries that the pixels need, index 0 included */
    bool needs_backdrop; /* opaque pixels lie on index 0, so word 0 must be CGRAM's colour 0 */
    bool streamed;       /* HiColor: four banks for each row of tiles */
} PaletteGeometry;

typedef struct {
    uint8_t mode;    /* for DMAPx */
    uint8_t address; /* for BBADx: the low byte of $21xx */
} HdmaGeometry;

typedef struct {
    const char *label;  /* "tiles" gives N_tiles */
    const char *suffix; /* ".pic" gives <stem>.pic */
    const char *kind;   /* its name among the outputs of --json */
    const char *note;   /* for the header: what it is and how to load it */
    Role role;
    Bytes bytes;
    bool compressed; /* LZ77; the kind has checked that it fits one part */
    /* If not 0, a row of records of this size. None is cut, and the header can address each. */
    uint32_t record_size;
    union {
        TileGeometry tiles;
        MapGeometry map;
        PaletteGeometry palette;
        HdmaGeometry hdma;
    };
} Blob;

typedef struct {
    const char *name; /* "ROWS" gives NAME_ROWS */
    int32_t value;
    const char *note; /* or NULL */
    bool hex;
    bool whole_name; /* takes no prefix */
} Constant;

/* Starts as product_new(). */
typedef struct {
    Arena *arena;
    const char *summary; /* for the build line: "187 tiles, 2 palettes, regrouped" */
    Texts usage;         /* lines for the header's opening comment */
    ARRAY(Blob) blobs;   /* in the fragment's order */
    ARRAY(Constant) constants;
    Stats stats;       /* "psnr" is there if colour was lost */
    bool sdk_loadable; /* a tileset or sheet: described to gfxLoad or bgLoad where it fits them */
    bool solid;        /* a background with no pixel on index 0 */
    bool hollowed;     /* one whose file has no transparency, but whose index 0 is taken for it */
    struct SpriteTables *sprites; /* product/sprite_tables.h, or NULL */
    struct LoadList *load_list;   /* product/load_list.h, or NULL */
} Product;

Product product_new(Arena *arena);
void product_add_blob(Product *product, Blob blob);
void product_add_constant(Product *product, const char *name, int32_t value, const char *note);

/* The first blob with that role, or NULL. */
const Blob *product_find(const Product *product, Role role);

/* Whether any blob goes into the ROM. */
bool product_links(const Product *product);

/* NAME_ROWS, for the asset `name`. */
const char *constant_symbol(Arena *arena, const char *name, const Constant *constant);

/* A blob is linked in parts of this size; the last may be shorter. */
size_t blob_part_size(const Blob *blob);
size_t blob_part_count(const Blob *blob);

/* Whether it is tiles or a map that can be copied as it is to words of VRAM. */
bool blob_goes_to_vram(const Blob *blob);

/* Part 0 is N_label; part i is N_label_i. */
const char *blob_part_symbol(Arena *arena, const char *name, const Blob *blob, size_t part);
size_t blob_part_length(const Blob *blob, size_t part);

#endif
