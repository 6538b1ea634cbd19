/* The first lines of an asset's C header. They say that it is ours and which files belong with
 * it, so that the build knows its own files even without its log. */
#ifndef GLUE_BANNER_H
#define GLUE_BANNER_H

#include "base/task.h"
#include "base/text.h"

typedef struct {
    const char *source; /* the input that lies beside the header, or NULL */
    Texts files;        /* the header, then the other outputs that lie beside it */
} Banner;

/* Both take and give whole paths; the header holds only their names. */
void banner_write(Buffer *out, const Banner *banner);
bool banner_read(Arena *arena, const char *header, Banner *banner); /* false if it is not ours */

/* Whether the file starts as those that we generate do. */
bool banner_marks(const char *path);

#endif
