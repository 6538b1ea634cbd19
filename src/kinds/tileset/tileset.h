/* Converting backgrounds and sprite sheets together, so that they share a palette or tiles. */
#ifndef KINDS_TILESET_TILESET_H
#define KINDS_TILESET_TILESET_H

#include "product/kind.h"

extern const Kind KIND_TILESET, KIND_SHEET;

typedef struct {
    const Asset *asset; /* of one of those two kinds */
    Product *product;   /* starts as product_new() */
    /* Pictures with one number share; 0 shares with none. Only backgrounds can share tiles. */
    unsigned palette_group, tiles_group;
    bool no_backdrop; /* the backdrop is taken, so no opaque pixel may lie on index 0 */
    unsigned room;    /* if not 0, the entries left for a picture that takes what is left */
} SharingPicture;

/* Each product is whole, and the `bytes.data` of what is shared is one pointer in all of them.
 * A shared palette starts at bank 0 and holds the banks in use, whatever the pictures' `colors`
 * and `palette-entry`; pictures of fewer bits per pixel come first in it. Shared tiles need one
 * `bpp`, `size` and `offset`, and are held to the lowest `max-tiles`. */
bool pictures_convert_together(Task *task, const SharingPicture *pictures, size_t count);

#endif
