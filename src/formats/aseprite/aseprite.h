/* Aseprite's own files (.aseprite and .ase): their frames as pictures, their tags and slices. */
#ifndef FORMATS_ASEPRITE_ASEPRITE_H
#define FORMATS_ASEPRITE_ASEPRITE_H

#include "formats/picture.h"

enum {
    ASEPRITE_MOST_BYTES = 256 * 1024 * 1024,
    ASEPRITE_MOST_FRAMES = 4096,
    ASEPRITE_MOST_LAYERS = 1024,
    ASEPRITE_MOST_NESTING = 16,
    ASEPRITE_MOST_TAGS = 1024,
    ASEPRITE_MOST_SLICES = 1024,
    ASEPRITE_MOST_DRAWN = 256 * 1024 * 1024 /* pixels, over all layers of the frames asked for */
};

typedef enum {
    ASEPRITE_FORWARD,
    ASEPRITE_REVERSE,
    ASEPRITE_PING_PONG,
    ASEPRITE_PING_PONG_REVERSE
} AsepriteDirection;

typedef struct {
    const char *name;
    unsigned first, last; /* frames of the file, inclusive */
    AsepriteDirection direction;
    unsigned repeat; /* 0 is endless; each leg of a ping-pong counts */
} AsepriteTag;

/* Where a slice is, from `frame` until its next key. */
typedef struct {
    uint32_t frame;
    int32_t x, y;
    uint32_t width, height;
    int32_t pivot_x, pivot_y; /* from the slice's corner */
} AsepriteKey;

typedef struct {
    const char *name;
    bool has_pivot;
    ARRAY(AsepriteKey) keys;
} AsepriteSlice;

typedef struct {
    const char *path;
    uint32_t width, height;
    unsigned frame_count;
    uint16_t *durations; /* of each frame, in milliseconds */
    ARRAY(AsepriteTag) tags;
    ARRAY(AsepriteSlice) slices;
    struct AsepriteArt *art; /* layers and cels, still compressed */
} Aseprite;

bool aseprite_has_extension(const char *path);

/* Whether a file that starts so is Aseprite's. */
bool aseprite_has_signature(Bytes start);

bool aseprite_read(Task *task, const char *path, Aseprite *file);

/* The same, of a file in memory, which must outlast the result. */
bool aseprite_decode(Task *task, const char *path, Bytes content, Aseprite *file);

/* Only the frames' durations and the tags, from the JSON file of an exported sheet. */
bool aseprite_read_export(Task *task, const char *path, Aseprite *file);

/* Shows only the named layers and groups, even if the file hides them. A name may be a path, as
 * "body/arm". What is hidden inside a named group stays hidden. */
bool aseprite_pick_layers(Task *task, Aseprite *file, const char *const *names, size_t count);

/* The first `count` frames as Aseprite shows them, one below another. The picture of an indexed
 * file keeps its indices, unless blending or a change of palette makes other colours. */
bool aseprite_flatten(Task *task, const Aseprite *file, unsigned count, Picture *picture);

/* Whether it shows a background layer, which has no transparent pixel. */
bool aseprite_has_background(const Aseprite *file);

/* NULL in a frame where the slice is hidden. */
const AsepriteKey *aseprite_slice_at(const AsepriteSlice *slice, unsigned frame);

#endif
