/* A map of the Tiled editor, from its XML or JSON files. Reading opens no picture. Templates and
 * groups are resolved, and all places count from the top left of the map's cells, also in an
 * infinite map. */
#ifndef FORMATS_TILED_TILED_H
#define FORMATS_TILED_TILED_H

#include "snes/color.h"

enum {
    TILED_LONGEST_SIDE = 32768, /* pixels */
    TILED_MOST_CELLS = 1 << 27, /* of all layers together */
    TILED_LARGEST_FILE = 256 << 20,
    TILED_MOST_LAYERS = 1024,
    TILED_MOST_TILESETS = 1024,
    TILED_MOST_OBJECTS = 32767,
    TILED_MOST_PROPERTIES = 128, /* of one thing */
    TILED_MOST_FRAMES = 256,
    TILED_DEEPEST = 64 /* elements within elements */
};

/* A cell is 0, or a tile's number in the map with these bits. The swap of x and y comes first. */
#define TILED_FLIP_X 0x80000000U
#define TILED_FLIP_Y 0x40000000U
#define TILED_SWAP 0x20000000U
#define TILED_NUMBER 0x0FFFFFFFU

typedef enum {
    TILED_STRING,
    TILED_INT,
    TILED_FLOAT,
    TILED_BOOL,
    TILED_COLOR,
    TILED_FILE,
    TILED_OBJECT, /* an object's id, or 0 */
    TILED_CLASS,
    TILED_LIST
} TiledType;

/* In the file's order. */
typedef struct {
    const struct TiledProperty *items;
    size_t count;
} TiledProperties;

typedef struct TiledProperty {
    const char *name; /* "" in a list */
    TiledType type;
    const char *custom_type; /* the name of its class or enum, or "" */
    const char *text;        /* the value as written */
    double number;           /* of an int, a float, an object, or a bool as 0 or 1 */
    TiledProperties members; /* of a class or a list */
} TiledProperty;

typedef struct {
    const char *path; /* NULL if there is no picture */
    bool has_key;
    Rgba key; /* stands for transparency */
} TiledImage;

typedef struct {
    uint32_t tile, milliseconds;
} TiledFrame;

/* What a tileset says of one of its tiles. */
typedef struct {
    uint32_t id;
    const char *class_name; /* or "" */
    TiledProperties properties;
    TiledImage image; /* in a collection */
    Region part;      /* of that image; a side of 0 means the whole */
    const TiledFrame *frames;
    size_t frame_count;
} TiledTile;

typedef struct {
    const char *name;
    const char *path; /* of the file that holds it, which may be the map */
    uint32_t tile_width, tile_height, margin, spacing;
    uint32_t tile_count; /* as stated, which may be stale */
    int32_t offset_x, offset_y;
    bool scaled_to_grid, keeps_aspect;
    const char *object_alignment; /* as "topleft"; "bottomleft" unless it says otherwise */
    TiledImage image;             /* none in a collection */
    const TiledTile *tiles;       /* by rising id; plain tiles of a sheet are left out */
    size_t described;             /* how many those are */
} TiledTileset;

/* What a cell or a tile object shows. */
typedef struct {
    const TiledTileset *tileset; /* NULL if nothing */
    uint32_t id, flips;
} TiledTileRef;

typedef enum {
    TILED_RECTANGLE,
    TILED_POINT,
    TILED_ELLIPSE,
    TILED_CAPSULE,
    TILED_POLYGON,
    TILED_POLYLINE,
    TILED_TEXT,
    TILED_TILE_OBJECT
} TiledShape;

typedef struct {
    double x, y;
} TiledPoint;

/* Its class and properties include those of its template and of its tile. */
typedef struct {
    uint32_t id;
    unsigned line; /* in the map's file, or 0 in JSON */
    const char *name, *class_name;
    TiledShape shape;
    /* Without its layer's offset. x, y is the top left, or for a tile object the corner that its
     * tileset's `object_alignment` names. Degrees turn it clockwise about that. */
    double x, y, width, height, rotation;
    bool visible;
    TiledTileRef tile;
    const TiledPoint *points; /* from x, y */
    size_t point_count;
    const char *text; /* of a text object, else "" */
    TiledProperties properties;
} TiledObject;

typedef enum {
    TILED_TILE_LAYER,
    TILED_OBJECT_LAYER,
    TILED_IMAGE_LAYER,
    TILED_GROUP
} TiledLayerKind;

/* `visible`, the offset, parallax, opacity, tint and blend mode include those of its groups. */
typedef struct TiledLayer {
    TiledLayerKind kind;
    const char *name, *class_name;
    unsigned line;
    const struct TiledLayer *group; /* or NULL */
    bool visible;
    TiledPoint offset, parallax;
    double opacity;
    Rgba tint;
    const char *blend_mode; /* "normal" unless it says otherwise */
    TiledProperties properties;

    const uint32_t *cells; /* the map's columns x rows, row by row */
    const TiledObject *objects;
    size_t object_count;
    TiledImage image;
    bool repeat_x, repeat_y;
} TiledLayer;

typedef struct {
    uint32_t first; /* the number in the map of its tile 0 */
    const TiledTileset *tileset;
} TiledTilesetUse;

typedef struct {
    const char *path, *class_name;
    uint32_t columns, rows, tile_width, tile_height;
    bool infinite;     /* then the map is the smallest box that holds all its tiles */
    int32_t left, top; /* where the editor has the map's top left, in pixels */
    bool draws_leftwards, draws_upwards;
    TiledPoint parallax_origin;
    bool has_background;
    Rgba background;
    TiledProperties properties;
    TiledProperties classes;         /* none, until tiled_project_read sets them */
    ARRAY(TiledTilesetUse) tilesets; /* by rising `first` */
    ARRAY(TiledLayer *) layers;      /* bottom first, each group before what it holds */
    Texts documents, pictures;       /* the other files that it names, each once */
} TiledMap;

/* Gives a file's bytes. The default reads the disk. */
typedef bool TiledOpen(Task *task, const char *path, Bytes *content, void *context);

typedef struct {
    /* Decodes no cells, which is quick, and enough to list the map's files. Tile layers then have
     * no `cells`, and an infinite map has no size. */
    bool outline;
    TiledOpen *open;
    void *context;
} TiledOptions;

/* Goes by the content, not the name. After a failure, `documents` and `pictures` still have the
 * files that were named up to then. */
bool tiled_read(Task *task, const char *path, TiledOptions options, TiledMap *map);

/* No tileset for an empty cell, or for a number below the first tileset's. */
TiledTileRef tiled_resolve(const TiledMap *map, uint32_t cell);

/* NULL if the tileset says nothing of the tile. */
const TiledTile *tiled_tile(const TiledTileset *tileset, uint32_t id);

/* NULL if there is none of that name. */
const TiledProperty *tiled_property(TiledProperties properties, const char *name);

/* The whole pixel on which Tiled draws what lies at `place`. */
int32_t tiled_round(double place);

#endif
