/* What a conversion makes, in memory. Kinds fill it in; emitters know it by its roles alone. */
#ifndef PRODUCT_PRODUCT_H
#define PRODUCT_PRODUCT_H

#include "base/archive.h"
#include "compress/pack.h"
#include "product/stats.h"
#include "product/table.h"
#include "snes/map.h"

/* The largest section: a LoROM bank, which DMA cannot cross. */
enum { PART_SIZE = 32768 };

typedef enum {
    ROLE_TILES,
    ROLE_MAP,
    ROLE_PALETTE,
    ROLE_HDMA,
    ROLE_DATA, /* of no meaning to us, and the last role that is linked */
    ROLE_FILE,
    ROLE_PICTURE,     /* a PNG file */
    ROLE_METASPRITES, /* SpriteTables, which glue/ writes as source text */
    ROLE_BLOCKS,      /* the same */
    ROLE_DETAILS      /* structures without pointers, from a kind to its part of a scene */
} Role;

typedef enum { CODEC_NONE, CODEC_LZ77 } Codec;

/* Whether a scene is to pack a blob that it copies. */
typedef enum { WISH_UNSAID, WISH_PACKED, WISH_PLAIN } Wish;

enum { PACKED_LARGEST = 65536 };
#define PACKED_SUFFIX "_packed" /* after a blob's label, names the table of its parts */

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
    bool by_rows; /* not laid out as its layer is, so it has the call CALL_COPY_ROWS */
} MapGeometry;

typedef struct {
    uint16_t used;       /* leading entries that the pixels need, index 0 included */
    bool needs_backdrop; /* opaque pixels lie on index 0, so word 0 must be CGRAM's colour 0 */
    bool can_shrink;     /* the picture is quantised to whatever room a scene has left */
    bool own_order;      /* the colours' places were ours to choose */
    bool streamed;       /* HiColor: four banks for each row of tiles */
} PaletteGeometry;

typedef struct {
    uint8_t mode;    /* for DMAPx */
    uint8_t address; /* for BBADx: the low byte of $21xx */
} HdmaGeometry;

/* A kind names each of its blobs once, in a constant that its plan and its product both use. */
typedef struct {
    const char *label;  /* "tiles" gives N_tiles, and "" gives N */
    const char *suffix; /* ".pic" gives <stem>.pic; NULL gives no file */
    const char *kind;   /* its name among the outputs of --json */
    const char *note;   /* for the header: what it is and how to load it */
    Role role;
    Bytes bytes;
    Codec codec;     /* the kind has checked that a compressed blob fits one part */
    bool whole_name; /* its file takes no stem */
    Wish wish;
    /* NULL, or what each part is stored as; `bytes` stays as it was. Set last, and not archived. */
    const Packed *packed;
    /* If not 0, a row of records of this size. None is cut, and the header can address each. */
    uint32_t record_size;
    union {
        TileGeometry tiles;
        MapGeometry map;
        PaletteGeometry palette;
        HdmaGeometry hdma;
    };
} Blob;

typedef ARRAY(Blob) Blobs;

extern const Blob BLOB_TILES, BLOB_MAP, BLOB_PALETTE;

typedef struct {
    const char *name; /* "ROWS" gives NAME_ROWS */
    int32_t value;
    const char *note; /* or NULL */
    bool hex;
    bool whole_name; /* takes no prefix */
    bool shared;     /* other assets may define it too, with the same value */
    bool hidden;     /* no header has it: only the link checks it */
} Constant;

/* What a game calls: a function in C, a macro in ca65. */
typedef struct {
    const char *label;
    const char *result;     /* as C has it: "void", "u16" */
    const char *parameters; /* likewise, each a word or a pointer: "u16 actor, s16 x"; or "" */
    const char *note;
} Call;

/* A constant that sizes a routine's RAM. The link defines it as the most that any asset asks. */
typedef struct {
    const char *name;
    uint32_t size;
} Reservation;

typedef ARRAY(Reservation) Reservations;

void reservations_add(Arena *arena, Reservations *all, Reservation wanted);
void reservations_archive(Archive *archive, Reservations *all);

/* An asset that a scene is made of. */
typedef struct {
    const struct Asset *asset;
    const struct Product *product;
} Component;

/* Starts as product_new(). */
typedef struct Product {
    Arena *arena;
    const char *summary; /* for the build line: "187 tiles, 2 palettes, regrouped" */
    Texts usage;         /* lines for the header's opening comment */
    Blobs blobs;         /* in the fragment's order */
    ARRAY(DataTable *) tables;
    ARRAY(Constant) constants;
    ARRAY(Call) calls;
    Texts routines; /* those of runtime/ that it needs: "scene" for scene.s */
    Reservations reservations;
    double psnr; /* in dB; 0 if no colour was lost */
    Stats stats;
    bool sdk_loadable; /* a tileset or sheet: described to gfxLoad or bgLoad where it fits them */
    bool solid;        /* a background with no pixel on index 0 */
    bool hollowed;     /* one whose file has no transparency, but whose index 0 is taken for it */
    /* Only a scene has these, and they are not archived. */
    struct LoadList *load_list; /* product/load_list.h */
    ARRAY(Component) components;
} Product;

Product product_new(Arena *arena);
void product_archive(Archive *archive, Product *product);

/* Adds a copy of `blob` with those bytes, and returns it, good until the next is added. A NULL
 * `note` leaves the blob's own. */
Blob *product_add(Product *product, const Blob *blob, Bytes bytes, const char *note);
void product_add_blob(Product *product, Blob blob);

/* An empty table, N_label, to be filled. A table comes after those that it refers to, if it can:
 * only then is it linked once with an equal one of another asset. */
DataTable *product_add_table(Product *product, const char *label, const char *note);

/* N_label becomes a call of `entry`, a label in one of the product's routines that starts with the
 * macro `enter_table`, and finds there the far address of `data`. */
void product_add_call(Product *product, Call call, const char *entry, Address data);
void product_add_routine(Product *product, const char *name);
void product_reserve(Product *product, const char *name, uint32_t size);
void product_set_loss(Product *product, double psnr);
void product_add_constant(Product *product, const char *name, int32_t value, const char *note);

/* The first blob with that role, or NULL. */
const Blob *product_find(const Product *product, Role role);

/* The first blob with that label, or NULL. */
const Blob *product_blob(const Product *product, const char *label);

/* Whether anything goes into the ROM. */
bool product_links(const Product *product);

/* N_label, for the asset `name`. */
const char *label_symbol(Arena *arena, const char *name, const char *label);

/* NAME_ROWS, for the asset `name`. */
const char *constant_symbol(Arena *arena, const char *name, const Constant *constant);

/* A blob is linked in parts of this size; the last may be shorter. */
size_t blob_part_size(const Blob *blob);
size_t blob_part_count(const Blob *blob); /* 0 if it is not linked */

/* Whether a layer can have the map, and VRAM holds the tiles together with that. */
bool blob_fits_vram(const Product *product, const Blob *blob);

/* After a map's label, the call that puts its rows in their places in a layer, if it needs one. */
#define CALL_COPY_ROWS "_copy_rows"

/* What N_label_load does with a blob that is not packed, if it has that call. */
typedef enum { LOADING_NONE, LOADING_WHOLE, LOADING_BY_ROWS } Loading;
Loading blob_loading(const Product *product, const Blob *blob);

/* Whether it is tiles or a map that can be copied as it is to words of VRAM. */
bool blob_goes_to_vram(const Blob *blob);

/* Part 0 is N_label; part i is N_label_i. */
const char *blob_part_symbol(Arena *arena, const char *name, const Blob *blob, size_t part);
size_t blob_part_length(const Blob *blob, size_t part);

/* What the ROM and the blob's file hold, which is less than `bytes` where it is packed. */
Bytes blob_stored_part(const Blob *blob, size_t part);
size_t blob_stored_size(const Blob *blob);
Bytes blob_stored(Arena *arena, const Blob *blob);

/* Of that byte, in whichever part it lies. */
Address blob_address(Arena *arena, const Blob *blob, size_t offset);

#endif
